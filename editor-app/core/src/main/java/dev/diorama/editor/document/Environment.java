package dev.diorama.editor.document;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;

/**
 * How a scene is lit, besides by its own lights. It is saved with the project, and no export holds
 * it. Angles are in degrees.
 *
 * @param sunAzimuth from +Z towards +X
 * @param sunStrength 1 is daylight, and 0 no sun
 * @param skyStrength multiplies the sky, or the panorama that stands for it
 * @param skyTurn of an imported panorama; the built-in sky turns with its sun
 * @param exposure in stops
 * @param toneMapped whether to use Khronos PBR Neutral, or cut off at white
 */
public record Environment(
    float sunAzimuth,
    float sunElevation,
    float sunStrength,
    float skyStrength,
    float skyTurn,
    float exposure,
    boolean toneMapped) {
  /** Its name in {@link Document#preferences}. */
  public static final String PREFERENCE = "environment";

  public static final Environment DEFAULT = of(JsonObject.EMPTY);

  /** A number that the user can set, and its range. */
  public enum Dial {
    SUN_AZIMUTH("sunAzimuth", -180, 180, -42),
    SUN_ELEVATION("sunElevation", -15, 90, 44),
    SUN_STRENGTH("sunStrength", 0, 4, 1),
    SKY_STRENGTH("skyStrength", 0, 4, 1),
    SKY_TURN("skyTurn", -180, 180, 0),
    EXPOSURE("exposure", -16, 8, 0);

    private final String key;
    private final float min;
    private final float max;
    private final float usual;

    Dial(String key, float min, float max, float usual) {
      this.key = key;
      this.min = min;
      this.max = max;
      this.usual = usual;
    }

    public float min() {
      return min;
    }

    public float max() {
      return max;
    }

    public float in(JsonObject settings) {
      return settings.get(key) instanceof Json.Numeral number
          ? (float) Math.clamp(number.value(), min, max)
          : usual;
    }

    public JsonObject set(JsonObject settings, float value) {
      return settings.with(key, value == usual ? null : Json.of(Math.clamp(value, min, max)));
    }
  }

  public static JsonObject settings(Document document) {
    return document.preferences().object(PREFERENCE);
  }

  public static Environment of(JsonObject settings) {
    return new Environment(
        Dial.SUN_AZIMUTH.in(settings),
        Dial.SUN_ELEVATION.in(settings),
        Dial.SUN_STRENGTH.in(settings),
        Dial.SKY_STRENGTH.in(settings),
        Dial.SKY_TURN.in(settings),
        Dial.EXPOSURE.in(settings),
        !settings.text("toneMapping").equals("none"));
  }

  public static JsonObject withToneMapping(JsonObject settings, boolean on) {
    return settings.with("toneMapping", on ? null : Json.of("none"));
  }
}
