package dev.diorama.render.pass;

import dev.diorama.assets.light.Light;
import dev.diorama.assets.model.Lens;
import dev.diorama.render.api.Lighting;
import dev.diorama.render.api.View;
import dev.diorama.render.scene.GpuScene;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GrowableBuffer;
import dev.diorama.render.vk.ShaderStruct;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Matrix4x3f;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.joml.Vector3i;

/**
 * Clustered lighting: the lights that reach each view-space cluster (froxel), so that a light costs
 * only the pixels near it. The view is sliced along X, Y and depth, each slice has a bit for each
 * light, and a cluster's lights are those of all three of its slices.
 */
final class ClusteredLights implements GpuResource {
  /** See lighting.glsl. */
  record LightClusters(long lights, long shadows, long masks, Vector3fc depthSlicing, int words)
      implements ShaderStruct {}

  /** Along each axis, as in clustered-lighting.glsl. */
  private static final int SLICES = 64;

  /** The last slice is about this many times as deep as the first. */
  private static final float SLICE_GROWTH = 64;

  /** A light's bounds: X and Y from 0 to 1 across the picture, and Z as view depth. */
  private record LightBounds(Lighting.PunctualLight light, Vector3fc min, Vector3fc max) {}

  private final LampShadowPass shadows;
  private final GrowableBuffer lightTable;
  private final GrowableBuffer maskTable;

  ClusteredLights(Gpu gpu, VisibilityPass visibility) {
    shadows = new LampShadowPass(gpu, visibility);
    lightTable = new GrowableBuffer(gpu);
    maskTable = new GrowableBuffer(gpu);
  }

  LightClusters record(
      GpuScene scene,
      View view,
      FrameData frame,
      List<Lighting.PunctualLight> lights,
      float exposure) {
    List<LightBounds> seen = inView(lights, view, frame, exposure);
    List<Lighting.PunctualLight> used = seen.stream().map(LightBounds::light).toList();
    long shadowTable = shadows.record(scene, view, frame, used, exposure);
    if (used.isEmpty()) {
      return new LightClusters(0, 0, 0, new Vector3f(), 0);
    }
    Vector3f depthSlicing = depthSlicing(seen);
    int words = Math.ceilDiv(used.size(), Integer.SIZE);
    List<LightEntry> entries =
        used.stream().map(punctual -> LightEntry.of(punctual, frame.eye(), exposure)).toList();
    return new LightClusters(
        lightTable.fill(entries).address(),
        shadowTable,
        maskTable.fill(masks(seen, depthSlicing, words)).address(),
        depthSlicing,
        words);
  }

  @Override
  public void close() {
    shadows.close();
    lightTable.close();
    maskTable.close();
  }

  private static List<LightBounds> inView(
      List<Lighting.PunctualLight> lights, View view, FrameData frame, float exposure) {
    Matrix4x3f toWorld = new Matrix4x3f(view.camera()).setTranslation(0, 0, 0);
    Matrix4f projection = frame.toClip().mul(toWorld, new Matrix4f());
    Matrix4x3f toView = toWorld.invert();
    List<LightBounds> seen = new ArrayList<>();
    for (Lighting.PunctualLight punctual : lights) {
      float radius = punctual.light().reach(exposure);
      if (punctual.light().type() == Light.Type.DIRECTIONAL) {
        seen.add(
            new LightBounds(
                punctual,
                new Vector3f(Float.NEGATIVE_INFINITY),
                new Vector3f(Float.POSITIVE_INFINITY)));
      } else if (radius > 0) {
        Vector3f centre =
            toView.transformPosition(punctual.position().sub(frame.eye(), new Vector3f()));
        boundsOf(punctual, centre, radius, projection, view.lens()).ifPresent(seen::add);
      }
    }
    return seen;
  }

  /** The start and the two scales of logarithmic slices over the depths that the lights reach. */
  private static Vector3f depthSlicing(List<LightBounds> seen) {
    float start =
        (float)
            seen.stream()
                .mapToDouble(bounds -> bounds.min().z())
                .filter(Double::isFinite)
                .min()
                .orElse(0);
    float end =
        (float)
            seen.stream()
                .mapToDouble(bounds -> bounds.max().z())
                .filter(Double::isFinite)
                .max()
                .orElse(1);
    return new Vector3f(
        start,
        SLICE_GROWTH / Math.max(end - start, 1e-6f),
        SLICES / (float) Math.log1p(SLICE_GROWTH));
  }

  /** For each slice of each axis, so many words with a bit for each light that reaches it. */
  private static int[] masks(List<LightBounds> seen, Vector3fc depthSlicing, int words) {
    int[] masks = new int[3 * SLICES * words];
    for (int light = 0; light < seen.size(); light++) {
      Vector3i first = slicesAt(seen.get(light).min(), depthSlicing);
      Vector3i last = slicesAt(seen.get(light).max(), depthSlicing);
      for (int axis = 0; axis < 3; axis++) {
        for (int slice = first.get(axis); slice <= last.get(axis); slice++) {
          masks[(axis * SLICES + slice) * words + light / Integer.SIZE] |=
              1 << (light % Integer.SIZE);
        }
      }
    }
    return masks;
  }

  /** Must match {@code slicesOf} in clustered-lighting.glsl. */
  private static Vector3i slicesAt(Vector3fc point, Vector3fc depthSlicing) {
    double slice =
        Math.log1p(Math.max(point.z() - depthSlicing.x(), 0) * depthSlicing.y()) * depthSlicing.z();
    return new Vector3i((int) (point.x() * SLICES), (int) (point.y() * SLICES), (int) slice)
        .max(new Vector3i(0))
        .min(new Vector3i(SLICES - 1));
  }

  /** {@code centre} is in view space. */
  private static Optional<LightBounds> boundsOf(
      Lighting.PunctualLight punctual,
      Vector3f centre,
      float radius,
      Matrix4fc projection,
      Lens lens) {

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
}
