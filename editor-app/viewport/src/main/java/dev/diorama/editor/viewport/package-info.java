/**
 * From a document to a picture, live for the window or once for a file. Only this package sees the
 * renderer, and none of the renderer's types leaves it.
 */
package dev.diorama.editor.viewport;
