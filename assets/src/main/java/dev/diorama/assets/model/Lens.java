package dev.diorama.assets.model;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;

/** A glTF camera's projection. The camera looks down its node's -Z axis. */
public sealed interface Lens {
  float near();

  /** Infinite if a perspective camera has no far plane. */
  float far();

  /** A lens whose vertical field of view is in radians. */
  record Perspective(float fieldOfView, float near, float far) implements Lens {}

  /** A lens that sees this far to each side of its axis. */
  record Orthographic(float halfWidth, float halfHeight, float near, float far) implements Lens {}

  /** As a glTF camera, whose near plane cannot lie behind it. */
  default JsonObject json() {
    JsonObject depths =
        JsonObject.EMPTY
            .with("znear", Json.of(Math.max(near(), 0)))
            .with("zfar", Float.isFinite(far()) ? Json.of(far()) : null);
    return switch (this) {
      case Perspective lens ->
          JsonObject.EMPTY
              .with("type", "perspective")
              .with("perspective", depths.with("yfov", Json.of(lens.fieldOfView())));
      case Orthographic lens ->
          JsonObject.EMPTY
              .with("type", "orthographic")
              .with(
                  "orthographic",
                  depths
                      .with("xmag", Json.of(lens.halfWidth()))
                      .with("ymag", Json.of(lens.halfHeight())));
    };
  }

  static Lens of(JsonCursor camera) {
    JsonCursor type = camera.get("type");
    JsonCursor lens = camera.get(type.text());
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
