package dev.diorama.render.scene;

import dev.diorama.assets.material.Sampler;
import dev.diorama.render.api.EmitterInstance;
import dev.diorama.render.api.TextureHandle;
import java.util.List;

/** The scene's particle emitters, and the time at which to show them. */
public final class ParticleEmitters {
  /** An emitter, with the bindless slots of its texture. */
  public record Entry(EmitterInstance instance, int textureSlot, int samplerSlot) {}

  private final BindlessTextures textures;
  private List<Entry> all = List.of();
  private double seconds;

  ParticleEmitters(BindlessTextures textures) {
    this.textures = textures;
  }

  public void set(List<EmitterInstance> emitters, double time) {
    all =
        emitters.stream()
            .filter(instance -> instance.emitter().count() > 0)
            .map(this::place)
            .toList();
    seconds = time;
  }

  public List<Entry> all() {
    return all;
  }

  public double seconds() {
    return seconds;
  }

  private Entry place(EmitterInstance instance) {
    TextureHandle texture = instance.texture();
    return texture == null
        ? new Entry(instance, 0, 0)
        : new Entry(instance, textures.slotOf(texture), textures.slotOf(Sampler.DEFAULT));
  }
}
