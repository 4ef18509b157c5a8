/** Models and textures: importing them, following their source files, and placing them. */
package dev.diorama.editor.feature.library;
