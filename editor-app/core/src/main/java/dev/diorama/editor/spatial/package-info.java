/** Where things are: world transforms, bounds, cameras and rays, all derived from a document. */
package dev.diorama.editor.spatial;
