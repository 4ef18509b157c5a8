package dev.diorama.render.scene;

import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.MaterialExtensions;
import java.util.Set;

/** How much of the shader a material needs. Each step includes the ones before it. */
public enum Finish {
  /** Factors, and at most a map of base colour. */
  PLAIN,
  /** Others of the core model's maps. */
  MAPPED,
  /** Extensions that change how light is reflected. */
  LAYERED,
  /** Transmission, for which all that is opaque must be drawn first. */
  GLASS;

  static Finish of(Material material) {
    if (material.unlit()) {
      return PLAIN;
    }
    Set<Channel> maps = material.maps().keySet();
    if (material.layers().transmission() > 0) {
      return GLASS;
    }
    if (!material.layers().equals(MaterialExtensions.NONE) || !Channel.CORE.containsAll(maps)) {
      return LAYERED;
    }
    return Set.of(Channel.BASE_COLOR).containsAll(maps) ? PLAIN : MAPPED;
  }

  public boolean includes(Finish other) {
    return compareTo(other) >= 0;
  }
}
