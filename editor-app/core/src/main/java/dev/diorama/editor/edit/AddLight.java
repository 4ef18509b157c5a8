package dev.diorama.editor.edit;

import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.light.Light;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Selection;
import java.util.Locale;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Adds a light that shines down on a point from this high above it, and selects it. */
public record AddLight(Light.Type type, Vector3dc target, double height) implements Edit {
  /** What it gives its target, in lux: enough to be seen by day. */
  private static final double BRIGHTNESS = 4;

  @Override
  public String label() {
    return "Add light";
  }

  @Override
  public void apply(Draft draft) {
    boolean sun = type == Light.Type.DIRECTIONAL;
    double intensity = sun ? 3 : BRIGHTNESS * height * height;
    var light =
        new Light(
            type,
            Rgba.ofSrgb(0xffe9cc),
            (float) intensity,
            (float) (3 * height),
            (float) Math.toRadians(25),
            (float) Math.toRadians(35));
    int id = draft.model().add(Kind.LIGHT, light.writtenOver(JsonObject.EMPTY));
    int node = draft.addGroup(type.name().toLowerCase(Locale.ROOT) + " light", -1);
    draft.nodes().setTranslation(node, target.add(0, height, 0, new Vector3d()));
    draft.nodes().setRotation(node, new Quaterniond().rotationX(-Math.PI / (sun ? 4 : 2)));
    draft.nodes().setRest(node, Light.attach(JsonObject.EMPTY, id));
    draft.select(Selection.of(node));
  }
}
