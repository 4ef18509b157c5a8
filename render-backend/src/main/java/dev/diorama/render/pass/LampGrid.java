package dev.diorama.render.pass;

import dev.diorama.assets.light.Light;
import dev.diorama.assets.model.Lens;
import dev.diorama.render.Lighting;
import dev.diorama.render.View;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GrowingBuffer;
import dev.diorama.render.vk.Resource;
import dev.diorama.render.vk.Struct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Matrix4x3f;
import org.joml.Matrix4x3fc;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.joml.Vector3i;
import org.joml.Vector4i;
import org.joml.Vector4ic;

/**
 * Cuts the view into cells, across the picture and in depth, and lists for each the lamps that
 * reach it. A lamp thus costs only the pixels near it.
 */
final class LampGrid implements Resource {
  /** See light.glsl. */
  record LampEntry(
      Vector3fc position, float reach, Vector3fc colour, Vector3fc backwards, Vector2fc cone)
      implements Struct {}

  /** See light.glsl. The grid's last number is how many lamps there are. */
  record LampData(long lamps, long cells, Vector4ic grid, Vector3fc slicing, int everywhere)
      implements Struct {}

  /** A lamp without a range ends where a white surface would show this little of it. */
  private static final float FAINTEST = 1 / 1024f;

  private static final int FINEST_GRID = 32;

  /** The grid gets coarser until its lists are no longer than this. */
  private static final long MOST_LISTED = 1 << 21;

  /** The last slice is about this many times as deep as the first. */
  private static final float GROWTH = 64;

  /**
   * What a lamp reaches: X and Y from 0 to 1 across the picture, and the distance along the view.
   */
  private record Reach(LampEntry lamp, Vector3fc min, Vector3fc max) {}

  private final GrowingBuffer lampTable;
  private final GrowingBuffer cellTable;

  LampGrid(Gpu gpu) {
    lampTable = new GrowingBuffer(gpu);
    cellTable = new GrowingBuffer(gpu);
  }

  LampData record(View view, FrameData frame, List<Lighting.Lamp> lamps, float exposure) {
    Matrix4x3f toWorld = new Matrix4x3f(view.camera()).setTranslation(0, 0, 0);
    Matrix4f projection = frame.toClip().mul(toWorld, new Matrix4f());
    Matrix4x3f toView = toWorld.invert();
    List<LampEntry> entries = new ArrayList<>();
    List<Reach> reaches = new ArrayList<>();
    for (Lighting.Lamp lamp : lamps) {
      LampEntry entry = entryOf(lamp, frame.eye(), exposure);
      if (lamp.light().type() == Light.Type.DIRECTIONAL) {
        entries.add(entry);
      } else if (entry.reach() > 0) {
        reachOf(entry, toView, projection, view.lens()).ifPresent(reaches::add);
      }
    }
    int everywhere = entries.size();
    reaches.forEach(reach -> entries.add(reach.lamp()));
    if (entries.isEmpty()) {
      return new LampData(0, 0, new Vector4i(0), new Vector3f(), 0);
    }

    float start = (float) reaches.stream().mapToDouble(reach -> reach.min().z()).min().orElse(0);
    float end = (float) reaches.stream().mapToDouble(reach -> reach.max().z()).max().orElse(1);
    for (int side = reaches.isEmpty() ? 1 : FINEST_GRID; ; side /= 2) {
      var slicing =
          new Vector3f(
              start, GROWTH / Math.max(end - start, 1e-6f), side / (float) Math.log1p(GROWTH));
      List<Cells> spans = new ArrayList<>();
      for (Reach reach : reaches) {
        spans.add(
            new Cells(cellAt(reach.min(), side, slicing), cellAt(reach.max(), side, slicing)));
      }
      if (side == 1 || spans.stream().mapToLong(Cells::count).sum() <= MOST_LISTED) {
        return new LampData(
            lampTable.fill(entries).address(),
            cellTable.fill(list(spans, side, everywhere)).address(),
            new Vector4i(side, side, side, entries.size()),
            slicing,
            everywhere);
      }
    }
  }

