package dev.diorama.editor.feature.lighting;

import dev.diorama.assets.light.Light;
import dev.diorama.assets.model.Lens;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Feature;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.FieldAccess;
import dev.diorama.editor.value.ChoiceType;
import dev.diorama.editor.value.NumberType;
import dev.diorama.editor.value.SimpleType;
import dev.diorama.editor.value.ValueType;
import java.util.List;
import java.util.stream.Stream;

/** The fields and commands of the environment, lights and cameras. */
public final class LightingFeature {
  private static final FieldAccess<Light> LIGHT = NodeAttachment.LIGHT;
  private static final FieldAccess<Light> SPOT =
      LIGHT.where(light -> light.type() == Light.Type.SPOT);
  private static final FieldAccess<Light> AREA =
      LIGHT.where(light -> light.type() == Light.Type.AREA);
  private static final NumberType<Float> SIDE =
      NumberType.ofFloat(0.01, Double.POSITIVE_INFINITY, "m", 0.02);
  private static final FieldAccess<Lens.Perspective> PERSPECTIVE =
      NodeAttachment.CAMERA.as(Lens.Perspective.class);
  private static final NumberType<Float> CONE = NumberType.ofFloat(0, 90, "°", 0.1);

  public static final Feature FEATURE =
      new Feature(
          "Light and cameras",
          List.of(Environment.COMPONENT, Environment.PANORAMA),
          LightingFeature::fields,
          List.of(),
          List.of(AddLight.class, Aim.class, AddCamera.class, ImportEnvironment.class));

  private LightingFeature() {}

  static List<Field<?>> fields() {
    return Stream.concat(
            Environment.fields().stream(),
            Stream.of(
                field(
                    "light.type",
                    "Type",
                    "The first directional light takes the sun's place.",
                    ChoiceType.of(Light.Type.class),
                    LIGHT.part(Light::type, Light::withType)),
                field(
                    "light.colour",
                    "Colour",
                    "The light's colour.",
                    SimpleType.OPAQUE_COLOUR,
                    LIGHT.part(
                        Light::colour, (light, colour) -> light.withColour(colour.withAlpha(1)))),
                field(
                    "light.intensity",
                    "Intensity",
                    "In candela, and for a directional light in lux.",
                    NumberType.ofFloat(0, Double.POSITIVE_INFINITY, "", 0.1),
                    LIGHT.part(Light::intensity, Light::withIntensity)),
                field(
                    "light.range",
                    "Range",
                    "How far it reaches; 0 for no limit.",
                    NumberType.ofFloat(0, Double.POSITIVE_INFINITY, "m", 0.1),
                    LIGHT
                        .where(light -> light.type() != Light.Type.DIRECTIONAL)
                        .part(Light::range, Light::withRange)),
                field(
                    "light.shadows",
                    "Shadows",
                    "Whether what stands in its way casts a shadow.",
                    SimpleType.SWITCH,
                    LIGHT.part(Light::castsShadows, Light::withShadows)),
                field(
                    "light.innerAngle",
                    "Inner angle",
                    "From a spot's axis to where it starts to fade.",
                    CONE,
                    degrees(
                        SPOT.part(
                            Light::innerCone,
                            (light, to) -> light.withCone(to, light.outerCone())))),
                field(
                    "light.outerAngle",
                    "Outer angle",
                    "From a spot's axis to the edge of its cone.",
                    CONE,
                    degrees(
                        SPOT.part(
                            Light::outerCone,
                            (light, to) -> light.withCone(light.innerCone(), to)))),
                field(
                    "light.width",
                    "Width",
                    "Of an area light. A larger one is softer, and no brighter.",
                    SIDE,
                    AREA.part(Light::width, (light, to) -> light.withSize(to, light.height()))),
                field(
                    "light.height",
                    "Height",
                    "Of an area light.",
                    SIDE,
                    AREA.part(Light::height, (light, to) -> light.withSize(light.width(), to))),
                field(
                    "camera.fieldOfView",
                    "Field of view",
                    "From the bottom of the picture to the top.",
                    NumberType.ofFloat(1, 179, "°", 0.1),
                    degrees(
                        PERSPECTIVE.part(
                            Lens.Perspective::fieldOfView, Lens.Perspective::withFieldOfView))),
                field(
                    "camera.fStop",
                    "F-stop",
                    "The depth of field of path-traced pictures, as on a 35 mm camera. A lower one blurs more, and 0 keeps all sharp.",
                    NumberType.ofFloat(0, 64, "", 0.02),
                    PERSPECTIVE.part(
                        Lens.Perspective::fStop,
                        (lens, to) -> lens.withDepthOfField(to, lens.focusDistance()))),
                field(
                    "camera.focusDistance",
                    "Focus",
                    "How far ahead things are sharp, if there is an f-stop.",
                    NumberType.ofFloat(0.01, Double.POSITIVE_INFINITY, "m", 0.02),
                    PERSPECTIVE.part(
                        Lens.Perspective::focusDistance,
                        (lens, to) -> lens.withDepthOfField(lens.fStop(), to))),
                field(
                    "camera.height",
                    "Height",
                    "What an orthographic camera sees, from bottom to top.",
                    NumberType.ofFloat(0.001, Double.POSITIVE_INFINITY, "m", 0.1),
                    NodeAttachment.CAMERA
                        .as(Lens.Orthographic.class)
                        .part(lens -> 2 * lens.halfHeight(), LightingFeature::withHeight))))
        .toList();
  }

  private static <T> Field<?> field(
      String name, String label, String description, ValueType<T> type, FieldAccess<T> access) {
    return new Field<>(name, label, description, EntityType.NODE, type, access);
  }

  private static FieldAccess<Float> degrees(FieldAccess<Float> radians) {
    return radians.part(
        angle -> (float) (Math.rint(Math.toDegrees(angle) * 1e4) / 1e4),
        (_, angle) -> (float) Math.toRadians(angle));
  }

  private static Lens.Orthographic withHeight(Lens.Orthographic lens, float height) {
    float aspect = lens.halfHeight() == 0 ? 1 : lens.halfWidth() / lens.halfHeight();
    return new Lens.Orthographic(height / 2 * aspect, height / 2, lens.near(), lens.far());
  }
}
