package dev.diorama.editor.ui.inspector;

import dev.diorama.assets.light.Light;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.edit.SetLight;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** The active node's light. */
final class LightSection implements Section {
  private final Fields<Light> fields;
  private final VBox box;

  LightSection(WindowContext desk) {
    fields = new Fields<>(desk);
    TintPicker colour =
        new TintPicker(
            desk.editor(),
            "Light colour",
            chosen -> new SetLight(light -> light.withColour(chosen)));
    fields.onShow(light -> colour.show(light.colour()));
    Node type =
        fields.choice(
            "Light type",
            List.of(Light.Type.values()),
            List.of("Point", "Spot", "Directional"),
            Light::type,
            chosen -> new SetLight(light -> light.withType(chosen)));
    Node inner =
        angle("Inner cone", Light::innerCone, (light, to) -> light.withCone(to, light.outerCone()));
    Node outer =
        angle("Outer cone", Light::outerCone, (light, to) -> light.withCone(light.innerCone(), to));
    Predicate<Light> isSun = light -> light.type() == Light.Type.DIRECTIONAL;
    box =
        new VBox(
            Controls.label("Light", "section-title"),
            Controls.line("Type", type),
            Controls.line("Colour", colour.node()),
            fields.when(
                isSun,
                Controls.line(
                    "Lux", number("Light lux", "", Light::intensity, Light::withIntensity))),
            fields.when(
                isSun.negate(),
                Controls.line(
                    "Candela",
                    number("Light candela", "", Light::intensity, Light::withIntensity))),
            fields.when(
                isSun.negate(),
                Controls.line("Range", number("Light range", "", Light::range, Light::withRange))),
            fields.when(
                light -> light.type() == Light.Type.SPOT,
                Controls.line("Fades", inner, Controls.label("to", "muted"), outer)),
            fields.when(
                isSun,
                Controls.paragraph(
                    "The first directional light takes the sun's place, and casts its shadows.",
                    "muted")));
  }

  @Override
  public Node node() {
    return box;
  }

  @Override
  public boolean show(Document document, int node) {
    int id = Light.idIn(document.nodes().rest(node));
    if (id >= 0) {
      fields.show(Light.of(document.model().field(Kind.LIGHT, id)));
    }
    return id >= 0;
  }

  private Node angle(
      String name, Function<Light, Float> part, BiFunction<Light, Float, Light> with) {
    return number(
        name,
        "°",
        light -> (float) Math.toDegrees(part.apply(light)),
        (light, degrees) -> with.apply(light, (float) Math.toRadians(degrees)));
  }

  private Node number(
      String name, String unit, Function<Light, Float> part, BiFunction<Light, Float, Light> with) {
    return fields.number(
        name,
        unit,
        0.1f,
        part,
        change ->
            new SetLight(light -> with.apply(light, Fields.changed(part.apply(light), change))));
  }
}
