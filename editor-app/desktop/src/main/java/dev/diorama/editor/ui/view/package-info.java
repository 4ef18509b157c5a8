/** The viewport panel: the renderer's frames, the marks of the tool over them, and the pointer. */
package dev.diorama.editor.ui.view;
