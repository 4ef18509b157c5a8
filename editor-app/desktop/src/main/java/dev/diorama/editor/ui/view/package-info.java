/** The viewport panel: the renderer's frames, the tool's overlay, and the pointer. */
package dev.diorama.editor.ui.view;
