package dev.diorama.render.scene;

import dev.diorama.assets.material.Sampler;
import dev.diorama.render.Plume;
import dev.diorama.render.TextureHandle;
import java.util.List;

/** The scene's particle emitters, and the time at which to show them. */
public final class Plumes {
  /** A plume, with the slots of its texture as shaders know them. */
  public record Placed(Plume plume, int textureSlot, int samplerSlot) {}

  private final TextureTable textures;
  private List<Placed> all = List.of();
  private double seconds;

  Plumes(TextureTable textures) {
    this.textures = textures;
  }

  public void set(List<Plume> plumes, double time) {
    all = plumes.stream().filter(plume -> plume.emitter().count() > 0).map(this::place).toList();
    seconds = time;
  }

  public List<Placed> all() {
    return all;
  }

  public double seconds() {
    return seconds;
  }

  private Placed place(Plume plume) {
    TextureHandle texture = plume.texture();
    return texture == null
        ? new Placed(plume, 0, 0)
        : new Placed(plume, textures.slotOf(texture), textures.slotOf(Sampler.DEFAULT));
  }
}
