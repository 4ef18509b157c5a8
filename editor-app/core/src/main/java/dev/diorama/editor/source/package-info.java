/** The files that a library came from: noticing that they have changed or moved, and following. */
package dev.diorama.editor.source;
