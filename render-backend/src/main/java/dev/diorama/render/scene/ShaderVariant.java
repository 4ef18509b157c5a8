package dev.diorama.render.scene;

import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.MaterialExtensions;
import java.util.Set;

/** The shader variant (permutation) that a material needs. Each includes the ones before it. */
public enum ShaderVariant {
  /** Factors, and at most a map of base colour. */
  BASIC,
  /** Others of the core model's maps. */
  TEXTURED,
  /** Extensions that change how light is reflected. */
  EXTENDED,
  /** Transmission, for which all that is opaque must be drawn first. */
  TRANSMISSIVE;

  public static ShaderVariant of(Material material) {
    if (material.unlit()) {
      return BASIC;
    }
    Set<Channel> maps = material.maps().keySet();
    if (material.layers().transmission() > 0) {
      return TRANSMISSIVE;
    }
    if (!material.layers().equals(MaterialExtensions.NONE) || !Channel.CORE.containsAll(maps)) {
      return EXTENDED;
    }
    return Set.of(Channel.BASE_COLOR).containsAll(maps) ? BASIC : TEXTURED;
  }

  public boolean includes(ShaderVariant other) {
    return compareTo(other) >= 0;
  }
}
