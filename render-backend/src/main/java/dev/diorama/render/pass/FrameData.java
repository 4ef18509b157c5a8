package dev.diorama.render.pass;

import dev.diorama.assets.model.Lens;
import dev.diorama.render.api.View;
import dev.diorama.render.scene.GpuScene.SceneTables;
import dev.diorama.render.vk.ShaderStruct;
import org.joml.Matrix4d;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The per-frame uniform block.
 *
 * @param toClip from the world moved so that the eye is at the origin. Depth is reversed: 1 at the
 *     near plane and 0 at the far one, where floats are densest.
 */
record FrameData(
    SceneTables scene,
    Matrix4fc toClip,
    Matrix4fc fromClip,
    Vector3fc eye,
    Vector3fc forward,
    Vector2fc size)
    implements ShaderStruct {

  static FrameData of(SceneTables scene, View view) {
    Matrix4d rotation = new Matrix4d(view.camera()).setTranslation(0, 0, 0).invertAffine();
    Matrix4d toClip = projection(view.lens(), (double) view.width() / view.height()).mul(rotation);
    return new FrameData(
        scene,
        new Matrix4f(toClip),
        new Matrix4f(toClip.invert()),
        view.camera().getTranslation(new Vector3f()),
        view.camera().transformDirection(new Vector3f(0, 0, -1)),
        new Vector2f(view.width(), view.height()));
  }

  /** Y is flipped, since Vulkan's points down. */
  private static Matrix4d projection(Lens lens, double aspect) {
    double near = lens.near();
    double far = lens.far();
    return switch (lens) {
      case Lens.Perspective perspective -> {
        double scale = 1 / Math.tan(perspective.fieldOfView() / 2.0);
        double a = Double.isInfinite(far) ? 0 : near / (far - near);
        yield new Matrix4d()
            .m00(scale / aspect)
            .m11(-scale)
            .m22(a)
            .m32(near * (1 + a))
            .m23(-1)
            .m33(0)
            .determineProperties();
      }
      case Lens.Orthographic orthographic ->
          new Matrix4d()
              .m00(1 / (orthographic.halfHeight() * aspect))
              .m11(-1.0 / orthographic.halfHeight())
              .m22(1 / (far - near))
              .m32(far / (far - near))
              .determineProperties();
    };
  }
}
