/** The inspector: the active node's name, transform and look, with a section for each. */
package dev.diorama.editor.ui.inspector;
