package dev.diorama.editor.document;

import dev.diorama.assets.material.Material;
import dev.diorama.assets.mesh.Shape;
import org.jspecify.annotations.Nullable;

/**
 * One material slot of an instance, as it is drawn.
 *
 * @param blend takes the place of the image of the material's base colour
 */
public record DrawnPrimitive(Shape shape, Material material, @Nullable HeightBlend blend) {}
