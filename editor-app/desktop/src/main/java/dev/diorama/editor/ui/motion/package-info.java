/**
 * Time in the window: playing, scrubbing and the timeline. None of it changes the document, except
 * the choice of a clip.
 */
package dev.diorama.editor.ui.motion;
