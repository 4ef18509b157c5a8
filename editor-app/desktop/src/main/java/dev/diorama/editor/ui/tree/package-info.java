/** The scene tree: a virtual list of the rows in sight, over the document's own child lists. */
package dev.diorama.editor.ui.tree;
