package dev.diorama.editor.viewport;

import dev.diorama.assets.animation.Emitter;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.viewport.Shared.Use;
import dev.diorama.render.Plume;
import dev.diorama.render.Scene;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3f;

/** Hands a world's emitters to the renderer, with their textures. */
final class Emitters {
  /** In one scene. It bounds both the memory and the time of a frame. */
  private static final int MOST_PARTICLES = 16_000_000;

  private final Scene scene;
  private final Textures textures;
  private final Consumer<String> warnings;
  private List<Use<Textures.Key, Textures.Slot>> images = List.of();
  private boolean toldOfLimit;

  Emitters(Scene scene, Textures textures, Consumer<String> warnings) {
    this.scene = scene;
    this.textures = textures;
    this.warnings = warnings;
  }

  void show(World world, FloatingOrigin origin) {
    List<Use<Textures.Key, Textures.Slot>> taken = new ArrayList<>();
    List<Plume> plumes = new ArrayList<>();
    long particles = 0;
    for (int node : world.shownEmitters().stream().toArray()) {
      Emitter emitter = Objects.requireNonNull(world.emitter(node));
      particles += emitter.count();
      if (particles <= MOST_PARTICLES) {
        boolean textured = world.document().model().table(Kind.IMAGE).has(emitter.image());
        if (textured) {
          taken.add(textures.take(emitter.image(), Material.Reading.COLOUR));
        }
        Matrix4x3f place = origin.toScene(world.matrix(node, new Matrix4x3d()), new Matrix4x3f());
        plumes.add(new Plume(emitter, place, textured ? taken.getLast().value.handle : null));
      }
    }
    if (particles > MOST_PARTICLES && !toldOfLimit) {
      warnings.accept(
          "The scene has %,d particles, and the limit is %,d. The last emitters are not drawn."
              .formatted(particles, MOST_PARTICLES));
    }
    toldOfLimit = particles > MOST_PARTICLES;
    images.forEach(textures::give);
    images = taken;
    scene.emit(plumes, world.pose().time());
  }
}
