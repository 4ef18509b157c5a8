package dev.diorama.render.pass;

import dev.diorama.assets.light.Light;
import dev.diorama.assets.model.Lens;
import dev.diorama.render.api.Lighting;
import dev.diorama.render.api.View;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GrowableBuffer;
import dev.diorama.render.vk.ShaderStruct;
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
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.joml.Vector3i;
import org.joml.Vector4i;
import org.joml.Vector4ic;

/**
 * Clustered lighting: the point and spot lights that reach each view-space cluster (froxel). The
 * lists are built on the CPU for each frame, and a light costs only the pixels near it.
 */
final class ClusteredLights implements GpuResource {

  /** See lighting.glsl. The grid's last component is the number of lights. */
  record LightClusters(
      long lights, long clusters, Vector4ic grid, Vector3fc depthSlicing, int directionalCount)
      implements ShaderStruct {}

  private static final int MAX_GRID_SIDE = 32;

  /** The grid gets coarser until its lists are no longer than this. */
  private static final long MAX_LIST_ENTRIES = 1 << 21;

  /** The last slice is about this many times as deep as the first. */
  private static final float SLICE_GROWTH = 64;

  /** A light's bounds: X and Y from 0 to 1 across the picture, and Z as view depth. */
  private record LightBounds(LightEntry light, Vector3fc min, Vector3fc max) {}

  private final GrowableBuffer lightTable;
  private final GrowableBuffer clusterTable;

  ClusteredLights(Gpu gpu) {
    lightTable = new GrowableBuffer(gpu);
    clusterTable = new GrowableBuffer(gpu);
  }

  LightClusters record(
      View view, FrameData frame, List<Lighting.PunctualLight> lights, float exposure) {
    Matrix4x3f toWorld = new Matrix4x3f(view.camera()).setTranslation(0, 0, 0);
    Matrix4f projection = frame.toClip().mul(toWorld, new Matrix4f());
    Matrix4x3f toView = toWorld.invert();
    List<LightEntry> entries = new ArrayList<>();
    List<LightBounds> bounded = new ArrayList<>();
    for (Lighting.PunctualLight punctual : lights) {
      LightEntry entry = entryOf(punctual, frame.eye(), exposure);
      if (punctual.light().type() == Light.Type.DIRECTIONAL) {
        entries.add(entry);
      } else if (entry.range() > 0) {
        boundsOf(entry, toView, projection, view.lens()).ifPresent(bounded::add);
      }
    }
    int directionalCount = entries.size();
    bounded.forEach(bounds -> entries.add(bounds.light()));
    if (entries.isEmpty()) {
      return new LightClusters(0, 0, new Vector4i(0), new Vector3f(), 0);
    }

    float start = (float) bounded.stream().mapToDouble(bounds -> bounds.min().z()).min().orElse(0);
    float end = (float) bounded.stream().mapToDouble(bounds -> bounds.max().z()).max().orElse(1);
    for (int side = bounded.isEmpty() ? 1 : MAX_GRID_SIDE; ; side /= 2) {
      var depthSlicing =
          new Vector3f(
              start,
              SLICE_GROWTH / Math.max(end - start, 1e-6f),
              side / (float) Math.log1p(SLICE_GROWTH));
      List<ClusterRange> spans = new ArrayList<>();
      for (LightBounds bounds : bounded) {
        spans.add(
            new ClusterRange(
                clusterAt(bounds.min(), side, depthSlicing),
                clusterAt(bounds.max(), side, depthSlicing)));
      }
      if (side == 1 || spans.stream().mapToLong(ClusterRange::count).sum() <= MAX_LIST_ENTRIES) {
        return new LightClusters(
            lightTable.fill(entries).address(),
            clusterTable.fill(list(spans, side, directionalCount)).address(),
            new Vector4i(side, side, side, entries.size()),
            depthSlicing,
            directionalCount);
      }
    }
  }

  @Override
  public void close() {
    lightTable.close();
    clusterTable.close();
  }

  /** A box of clusters, both corners included. */
  private record ClusterRange(Vector3i min, Vector3i max) {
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

  /** Where each cluster's list starts, where the last one ends, and then the lists. */
  private static int[] list(List<ClusterRange> spans, int side, int firstLight) {
    int[] ends = new int[side * side * side + 1];
    ends[0] = ends.length;
    spans.forEach(span -> span.forEach(side, cluster -> ends[cluster]++));
    Arrays.parallelPrefix(ends, Integer::sum);
    int[] table = Arrays.copyOf(ends, ends[ends.length - 1]);
    for (int i = spans.size() - 1; i >= 0; i--) {
      int punctual = firstLight + i;
      spans.get(i).forEach(side, cluster -> table[--table[cluster]] = punctual);
    }
    return table;
  }

  /** Must match {@code clusterOf} in clustered-lighting.glsl. */
  private static Vector3i clusterAt(Vector3fc point, int side, Vector3fc depthSlicing) {
    double slice = Math.log1p((point.z() - depthSlicing.x()) * depthSlicing.y()) * depthSlicing.z();
    return new Vector3i((int) (point.x() * side), (int) (point.y() * side), (int) slice)
        .max(new Vector3i(0))
        .min(new Vector3i(side - 1));
  }

  private static Optional<LightBounds> boundsOf(
      LightEntry punctual, Matrix4x3fc toView, Matrix4fc projection, Lens lens) {
    Vector3f centre = toView.transformPosition(punctual.position(), new Vector3f());
    float radius = punctual.range();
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
    return seen ? Optional.of(new LightBounds(punctual, min, max)) : Optional.empty();
  }

  static LightEntry entryOf(Lighting.PunctualLight punctual, Vector3fc eye, float exposure) {
    Light light = punctual.light();
    Vector3f colour = light.colour().rgb().mul(light.intensity() * exposure);
    float range = light.reach(exposure);
    float outer = (float) Math.cos(light.outerCone());
    float scale = 1 / Math.max((float) Math.cos(light.innerCone()) - outer, 0.001f);
    return new LightEntry(
        punctual.position().sub(eye, new Vector3f()),
        light.type() == Light.Type.DIRECTIONAL ? 0 : range,
        colour,
        punctual.direction().negate(new Vector3f()),
        light.type() == Light.Type.SPOT ? new Vector2f(scale, -outer * scale) : new Vector2f(0, 1));
  }
}
