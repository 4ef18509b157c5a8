package dev.diorama.editor.feature.lighting;

import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.light.Light;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.spatial.EulerAngles;
import dev.diorama.editor.value.ChoiceType;
import dev.diorama.editor.value.Doc;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;

@Doc(
    "Adds a light that shines down, bright enough to be seen by day, and selects it. Answers with its key as `node`.")
public record AddLight(
    @Doc(otherwise = "\"point\"") Light.Type type,
    String name,
    @Doc(unit = "m", otherwise = "[0, 3, 0]") Vector3dc position,
    @Doc(
            value = "To what it is to light. Its intensity, range and size start from this.",
            unit = "m",
            min = 1e-6,
            otherwise = "3")
        double distance)
    implements Edit {
  /** What it gives its target, in lux. */
  private static final double BRIGHTNESS = 4;

  @Override
  public void apply(Draft draft) {
    int node = draft.addNode(name, title(type), position);
    draft.nodes().setRotation(node, rotation(type));
    int light = draft.model().add(Kind.LIGHT, light(type, distance).writtenOver(JsonObject.EMPTY));
    draft.nodes().setRest(node, Light.attach(JsonObject.EMPTY, light));
  }

  /** Such as "spot light". */
  public static String title(Light.Type type) {
    return ChoiceType.word(type) + " light";
  }

  /** That of a new light's node. */
  public static Quaterniond rotation(Light.Type type) {
    return EulerAngles.toRotation(new Vector3d(type == Light.Type.DIRECTIONAL ? -45 : -90, 0, 0));
  }

  /** A new light, for something at this distance. */
  public static Light light(Light.Type type, double distance) {
    return new Light(
            Light.Type.SPOT,
            Rgba.ofSrgb(0xffe9cc),
            (float) (type == Light.Type.DIRECTIONAL ? 3 : BRIGHTNESS * distance * distance),
            (float) (3 * distance),
            (float) Math.toRadians(25),
            (float) Math.toRadians(35))
        .withType(type)
        .withSize((float) (distance / 2), (float) (distance / 2));
  }
}
