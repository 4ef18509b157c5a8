package dev.diorama.editor.viewport;

import dev.diorama.assets.model.Lens;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.render.api.DepthOfField;
import dev.diorama.render.api.View;
import org.joml.Matrix4x3f;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * The camera, size and quality of a picture. Its size is in device pixels.
 *
 * @param samples 1, or 4 for MSAA
 * @param shadows whether there are shadows and ambient occlusion
 */
public record RenderSettings(
    Camera camera,
    int width,
    int height,
    ShadingMode shading,
    int samples,
    boolean shadows,
    Backdrop backdrop) {
  /** Lit, with MSAA and shadows, and with the environment as the background. */
  public RenderSettings(Camera camera, int width, int height) {
    this(camera, width, height, ShadingMode.LIT, 4, true, Backdrop.ENVIRONMENT);
  }

  public RenderSettings from(Camera other) {
    return new RenderSettings(other, width, height, shading, samples, shadows, backdrop);
  }

  View view(FloatingOrigin origin, Overlays overlays, View.Encoding encoding) {
    return new View(
        new Matrix4x3f()
            .translationRotate(origin.toScene(camera.eye()), new Quaternionf(camera.orientation())),
        new Vector3f(origin.point()),
        camera.lens(),
        width,
        height,
        samples,
        shading == ShadingMode.TRACED ? View.Mode.LIT : View.Mode.valueOf(shading.name()),
        shadows,
        backdrop.background,
        overlays.grid() ? overlays.scale() : 0,
        overlays.outline() ? Math.max(Math.round(2 * overlays.scale()), 1) : 0,
        encoding);
  }

  /** Without MSAA and shadow maps, which the path tracer does not need. */
  RenderSettings forTracing() {
    return new RenderSettings(camera, width, height, shading, 1, false, backdrop);
  }

  DepthOfField depthOfField() {
    return camera.lens() instanceof Lens.Perspective lens
        ? new DepthOfField(lens.aperture(), lens.focusDistance())
        : DepthOfField.NONE;
  }
}
