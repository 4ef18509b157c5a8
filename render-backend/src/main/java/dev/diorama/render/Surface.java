package dev.diorama.render;

import dev.diorama.assets.material.Material;
import java.util.Map;
import java.util.Set;

/**
 * One part of a mesh, as it is to look.
 *
 * @param textures what to draw for each of the material's maps that {@link #CHANNELS} lists
 */
public record Surface(
    GeometryHandle geometry, Material material, Map<Material.Channel, TextureHandle> textures) {
  /** The maps that are drawn. The images of the others need not be loaded. */
  public static final Set<Material.Channel> CHANNELS = Set.of(Material.Channel.BASE_COLOR);
}
