/**
 * Plays a document's animations: which clip each model has chosen, and the world at any time.
 * Nothing here changes the document.
 */
package dev.diorama.editor.motion;
