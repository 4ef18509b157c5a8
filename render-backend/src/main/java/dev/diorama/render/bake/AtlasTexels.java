package dev.diorama.render.bake;

import dev.diorama.render.api.BakeInput;
import dev.diorama.render.trace.Sensors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Matrix4x3f;
import org.joml.Vector2ic;
import org.joml.Vector3f;

/** The texels of a lightmap that are in use, each with its sensor in the scene. */
final class AtlasTexels {
  /**
   * Around a texel: +u, +v, -u, -v, and then the diagonals. The opposite of a side differs from it
   * by 2.
   */
  static final int SIDES = 8;

  private static final int[] COLUMN_STEPS = {1, 0, -1, 0, 1, -1, -1, 1};
  private static final int[] ROW_STEPS = {0, 1, 0, -1, 1, 1, -1, -1};

  final Sensors sensors;
  final int width;
  final int height;

  /** Each one's pixel of the atlas. */
  final int[] pixels;

  /** Each one's chart, numbered over all instances. */
  private final int[] charts;

  private final int[] texelAt;

  private record Copy(
      UnwrapTexels texels, int instance, Vector2ic corner, int firstTexel, int firstChart) {}

  AtlasTexels(LightmapAtlas atlas, BakeInput input) {
    width = atlas.packing().width();
    height = atlas.packing().height();
    List<UnwrapTexels> templates = atlas.unwraps().parallelStream().map(UnwrapTexels::new).toList();
    List<Copy> copies = new ArrayList<>();
    int count = 0;
    int chartCount = 0;
    for (int i = 0; i < templates.size(); i++) {
      MeshUnwrap unwrap = atlas.unwraps().get(i);
      for (int instance : unwrap.group().instances().stream().toArray()) {
        copies.add(
            new Copy(
                templates.get(i),
                instance,
                atlas.packing().corners().get(copies.size()),
                count,
                chartCount));
        count += templates.get(i).count();
        chartCount += unwrap.charts().size();
      }
    }
    sensors = new Sensors(count);
    pixels = new int[count];
    charts = new int[count];
    texelAt = new int[width * height];
    Arrays.fill(texelAt, -1);
    copies.parallelStream().forEach(copy -> place(copy, input));
  }

  int count() {
    return pixels.length;
  }

  boolean shareChart(int texel, int other) {
    return charts[texel] == charts[other];
  }

  Vector3f get(int texel, Sensors.Part part) {
    return sensors.get(texel, part, new Vector3f());
  }

  /** The way to where the next texel on a side is, or would be. */
  Vector3f step(int texel, int side) {
    return get(texel, Sensors.Part.U)
        .mul(COLUMN_STEPS[side])
        .fma(ROW_STEPS[side], get(texel, Sensors.Part.V));
  }

  /** The next texel of the same chart, or -1. */
  int neighbour(int texel, int side) {
    int x = pixels[texel] % width + COLUMN_STEPS[side];
    int y = pixels[texel] / width + ROW_STEPS[side];
    int other = x < 0 || y < 0 || x >= width || y >= height ? -1 : texelAt[y * width + x];
    return other >= 0 && shareChart(texel, other) ? other : -1;
  }

  private void place(Copy copy, BakeInput input) {
    copy.texels().place(input.world(copy.instance(), new Matrix4x3f()), sensors, copy.firstTexel());
    for (int i = 0; i < copy.texels().count(); i++) {
      int texel = copy.firstTexel() + i;
      pixels[texel] =
          (copy.corner().y() + copy.texels().row(i)) * width
              + copy.corner().x()
              + copy.texels().column(i);
      charts[texel] = copy.firstChart() + copy.texels().chart(i);
      texelAt[pixels[texel]] = texel;
    }
  }
}
