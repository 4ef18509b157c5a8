package dev.diorama.render;

import static dev.diorama.render.LitRendererFixture.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.model.Lens;
import dev.diorama.render.RendererFixture.Picture;
import dev.diorama.render.api.GeometryHandle;
import dev.diorama.render.api.Lighting;
import dev.diorama.render.api.MeshHandle;
import dev.diorama.render.api.Mipmaps;
import dev.diorama.render.api.RenderPrimitive;
import dev.diorama.render.api.TextureHandle;
import dev.diorama.render.api.View;
import dev.diorama.render.vk.DeviceLimits;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.ValidationMode;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * One scene on devices that lack what is optional. The validation layer reports any use of what is
 * not enabled.
 */
class LesserDevicesTest {
  private static final int SIDE = 96;

  enum Device {
    /** As MoltenVK is: the hardware draws everything. */
    WITHOUT_OPTIONAL_FEATURES(false, true),
    /** The two rasterisers share each picture. */
    INTEGRATED(true, true),
    /** A GPU's way through the compute rasteriser. */
    DISCRETE(true, false);

    final boolean int64Atomics;
    final boolean integrated;

    Device(boolean int64Atomics, boolean integrated) {
      this.int64Atomics = int64Atomics;
      this.integrated = integrated;
    }

    /** With the least limits that Vulkan 1.3 allows. */
    DeviceLimits restrict(DeviceLimits real) {
      return new DeviceLimits(
          Math.min(real.textures(), 500_000),
          4096,
          Math.min(real.anisotropy(), 16),
          1L << 30,
          false,
          int64Atomics,
          0,
          real.subgroupSize(),
          integrated,
          false,
          real.lavapipe());
    }
  }

  private static List<Picture> expected;

  @BeforeAll
  static void drawOnTheWholeDevice() {
    expected = pictures(UnaryOperator.identity());
  }

  @ParameterizedTest
  @EnumSource
  void showsTheSamePictures(Device device) {
    List<Picture> pictures = pictures(device::restrict);
    assertThat(Validation.takeMessages()).isEmpty();
    for (int i = 0; i < pictures.size(); i++) {
      Picture one = pictures.get(i);
      Picture other = expected.get(i);
      // The rasterisers round differently along a few edges, and only one tests a mask at each
      // sample.

      assertThat(
              IntStream.range(0, SIDE * SIDE)
                  .filter(at ->
                      Picture.distance(
                              one.rgb(at % SIDE, at / SIDE), other.rgb(at % SIDE, at / SIDE))
                          > 8)
                  .count())
          .as("differing pixels in picture %d", i)
          .isLessThan(SIDE * SIDE / (i == 0 ? 100 : 25));
    }
  }

  /**
   * Mirrored, masked and selected hills on a ground that the near plane cuts, with one and four
   * samples.
   */
  private static List<Picture> pictures(UnaryOperator<DeviceLimits> restriction) {
    try (Renderer renderer =
            new Renderer(
                CACHE, 16, new Gpu(Long.MAX_VALUE, ValidationMode.ofProcess(), restriction));
        RenderScene scene = renderer.newScene()) {
      scene.setLodEnabled(true);
      scene.setTimed(true);
      GeometryHandle hill = scene.add(hill(0.5f));
      TextureHandle half = renderer.newTexture();
      renderer.load(
          half,
          Mipmaps.of(
              new Pixels(2, 1, new byte[] {0, -1, 0, -1, 0, -1, 0, 0}),
              Material.TexelUsage.COLOUR));
      Material leaf =
          gltf(
              "{'alphaMode': 'MASK', 'doubleSided': true, 'pbrMetallicRoughness': {'metallicFactor': 0, 'baseColorTexture': {'index': 0}}}");
      List<MeshHandle> meshes =
          List.of(
              scene.add(List.of(painted(hill, RED))),
              scene.add(
                  List.of(
                      new RenderPrimitive(hill, leaf, Map.of(Material.Channel.BASE_COLOR, half)))));
      scene.place(
          0,
          scene.add(List.of(painted(scene.add(square(1)), WHITE))),
          at(-500, -500, 0).scale(1000));
      Random random = new Random(1);
      for (int node = 1; node < 120; node++) {
        float size = node % 20 < 2 ? 25 : 4;
        scene.place(
            node,
            meshes.get(node % 2),
            at(random.nextFloat(64), random.nextFloat(64), random.nextFloat(6))
                .rotateX(random.nextFloat())
                .scale(node % 3 == 0 ? -size : size, size, size));
      }
      scene.select(BitSet.valueOf(new long[] {0x3000f0}));
      scene.setLighting(
          new Lighting(
              WHITE_ROOM,
              0,
              0.3f,
              new Vector3f(0.6f, 0, 0.8f),
              new Vector3f(2),
              List.of(),
              1,
              true));
      return Stream.of(1, 4)
          .map(samples ->
              new View(
                  at(32, -10, 40).rotateX(0.9f),
                  new Vector3f(),
                  new Lens.Perspective(1, 1, 500),
                  SIDE,
                  SIDE,
                  samples,
                  View.Mode.LIT,
                  true,
                  new View.Background.Sky(),
                  0,
                  2,
                  View.Encoding.STRAIGHT_RGBA))
          .map(view -> Picture.of(scene.draw(view), view))
          .toList();
    }
  }
}
