package dev.diorama.render.api;

import dev.diorama.assets.material.Material;
import java.util.Map;

/**
 * One part of a mesh, as it is to look.
 *
 * @param textures what to draw for each of the material's maps, loaded as its channel reads it
 */
public record RenderPrimitive(
    GeometryHandle geometry, Material material, Map<Material.Channel, TextureHandle> textures) {}
