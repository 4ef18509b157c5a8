package dev.diorama.assets.model;

import dev.diorama.assets.json.Field;

/** A glTF camera's projection. The camera looks down its node's -Z axis. */
public sealed interface Lens {
  float near();

  /** Infinite if a perspective camera has no far plane. */
  float far();

  /** A lens whose vertical field of view is in radians. */
  record Perspective(float fieldOfView, float near, float far) implements Lens {}

  /** A lens that sees this far to each side of its axis. */
  record Orthographic(float halfWidth, float halfHeight, float near, float far) implements Lens {}

  static Lens of(Field camera) {
    Field type = camera.get("type");
    Field lens = camera.get(type.text());
    return switch (type.text()) {
      case "perspective" ->
          new Perspective(
              lens.get("yfov").number(),
              lens.get("znear").number(),
              lens.get("zfar").number(Float.POSITIVE_INFINITY));
      case "orthographic" ->
          new Orthographic(
              lens.get("xmag").number(),
              lens.get("ymag").number(),
              lens.get("znear").number(),
              lens.get("zfar").number());
      default -> throw type.mustBe("perspective or orthographic");
    };
  }
}
