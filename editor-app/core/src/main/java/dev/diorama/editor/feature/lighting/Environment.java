package dev.diorama.editor.feature.lighting;

import dev.diorama.assets.Blob;
import dev.diorama.assets.light.Sky;
import dev.diorama.assets.material.Rgba;
import dev.diorama.editor.document.ColumnComponent;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.FieldAccess;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.RecordType;
import dev.diorama.editor.value.SimpleType;
import java.util.List;
import java.util.Objects;
import org.joml.Vector3f;

/** How a scene is lit, besides by its own lights. */
public record Environment(
    @Doc(
            value = "Where the sun stands, from +Z towards +X.",
            label = "Sun direction",
            unit = "°",
            min = -180,
            max = 180,
            step = 1,
            otherwise = "-42")
        float sunAzimuth,
    @Doc(
            value = "Its height above the horizon.",
            label = "Sun height",
            unit = "°",
            min = -15,
            max = 90,
            step = 0.25,
            otherwise = "44")
        float sunElevation,
    @Doc(value = "1 is daylight, and 0 no sun.", min = 0, max = 4, otherwise = "1")
        float sunStrength,
    @Doc(
            value = "Multiplies the sky, or the panorama that stands for it.",
            min = 0,
            max = 4,
            otherwise = "1")
        float skyStrength,
    @Doc(
            value = "Turns an imported panorama. The built-in sky turns with its sun.",
            unit = "°",
            min = -180,
            max = 180,
            step = 1,
            otherwise = "0")
        float skyTurn,
    @Doc(value = "In stops.", min = -16, max = 8, step = 0.05, otherwise = "0") float exposure,
    @Doc(
            value = "Whether to use Khronos PBR Neutral, or cut off at white.",
            label = "Tone mapping",
            otherwise = "true")
        boolean toneMapped,
    @Doc(
            value =
                "Light that comes from all sides, also indoors. A bake and a path-traced picture do without it.",
            otherwise = "[0, 0, 0]")
        Rgba ambient,
    @Doc(
            value = "How far one sees: fog hides 95% of what is this far away. 0 is no fog.",
            label = "Fog end (0: off)",
            unit = "m",
            min = 0,
            step = 1,
            otherwise = "0")
        float fogDistance,
    @Doc(value = "What distant things fade to.", otherwise = "[0.55, 0.62, 0.7]") Rgba fogColour,
    @Doc(
            value = "The share of the light beyond white that spreads around it.",
            label = "Glow",
            min = 0,
            max = 1,
            step = 0.005,
            otherwise = "0")
        float bloom) {
  /** An imported {@code .hdr}, which lights the scene in place of the built-in sky. */
  public record SkyImage(String name, Blob bytes) {}

  public static final ColumnComponent<Environment> COMPONENT =
      ColumnComponent.setting("environment", () -> RecordType.of(Environment.class));

  public static final ColumnComponent<SkyImage> PANORAMA =
      ColumnComponent.setting("panorama", () -> RecordType.of(SkyImage.class));

  public static Environment of(Document document) {
    return Objects.requireNonNullElseGet(
        COMPONENT.get(document, 0), () -> RecordType.of(Environment.class).defaults());
  }

  /** The built-in sky, whose sun stands over +X until it is turned by {@link #sunTurn}. */
  public Sky sky() {
    return new Sky((float) Math.toRadians(sunElevation));
  }

  /** About +Y, in radians. */
  public float sunTurn() {
    return (float) Math.toRadians(sunAzimuth - 90);
  }

  public Vector3f toSun() {
    return sky().toSun().rotateY(sunTurn());
  }

  /** Of exponential fog, by the metre. */
  public float fogDensity() {
    return fogDistance > 0 ? 3 / fogDistance : 0;
  }

  /** In lux. */
  public Vector3f sunlight() {
    return sky().sunlight().mul(sunStrength);
  }

  public static <T> Field<T> field(String name) {
    return Field.named("environment." + name, fields());
  }

  static List<Field<?>> fields() {
    return Field.ofRecord(
            "environment.",
            EntityType.SETTINGS,
            Environment.class,
            FieldAccess.of(COMPONENT, RecordType.of(Environment.class)::defaults))
        .stream()
        .<Field<?>>map(Environment::withoutOpacity)
        .toList();
  }

  /** The colours of ambient light and fog have no alpha. */
  @SuppressWarnings("unchecked")
  private static Field<?> withoutOpacity(Field<?> field) {
    return field.type().equals(SimpleType.COLOUR)
        ? new Field<>(
            field.name(),
            field.label(),
            field.description(),
            field.entity(),
            SimpleType.OPAQUE_COLOUR,
            (FieldAccess<Rgba>) field.access())
        : field;
  }
}
