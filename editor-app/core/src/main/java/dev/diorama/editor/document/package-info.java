/**
 * The immutable value that is edited: rows with lasting keys, their components and fields, the
 * commands that change them, and the history.
 */
package dev.diorama.editor.document;
