/** The list of undo steps. */
package dev.diorama.editor.ui.history;
