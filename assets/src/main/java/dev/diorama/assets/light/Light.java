package dev.diorama.assets.light;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Rgba;
import java.util.Locale;
import java.util.Objects;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * A light of {@code KHR_lights_punctual}. It shines down its node's -Z axis. glTF has no area
 * light, so that is written as a wide spot with its size in {@code extras.diorama}.
 *
 * @param intensity in lux for a directional light, else in candela along its axis
 * @param range in metres, whatever the node's scale; 0 for no limit
 * @param innerCone from a spot's axis to where it starts to fade, in radians
 * @param castsShadows it is kept in the light's {@code extras.diorama}, since glTF has no word for
 *     it
 * @param width of an area light along its node's X axis, in metres, whatever the node's scale
 * @param height likewise along Y
 */
public record Light(
    Type type,
    Rgba colour,
    float intensity,
    float range,
    float innerCone,
    float outerCone,
    boolean castsShadows,
    float width,
    float height) {
  public static final String EXTENSION = "KHR_lights_punctual";

  private static final String SHADOWS = "extras/diorama/shadows";
  private static final String WIDTH = "extras/diorama/width";
  private static final String HEIGHT = "extras/diorama/height";
  private static final float RIGHT_ANGLE = (float) (Math.PI / 2);
  private static final float MIN_CONE_ANGLE = 0.001f;
  private static final float MIN_SIDE = 0.01f;

  /** A spot with this cone gives as much light as a matt panel of the same intensity. */
  private static final float AREA_INNER_CONE = (float) Math.toRadians(45);

  private static final float AREA_OUTER_CONE = (float) Math.toRadians(85);

  /** The shape of a light's rays. */
  public enum Type {
    POINT,
    SPOT,
    DIRECTIONAL,
    AREA
  }

  /** Brings each value into the range that glTF allows. */
  public Light {
    intensity = Math.max(intensity, 0);
    range = Math.max(range, 0);
    outerCone = Math.clamp(outerCone, MIN_CONE_ANGLE, RIGHT_ANGLE);
    innerCone = Math.clamp(innerCone, 0, outerCone - MIN_CONE_ANGLE);
    width = Math.max(width, MIN_SIDE);
    height = Math.max(height, MIN_SIDE);
  }

  /** One that casts shadows. */
  public Light(
      Type type, Rgba colour, float intensity, float range, float innerCone, float outerCone) {
    this(type, colour, intensity, range, innerCone, outerCone, true, 1, 1);
  }

  public static Light of(JsonCursor light) {
    JsonCursor type = light.get("type");
    JsonCursor spot = light.get("spot");
    Float width = sideIn(light, WIDTH);
    Float height = sideIn(light, HEIGHT);
    return new Light(
        switch (type.text()) {
          case "point" -> Type.POINT;
          case "spot" -> width != null && height != null ? Type.AREA : Type.SPOT;
          case "directional" -> Type.DIRECTIONAL;
          default -> throw type.mustBe("point, spot or directional");
        },
        Rgba.opaque(light.get("color"), 1),
        light.get("intensity").number(1),
        light.get("range").number(0),
        spot.get("innerConeAngle").number(0),
        spot.get("outerConeAngle").number(RIGHT_ANGLE / 2),
        !Json.of(false).equals(light.object().at(SHADOWS)),
        Objects.requireNonNullElse(width, 1f),
        Objects.requireNonNullElse(height, 1f));
  }

  /** Null unless it is a finite number, since other programs may put anything in extras. */
  private static @Nullable Float sideIn(JsonCursor light, String path) {
    return light.object().at(path) instanceof Json.Numeral side
            && Float.isFinite((float) side.value())
        ? Float.valueOf((float) side.value())
        : null;
  }

  /** The id of a node's light, or -1. */
  public static int idIn(JsonObject node) {
    return JsonCursor.of("", node).extension(EXTENSION).get("light").natural(-1);
  }

  /** A node's JSON with this light. */
  public static JsonObject attach(JsonObject node, int id) {
    return node.update("extensions", all -> all.update(EXTENSION, own -> own.with("light", id)));
  }

  /** Its range or, if it has none, the distance at which it adds 1/1024 of white at an exposure. */
  public float reach(float exposure) {
    return range > 0 ? range : distanceAt(1f / 1024, exposure) + radius();
  }

  /** From its middle to a corner; 0 unless it is an area light. */
  public float radius() {
    return type == Type.AREA ? (float) Math.hypot(width, height) / 2 : 0;
  }

  /** The distance at which it would add a share of white at an exposure, if it had no range. */
  public float distanceAt(float share, float exposure) {
    Vector3f light = colour.rgb().mul(intensity * exposure);
    return (float) Math.sqrt(light.get(light.maxComponent()) / share / Math.PI);
  }

  public Light withType(Type other) {
    Light typed =
        new Light(
            other, colour, intensity, range, innerCone, outerCone, castsShadows, width, height);
    return other == Type.AREA ? typed.withCone(AREA_INNER_CONE, AREA_OUTER_CONE) : typed;
  }

  public Light withColour(Rgba other) {
    return new Light(
        type, other, intensity, range, innerCone, outerCone, castsShadows, width, height);
  }

  public Light withIntensity(float other) {
    return new Light(type, colour, other, range, innerCone, outerCone, castsShadows, width, height);
  }

  public Light withRange(float other) {
    return new Light(
        type, colour, intensity, other, innerCone, outerCone, castsShadows, width, height);
  }

  public Light withCone(float inner, float outer) {
    return new Light(type, colour, intensity, range, inner, outer, castsShadows, width, height);
  }

  public Light withShadows(boolean cast) {
    return new Light(type, colour, intensity, range, innerCone, outerCone, cast, width, height);
  }

  public Light withSize(float across, float up) {
    return new Light(
        type, colour, intensity, range, innerCone, outerCone, castsShadows, across, up);
  }

  /** A glTF light with these values, and its name, extras and extensions as they were. */
  public JsonObject writtenOver(JsonObject light) {
    JsonObject cone =
        light
            .object("spot")
            .with("innerConeAngle", Json.of(innerCone))
            .with("outerConeAngle", Json.of(outerCone));
    boolean area = type == Type.AREA;
    return light
        .with("type", (area ? Type.SPOT : type).name().toLowerCase(Locale.ROOT))
        .with("color", Json.array(colour.red(), colour.green(), colour.blue()))
        .with("intensity", Json.of(intensity))
        .with("range", range > 0 && type != Type.DIRECTIONAL ? Json.of(range) : null)
        .with("spot", type == Type.SPOT || area ? cone : null)
        .withAt(WIDTH, area ? Json.of(width) : null)
        .withAt(HEIGHT, area ? Json.of(height) : null)
        .withAt(SHADOWS, castsShadows ? null : Json.of(false));
  }
}
