/** From a document to a plain model that holds only what the user sees, and on to a file. */
package dev.diorama.editor.export;
