/** The tile brush and its grid. */
package dev.diorama.editor.feature.tiles;
