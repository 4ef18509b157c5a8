/** Materials, and the looks by which one instance differs from its mesh. */
package dev.diorama.editor.feature.material;
