package dev.diorama.editor.viewport;

import dev.diorama.assets.animation.Emitter;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.viewport.RefCountedCache.Ref;
import dev.diorama.render.RenderScene;
import dev.diorama.render.api.EmitterInstance;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3f;

/** Passes a world's particle emitters to the renderer, and holds their textures. */
final class EmitterSync {
  /** The limit for a scene, which bounds both the memory and the time of a frame. */
  private static final int MAX_PARTICLES = 16_000_000;

  private final RenderScene scene;
  private final TextureLoader textures;
  private final Consumer<String> warnings;
  private List<Ref<TextureLoader.Key, TextureLoader.Slot>> images = List.of();
  private boolean warnedOfLimit;

  EmitterSync(RenderScene scene, TextureLoader textures, Consumer<String> warnings) {
    this.scene = scene;
    this.textures = textures;
    this.warnings = warnings;
  }

  void update(World world, FloatingOrigin origin) {
    List<Ref<TextureLoader.Key, TextureLoader.Slot>> acquired = new ArrayList<>();
    List<EmitterInstance> emitters = new ArrayList<>();
    long particles = 0;
    for (int node : world.shownEmitters().stream().toArray()) {
      Emitter emitter = Objects.requireNonNull(world.emitter(node));
      particles += emitter.count();
      if (particles <= MAX_PARTICLES) {
        boolean textured = world.document().model().table(Kind.IMAGE).has(emitter.image());
        if (textured) {
          acquired.add(textures.acquire(emitter.image(), Material.TexelUsage.COLOUR));
        }
        Matrix4x3f place = origin.toScene(world.matrix(node, new Matrix4x3d()), new Matrix4x3f());
        emitters.add(
            new EmitterInstance(emitter, place, textured ? acquired.getLast().value.handle : null));
      }
    }
    if (particles > MAX_PARTICLES && !warnedOfLimit) {
      warnings.accept(
          "The scene has %,d particles, and the limit is %,d. The last emitters are not drawn."
              .formatted(particles, MAX_PARTICLES));
    }
    warnedOfLimit = particles > MAX_PARTICLES;
    images.forEach(textures::release);
    images = acquired;
    scene.setEmitters(emitters, world.pose().time());
  }
}