  @Override
  public void close() {
    lampTable.close();
    cellTable.close();
  }

  /** A box of cells, both corners included. */
  private record Cells(Vector3i min, Vector3i max) {
    long count() {
      return (max.x - min.x + 1L) * (max.y - min.y + 1) * (max.z - min.z + 1);
    }

    void forEach(int side, IntConsumer action) {
      for (int z = min.z; z <= max.z; z++) {
        for (int y = min.y; y <= max.y; y++) {
          for (int x = min.x; x <= max.x; x++) {
            action.accept((z * side + y) * side + x);
          }
        }
      }
    }
  }

  /** Where each cell's list starts, where the last one ends, and then the lists. */
  private static int[] list(List<Cells> spans, int side, int firstLamp) {
    int[] ends = new int[side * side * side + 1];
    ends[0] = ends.length;
    spans.forEach(span -> span.forEach(side, cell -> ends[cell]++));
    Arrays.parallelPrefix(ends, Integer::sum);
    int[] table = Arrays.copyOf(ends, ends[ends.length - 1]);
    for (int i = spans.size() - 1; i >= 0; i--) {
      int lamp = firstLamp + i;
      spans.get(i).forEach(side, cell -> table[--table[cell]] = lamp);
    }
    return table;
  }

  /** The twin of {@code cellOf} in lamps.glsl. */
  private static Vector3i cellAt(Vector3fc place, int side, Vector3fc slicing) {
    double slice = Math.log1p((place.z() - slicing.x()) * slicing.y()) * slicing.z();
    return new Vector3i((int) (place.x() * side), (int) (place.y() * side), (int) slice)
        .max(new Vector3i(0))
        .min(new Vector3i(side - 1));
  }

  private static Optional<Reach> reachOf(
      LampEntry lamp, Matrix4x3fc toView, Matrix4fc projection, Lens lens) {
    Vector3f centre = toView.transformPosition(lamp.position(), new Vector3f());
    float radius = lamp.reach();
    float near = Math.max(-centre.z - radius, lens.near());
    float far = Math.min(-centre.z + radius, lens.far());
    Vector3f min = new Vector3f(Float.POSITIVE_INFINITY);
    Vector3f max = new Vector3f(Float.NEGATIVE_INFINITY);
    Vector3f corner = new Vector3f();
    for (int i = 0; i < 4; i++) {
      float aside = i % 2 == 0 ? -radius : radius;
      projection.transformProject(
          corner.set(centre.x + aside, centre.y + aside, i < 2 ? -near : -far));
      corner.mul(0.5f).add(0.5f, 0.5f, 0);
      min.min(corner);
      max.max(corner);
    }
    min.z = near;
    max.z = far;
    boolean seen = near <= far && min.x < 1 && min.y < 1 && max.x > 0 && max.y > 0;
    return seen ? Optional.of(new Reach(lamp, min, max)) : Optional.empty();
  }

  private static LampEntry entryOf(Lighting.Lamp lamp, Vector3fc eye, float exposure) {
    Light light = lamp.light();
    Vector3f colour = light.colour().rgb().mul(light.intensity() * exposure);
    float fades = (float) Math.sqrt(colour.get(colour.maxComponent()) / (Math.PI * FAINTEST));
    float reach = light.range() > 0 ? light.range() : fades;
    float outer = (float) Math.cos(light.outerCone());
    float scale = 1 / Math.max((float) Math.cos(light.innerCone()) - outer, 0.001f);
    return new LampEntry(
        lamp.position().sub(eye, new Vector3f()),
        light.type() == Light.Type.DIRECTIONAL ? 0 : reach,
        colour,
        lamp.direction().negate(new Vector3f()),
        light.type() == Light.Type.SPOT ? new Vector2f(scale, -outer * scale) : new Vector2f(0, 1));
  }
}
