package dev.diorama.render.api;

import dev.diorama.assets.material.Material;
import java.util.Map;

/**
 * One primitive of a mesh: its geometry, material and textures.
 *
 * @param textures the texture for each of the material's maps, loaded as its channel reads it
 */
public record RenderPrimitive(
    GeometryHandle geometry, Material material, Map<Material.Channel, TextureHandle> textures) {}
