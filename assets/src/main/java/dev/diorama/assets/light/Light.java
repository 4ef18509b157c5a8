package dev.diorama.assets.light;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Rgba;
import java.util.Locale;
import org.joml.Vector3f;

/**
 * A light of {@code KHR_lights_punctual}. It shines down its node's -Z axis.
 *
 * @param intensity in lux for a directional light, else in candela
 * @param range in metres, whatever the node's scale; 0 for no limit
 * @param innerCone from a spot's axis to where it starts to fade, in radians
 * @param castsShadows it is kept in the light's {@code extras.diorama}, since glTF has no word for
 *     it
 */
public record Light(
    Type type,
    Rgba colour,
    float intensity,
    float range,
    float innerCone,
    float outerCone,
    boolean castsShadows) {
  public static final String EXTENSION = "KHR_lights_punctual";

  private static final String SHADOWS = "extras/diorama/shadows";
  private static final float RIGHT_ANGLE = (float) (Math.PI / 2);
  private static final float MIN_CONE_ANGLE = 0.001f;

  /** The shape of a light's rays. */
  public enum Type {
    POINT,
    SPOT,
    DIRECTIONAL
  }

  /** Brings each value into the range that glTF allows. */
  public Light {
    intensity = Math.max(intensity, 0);
    range = Math.max(range, 0);
    outerCone = Math.clamp(outerCone, MIN_CONE_ANGLE, RIGHT_ANGLE);
    innerCone = Math.clamp(innerCone, 0, outerCone - MIN_CONE_ANGLE);
  }

  /** One that casts shadows. */
  public Light(
      Type type, Rgba colour, float intensity, float range, float innerCone, float outerCone) {
    this(type, colour, intensity, range, innerCone, outerCone, true);
  }

  public static Light of(JsonCursor light) {
    JsonCursor type = light.get("type");
    JsonCursor spot = light.get("spot");
    return new Light(
        switch (type.text()) {
          case "point" -> Type.POINT;
          case "spot" -> Type.SPOT;
          case "directional" -> Type.DIRECTIONAL;
          default -> throw type.mustBe("point, spot or directional");
        },
        Rgba.opaque(light.get("color"), 1),
        light.get("intensity").number(1),
        light.get("range").number(0),
        spot.get("innerConeAngle").number(0),
        spot.get("outerConeAngle").number(RIGHT_ANGLE / 2),
        !Json.of(false).equals(light.object().at(SHADOWS)));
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
    return range > 0 ? range : distanceAt(1f / 1024, exposure);
  }

  /** The distance at which it would add a share of white at an exposure, if it had no range. */
  public float distanceAt(float share, float exposure) {
    Vector3f light = colour.rgb().mul(intensity * exposure);
    return (float) Math.sqrt(light.get(light.maxComponent()) / share / Math.PI);
  }

  public Light withType(Type other) {
    return new Light(other, colour, intensity, range, innerCone, outerCone, castsShadows);
  }

  public Light withColour(Rgba other) {
    return new Light(type, other, intensity, range, innerCone, outerCone, castsShadows);
  }

  public Light withIntensity(float other) {
    return new Light(type, colour, other, range, innerCone, outerCone, castsShadows);
  }

  public Light withRange(float other) {
    return new Light(type, colour, intensity, other, innerCone, outerCone, castsShadows);
  }

  public Light withCone(float inner, float outer) {
    return new Light(type, colour, intensity, range, inner, outer, castsShadows);
  }

  public Light withShadows(boolean cast) {
    return new Light(type, colour, intensity, range, innerCone, outerCone, cast);
  }

  /** A glTF light with these values, and its name, extras and extensions as they were. */
  public JsonObject writtenOver(JsonObject light) {
    JsonObject cone =
        light
            .object("spot")
            .with("innerConeAngle", Json.of(innerCone))
            .with("outerConeAngle", Json.of(outerCone));
    return light
        .with("type", type.name().toLowerCase(Locale.ROOT))
        .with("color", Json.array(colour.red(), colour.green(), colour.blue()))
        .with("intensity", Json.of(intensity))
        .with("range", range > 0 && type != Type.DIRECTIONAL ? Json.of(range) : null)
        .with("spot", type == Type.SPOT ? cone : null)
        .withAt(SHADOWS, castsShadows ? null : Json.of(false));
  }
}
