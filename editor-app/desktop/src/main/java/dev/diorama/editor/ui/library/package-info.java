/** The library panel: grids of models, textures and materials, with their thumbnails. */
package dev.diorama.editor.ui.library;
