/** The library panel: shelves of models and textures, with their thumbnails. */
package dev.diorama.editor.ui.library;
