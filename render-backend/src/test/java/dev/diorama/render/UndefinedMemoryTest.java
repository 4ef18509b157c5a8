package dev.diorama.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.animation.Emitter;
import dev.diorama.assets.light.Light;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.mesh.Lod;
import dev.diorama.assets.model.Lens;
import dev.diorama.render.RendererFixture.Picture;
import dev.diorama.render.api.EmitterInstance;
import dev.diorama.render.api.GeometryHandle;
import dev.diorama.render.api.Lighting;
import dev.diorama.render.api.MeshHandle;
import dev.diorama.render.api.RenderPrimitive;
import dev.diorama.render.api.View;
import dev.diorama.render.vk.ValidationMode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** A scene that goes through both rasterisers, drawn at two odd sizes. */
class UndefinedMemoryTest extends LitRendererFixture {
  @Test
  void poisonChangesNoPixel() {
    assertThat(frames(ValidationMode.STANDARD, View.Mode.LIT))
        .isEqualTo(frames(ValidationMode.OFF, View.Mode.LIT));
  }

  /** The lit shaders are left to the soak, since they take long to compile once instrumented. */
  @Test
  void noShaderLeavesItsBuffers() {
    assertThat(frames(ValidationMode.GPU_ASSISTED, View.Mode.UNLIT))
        .allMatch(frame -> frame.triangles() > 1000);
    assertThat(Validation.takeMessages()).isEmpty();
  }

  private static List<Picture> frames(ValidationMode validation, View.Mode mode) {
    try (Renderer renderer = new Renderer(CACHE, Integer.MAX_VALUE, Long.MAX_VALUE, validation);
        RenderScene scene = renderer.newScene()) {
      return frames(scene, mode);
    }
  }

  private static List<Picture> frames(RenderScene scene, View.Mode mode) {
    scene.setLodEnabled(true);
    GeometryHandle ground = scene.add(square(1));
    GeometryHandle hill = scene.add(hill(0.3f));
    MeshHandle green = scene.add(List.of(painted(hill, GREEN)));
    scene.place(0, scene.add(List.of(painted(ground, RED))), at(-500, -500, -1).scale(1000));
    scene.place(
        1,
        scene.add(List.of(new RenderPrimitive(ground, gltf("{'alphaMode': 'BLEND'}"), Map.of()))),
        at(30, 30, 9).scale(9));
    Random random = new Random(1);
    for (int node = 2; node < 403; node++) {
      scene.place(
          node,
          green,
          at(random.nextFloat(64), random.nextFloat(64), random.nextFloat(5))
              .scale(node % 50 == 0 ? -20 : 1));
    }
    scene.select(BitSet.valueOf(new long[] {0xff}));
    var emitter =
        new Emitter(
            33, 0, Emitter.SpawnShape.BOX, 8, 1, 180, 0, 0, 2, 3, Rgba.WHITE, Rgba.WHITE, -1);
    scene.setEmitters(List.of(new EmitterInstance(emitter, at(32, 32, 9), null)), 1);
    var punctual =
        new Lighting.PunctualLight(
            new Light(Light.Type.POINT, Rgba.WHITE, 90, 0, 0, 1),
            new Vector3f(20, 20, 9),
            new Vector3f(0, 0, -1));
    scene.setLighting(
        new Lighting(
            WHITE_ROOM,
            0,
            0.3f,
            new Vector3f(0.6f, 0, 0.8f),
            new Vector3f(2),
            List.of(punctual),
            1,
            true));

    List<Picture> frames = new ArrayList<>();
    for (int side : new int[] {33, 67}) {
      var view =
          new View(
              at(32, 0, 70).rotateX(0.4f),
              new Vector3f(),
              new Lens.Perspective(0.9f, 1, 500),
              side,
              side,
              1,
              mode,
              true,
              new View.Background.Sky(),
              1,
              2,
              View.Encoding.STRAIGHT_RGBA);
      frames.add(Picture.of(scene.draw(view), view));
      scene.setLods(hill, List.of(new Lod(new int[] {0, 16, 288, 0, 288, 272}, 0.3f)));
    }
    return frames;
  }
}
