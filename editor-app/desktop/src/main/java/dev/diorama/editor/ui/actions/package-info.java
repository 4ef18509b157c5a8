/** Commands on the selection that need no pointer, and the ways to find a command. */
package dev.diorama.editor.ui.actions;
