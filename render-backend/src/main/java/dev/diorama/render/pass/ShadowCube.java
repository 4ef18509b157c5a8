package dev.diorama.render.pass;

import dev.diorama.assets.light.Light;
import dev.diorama.render.api.Lighting;
import dev.diorama.render.vk.ShaderStruct;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.joml.Vector4f;

/**
 * The views from which one lamp's shadow maps are drawn: the faces of a cube around it, or one face
 * for a narrow spot. See lamp-shadows.glsl.
 */
final class ShadowCube {
  static final int FACES = 6;

  /** The face that the lamp shines through. */
  private static final int FRONT = 4;

  /** In radians. A wider cone would spend one face's texels on its rim. */
  private static final float MAX_NARROW_CONE = 1;

  /** In metres. Nearer surfaces, such as the lamp's own bulb, cast no shadow. */
  private static final float NEAR = 0.05f;

  /** How far each face reaches into its neighbours, for the filter. */
  private static final int BORDER_TEXELS = 2;

  /** See lighting.glsl. */
  record LampShadow(
      long faces,
      Vector3fc x,
      Vector3fc y,
      Vector3fc z,
      Vector2fc depth,
      float texel,
      int side,
      int padding)
      implements ShaderStruct {
    static final LampShadow NONE =
        new LampShadow(0, new Vector3f(), new Vector3f(), new Vector3f(), new Vector2f(), 0, 0, 0);
  }

  private final Vector3fc position;
  private final boolean point;
  private final boolean narrow;
  private final float spread;
  private final Vector3f[] axes = {
    new Vector3f(1, 0, 0), new Vector3f(0, 1, 0), new Vector3f(0, 0, 1)
  };
  private final float far;
  private final Vector2f depth;

  ShadowCube(Lighting.PunctualLight lamp, float reach) {
    Light light = lamp.light();
    position = lamp.position();
    point = light.type() == Light.Type.POINT;
    narrow = light.type() == Light.Type.SPOT && light.outerCone() <= MAX_NARROW_CONE;
    // A little wider than the cone, for the bias.
    spread = narrow ? 1.1f * (float) Math.tan(light.outerCone()) : 1;
    if (!point) {
      axes[2].set(lamp.direction());
      axes[2]
          .cross(Math.abs(axes[2].y) < 0.9f ? axes[1] : new Vector3f(axes[0]), axes[0])
          .normalize();
      axes[2].cross(axes[0], axes[1]);
      axes[0].div(spread);
      axes[1].div(spread);
    }
    // A power of two, so that a lamp which flickers or is dimmed keeps its maps.
    far = Math.scalb(2f, Math.getExponent(reach));
    float near = Math.min(NEAR, far / 64);
    depth = new Vector2f(near * far / (far - near), -near / (far - near));
  }

  /** Whether it has one face, and not five or six. */
  boolean isNarrow() {
    return narrow;
  }

  /** The faces that the lamp shines through and that may reach into the camera's frustum. */
  int[] facesSeen(FrameData frame) {
    return IntStream.range(0, FACES)
        .filter(face -> narrow ? face == FRONT : point || face != FRONT + 1)
        .filter(face -> isSeen(face, frame))
        .toArray();
  }

  ShadowMap.Key key(int face, int side) {
    float scale = 1 - 2f * BORDER_TEXELS / side;
    Vector3f forward = forward(face);
    Matrix4f toClip =
        new Matrix4f()
            .setRow(0, new Vector4f(axes[(face / 2 + 1) % 3], 0).mul(scale))
            .setRow(1, new Vector4f(axes[(face / 2 + 2) % 3], 0).mul(scale))
            .setRow(2, new Vector4f(forward.mul(depth.y, new Vector3f()), depth.x))
            .setRow(3, new Vector4f(forward, 0));
    return new ShadowMap.Key(toClip, position, side);
  }

  /** {@code faces} is the address of its maps' addresses. */
  LampShadow entry(long faces, int side) {
    return new LampShadow(faces, axes[0], axes[1], axes[2], depth, 2 * spread / side, side, 0);
  }

  private Vector3f forward(int face) {
    return new Vector3f(axes[face / 2]).mul(face % 2 == 0 ? 1 : -1);
  }

  /** A face's pyramid is not seen if its five corners are all beyond one side of the frustum. */
  private boolean isSeen(int face, FrameData frame) {
    int beyond = ~0;
    // The side axes have been divided by the spread, so it is needed twice.
    float aside = 1.1f * spread * spread * far;
    for (int corner = 0; corner < 5; corner++) {
      Vector3f at = position.sub(frame.eye(), new Vector3f());
      if (corner < 4) {
        at.fma(far, forward(face))
            .fma(corner % 2 == 0 ? aside : -aside, axes[(face / 2 + 1) % 3])
            .fma(corner < 2 ? aside : -aside, axes[(face / 2 + 2) % 3]);
      }
      Vector4f clip = frame.toClip().transform(new Vector4f(at, 1));
      beyond &=
          (clip.x < -clip.w ? 1 : 0)
              | (clip.x > clip.w ? 2 : 0)
              | (clip.y < -clip.w ? 4 : 0)
              | (clip.y > clip.w ? 8 : 0)
              | (clip.w < 0 ? 16 : 0);
    }
    return beyond == 0;
  }
}
