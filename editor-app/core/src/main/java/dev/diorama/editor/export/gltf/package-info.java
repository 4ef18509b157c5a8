/** Plain glTF, for any reader. */
package dev.diorama.editor.export.gltf;
