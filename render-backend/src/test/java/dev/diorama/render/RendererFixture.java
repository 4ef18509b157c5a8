package dev.diorama.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.DiskCache;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Material.AlphaMode;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.MaterialExtensions;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.material.TextureRef;
import dev.diorama.assets.material.UvTransform;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.model.Lens;
import dev.diorama.render.api.GeometryHandle;
import dev.diorama.render.api.MeshHandle;
import dev.diorama.render.api.Mipmaps;
import dev.diorama.render.api.RenderPrimitive;
import dev.diorama.render.api.TextureHandle;
import dev.diorama.render.api.View;
import dev.diorama.render.api.View.Background;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Matrix4x3f;
import org.joml.Vector3f;
import org.junit.jupiter.api.AfterEach;

/**
 * A renderer and a scene for each test, which fails on any validation message or leak. The usual
 * view looks down -Z, and has one unit to a pixel, with the origin at the bottom left.
 */
abstract class RendererFixture {
  static final DiskCache CACHE = new DiskCache(() -> Path.of("target", "pipelines"), 1 << 30);
  static final int BLACK = 0x000000;
  static final int RED = 0xff0000;
  static final int GREEN = 0x00ff00;
  static final int BLUE = 0x0000ff;
  static final int WHITE = 0xffffff;

  final Renderer renderer;
  final RenderScene scene;
  final GeometryHandle square;

  RendererFixture() {
    this(Renderer.open(CACHE, Long.MAX_VALUE));
  }

  RendererFixture(Renderer renderer) {
    this.renderer = renderer;
    scene = renderer.newScene();
    square = scene.add(square(1));
  }

  @AfterEach
  void closesWithNoValidationMessage() {
    scene.close();
    renderer.close();
    assertThat(Validation.takeMessages()).isEmpty();
  }

  /** From the origin to (side, side), facing +Z. */
  static Geometry square(float side) {
    return new Geometry(
        Geometry.Topology.TRIANGLES,
        new float[] {0, 0, 0, side, 0, 0, side, side, 0, 0, side, 0},
        new float[] {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1},
        null,
        new float[] {0, 1, 1, 1, 1, 0, 0, 0},
        null,
        null,
        new int[] {0, 1, 2, 0, 2, 3});
  }

  /** A unit square of 16 by 16 cells, with a bump of this height. */
  static Geometry hill(float height) {
    float[] positions = new float[3 * 17 * 17];
    float[] normals = new float[positions.length];
    float[] uvs = new float[2 * 17 * 17];
    for (int i = 0; i < 17 * 17; i++) {
      int row = i / 17;
      float x = i % 17 / 16f;
      float y = row / 16f;
      positions[3 * i] = uvs[2 * i] = x;
      positions[3 * i + 1] = uvs[2 * i + 1] = y;
      positions[3 * i + 2] = 2 * height * (x - x * x + y - y * y);
      normals[3 * i] = 2 * height * (2 * x - 1);
      normals[3 * i + 1] = 2 * height * (2 * y - 1);
      normals[3 * i + 2] = 1;
    }
    int[] indices =
        IntStream.range(0, 16 * 16)
            .map(cell -> cell + cell / 16)
            .flatMap(i -> IntStream.of(i, i + 1, i + 18, i, i + 18, i + 17))
            .toArray();
    return new Geometry(
        Geometry.Topology.TRIANGLES, positions, normals, null, uvs, null, null, indices);
  }

  static Material material(Rgba colour, AlphaMode mode, boolean doubleSided) {
    return material(colour, mode, doubleSided, Map.of());
  }

  static Material material(
      Rgba colour, AlphaMode mode, boolean doubleSided, Map<Channel, TextureRef> maps) {
    return new Material(
        colour,
        0,
        1,
        Rgba.ofSrgb(BLACK),
        mode,
        0.5f,
        doubleSided,
        false,
        maps,
        1,
        1,
        1,
        MaterialExtensions.NONE);
  }

  static RenderPrimitive painted(GeometryHandle geometry, int rgb) {
    return new RenderPrimitive(
        geometry, material(Rgba.ofSrgb(rgb), AlphaMode.OPAQUE, false), Map.of());
  }

  MeshHandle mesh(RenderPrimitive... primitives) {
    return scene.add(List.of(primitives));
  }

  MeshHandle textured(TextureHandle texture, AlphaMode mode, Sampler sampler) {
    var maps = Map.of(Channel.BASE_COLOR, new TextureRef(0, sampler, 0, UvTransform.IDENTITY));
    var material = material(Rgba.WHITE, mode, false, maps);
    return mesh(new RenderPrimitive(square, material, Map.of(Channel.BASE_COLOR, texture)));
  }

  MeshHandle textured(TextureHandle texture) {
    return textured(texture, AlphaMode.OPAQUE, Sampler.DEFAULT);
  }

  static Mipmaps plain(int side, int rgb) {
    ByteBuffer bytes = ByteBuffer.allocate(4 * side * side);
    while (bytes.hasRemaining()) {
      bytes.putInt(rgb << 8 | 255);
    }
    return Mipmaps.of(new Pixels(side, side, bytes.array()), Material.TexelUsage.COLOUR);
  }

  static Matrix4x3f at(float x, float y, float z) {
    return new Matrix4x3f().translation(x, y, z);
  }

  static View flat(int width, int height) {
    return flat(width, height, 1, false, new Background.Colour(BLACK));
  }

  static View flat(int width, int height, int samples, boolean lit, Background background) {
    return new View(
        at(width / 2f, height / 2f, 100),
        new Vector3f(),
        new Lens.Orthographic(width / 2f, height / 2f, 1, 200),
        width,
        height,
        samples,
        lit ? View.Mode.LIT : View.Mode.UNLIT,
        false,
        background,
        0,
        2,
        View.Encoding.STRAIGHT_RGBA);
  }

  Picture draw(View view) {
    return Picture.of(scene.draw(view), view);
  }

  /** A frame that was read back. Y counts from the bottom. */
  record Picture(int width, int height, ByteBuffer bytes, long triangles) {
    static Picture of(Frame frame, View view) {
      try (frame) {
        ByteBuffer bytes = ByteBuffer.allocate(4 * view.width() * view.height());
        frame.copyTo(bytes);
        return new Picture(view.width(), view.height(), bytes, frame.triangles());
      }
    }

    int rgba(int x, int y) {
      return bytes.getInt(4 * ((height - 1 - y) * width + x));
    }

    int rgb(int x, int y) {
      return rgba(x, y) >>> 8;
    }

    /** Drivers may round their last bit either way. */
    void assertShows(int x, int y, int rgb) {
      if (distance(rgb(x, y), rgb) > 1) {
        throw new AssertionError("(%d, %d) is %06x, not %06x".formatted(x, y, rgb(x, y), rgb));
      }
    }

    /** The largest difference in any byte. */
    static int distance(int a, int b) {
      int max = 0;
      for (int shift = 0; shift < 32; shift += 8) {
        max = Math.max(max, Math.abs((a >> shift & 255) - (b >> shift & 255)));
      }
      return max;
    }
  }
}
