package dev.diorama.editor.document;

import dev.diorama.assets.material.Material;
import dev.diorama.assets.mesh.Shape;

/** One material slot of an instance, as it is drawn. */
public record DrawnPrimitive(Shape shape, Material material) {}
