package dev.diorama.render.scene;

import dev.diorama.assets.model.Lens;
import dev.diorama.render.api.TextureHandle;
import dev.diorama.render.api.View;
import java.util.Map;
import org.joml.Matrix4x3f;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Screen coverage, for the texture budget: the width in pixels of each mesh's largest instance. */
final class ScreenCoverage {
  /**
   * What is off screen still counts a little, so that it is roughly right when the camera turns.
   */
  private static final float OFF_SCREEN_WEIGHT = 1f / 16;

  private final View view;
  private final Matrix4x3f toCamera;
  private final float[] pixelsByMesh;
  private final Vector3f centre = new Vector3f();

  /** Half of the picture's height is {@code base + slope * distance}. */
  private final float base;

  private final float slope;

  private ScreenCoverage(View view, int meshes) {
    this.view = view;
    toCamera = view.camera().invert(new Matrix4x3f());
    pixelsByMesh = new float[meshes];
    base = view.lens() instanceof Lens.Orthographic orthographic ? orthographic.halfHeight() : 0;
    slope =
        view.lens() instanceof Lens.Perspective lens ? (float) Math.tan(lens.fieldOfView() / 2) : 0;
  }

  /**
   * Raises each texture's entry to the width of the largest instance that uses it. It visits every
   * node.
   */
  static void measure(GpuScene scene, View view, Map<TextureHandle, Float> pixels) {
    ScreenCoverage coverage = new ScreenCoverage(view, scene.meshes().end());
    scene
        .instances()
        .visit(0, scene.instances().count(), (_, mesh, min, max) -> coverage.add(mesh, min, max));
    scene
        .meshes()
        .forEachTexture(
            (texture, mesh) -> pixels.merge(texture, coverage.pixelsByMesh[mesh], Math::max));
  }

  private void add(int mesh, Vector3fc min, Vector3fc max) {
    float radius = min.distance(max) / 2;
    toCamera.transformPosition(min.lerp(max, 0.5f, centre));
    float nearest = Math.max(centre.length() - radius, view.lens().near());
    float farthest = radius - centre.z;
    float half = base + slope * farthest;
    boolean inFrustum =
        farthest > 0
            && Math.abs(centre.y) - radius < half
            && Math.abs(centre.x) - radius < half * view.width() / view.height();
    float pixels =
        radius * view.height() / (base + slope * nearest) * (inFrustum ? 1 : OFF_SCREEN_WEIGHT);
    if (pixels > pixelsByMesh[mesh]) {
      pixelsByMesh[mesh] = pixels;
    }
  }
}
