/**
 * The scene being edited, as one immutable value that any thread may read. A {@link
 * dev.diorama.editor.document.Draft} makes the next one, sharing all that it does not touch.
 */
package dev.diorama.editor.document;
