/** Wavefront OBJ. */
package dev.diorama.editor.export.obj;
