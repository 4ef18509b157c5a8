package dev.diorama.assets.model;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import org.jspecify.annotations.Nullable;

/** A glTF camera's projection. The camera looks down its node's -Z axis. */
public sealed interface Lens {
  float near();

  /** Infinite if a perspective camera has no far plane. */
  float far();

  /** Where a glTF camera has its depth of field, which glTF itself lacks. */
  String DEPTH_OF_FIELD = "extras/diorama/depthOfField";

  /**
   * A lens whose vertical field of view is in radians.
   *
   * @param fStop of a 35 mm camera with that field of view; 0 for a pinhole, with which all is
   *     sharp
   * @param focusDistance the depth that is sharp in any case
   */
  record Perspective(float fieldOfView, float near, float far, float fStop, float focusDistance)
      implements Lens {
    private static final float USUAL_FOCUS = 5;

    /** Of the film, in metres. */
    private static final float FILM_HEIGHT = 0.024f;

    public Perspective(float fieldOfView, float near, float far) {
      this(fieldOfView, near, far, 0, USUAL_FOCUS);
    }

    /** The radius of the lens's opening, in metres. */
    public float aperture() {
      return fStop > 0 && focusDistance > 0
          ? FILM_HEIGHT / (float) Math.tan(fieldOfView / 2) / (4 * fStop)
          : 0;
    }

    public Perspective withFieldOfView(float other) {
      return new Perspective(other, near, far, fStop, focusDistance);
    }

    public Perspective withDepthOfField(float otherStop, float otherFocus) {
      return new Perspective(fieldOfView, near, far, otherStop, otherFocus);
    }

    private @Nullable JsonObject depthOfField() {
      return fStop == 0 && focusDistance == USUAL_FOCUS
          ? null
          : JsonObject.EMPTY
              .with("fStop", Json.of(fStop))
              .with("focusDistance", Json.of(focusDistance));
    }

    /** Extras are anybody's, so what is no number there is passed over. */
    private Perspective withDepthOfField(JsonObject camera) {
      JsonObject own = camera.object("extras").object("diorama").object("depthOfField");
      return withDepthOfField(
          own.get("fStop") instanceof Json.Numeral stop ? (float) stop.value() : 0,
          own.get("focusDistance") instanceof Json.Numeral focus
              ? (float) focus.value()
              : USUAL_FOCUS);
    }
  }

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
              .with("perspective", depths.with("yfov", Json.of(lens.fieldOfView())))
              .withAt(DEPTH_OF_FIELD, lens.depthOfField());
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
                  lens.get("zfar").number(Float.POSITIVE_INFINITY))
              .withDepthOfField(camera.object());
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
