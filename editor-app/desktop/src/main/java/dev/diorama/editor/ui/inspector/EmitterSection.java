package dev.diorama.editor.ui.inspector;

import dev.diorama.assets.animation.Emitter;
import dev.diorama.assets.animation.Emitter.Quantity;
import dev.diorama.assets.animation.EmitterPreset;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.edit.SetEmitter;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.LibraryDrag;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A particle emitter's fields. A number that is past its limit stops at the limit. */
final class EmitterSection implements Section {
  private final WindowContext desk;
  private final Fields<Emitter> fields;
  private final StringProperty textureName = new SimpleStringProperty();
  private final BooleanProperty hasImage = new SimpleBooleanProperty();
  private final VBox box;

  EmitterSection(WindowContext desk, Consumer<IntConsumer> chooseTexture) {
    this.desk = desk;
    fields = new Fields<>(desk);
    Button texture =
        Controls.well(Action.of(textureName, () -> chooseTexture.accept(this::setImage)));
    LibraryDrag.acceptTexture(texture, this::setImage);
    Action plain = Action.of("No texture", () -> setImage(-1)).withIcon(Feather.ROTATE_CCW);
    box =
        new VBox(
            Controls.row(
                "line", Controls.label("Emitter", "section-title"), Controls.spacer(), presets()),
            pair(
                "Count",
                whole("Count", 100, Emitter::count, 0, Emitter.MOST_PARTICLES),
                "Seed",
                whole("Seed", 0.2f, Emitter::seed, Integer.MIN_VALUE, Integer.MAX_VALUE)),
            Controls.line("Shape", shapes()),
            Controls.line("Radius", quantity("Radius", Quantity.RADIUS, 0.02f)),
            pair(
                "Speed",
                quantity("Speed", Quantity.SPEED, 0.02f),
                "Spread",
                quantity("Spread", Quantity.SPREAD, 0.5f)),
            pair(
                "Pull",
                quantity("Pull", Quantity.PULL, 0.02f),
                "Gravity",
                quantity("Gravity", Quantity.GRAVITY, 0.02f)),
            pair(
                "Lifetime",
                quantity("Lifetime", Quantity.LIFETIME, 0.02f),
                "Size",
                quantity("Size", Quantity.SIZE, 0.002f)),
            colour("At birth", "startColor", Emitter::startColor),
            colour("At death", "endColor", Emitter::endColor),
            Controls.line("Texture", texture, plain.when(hasImage).iconButton()));
  }

  @Override
  public Node node() {
    return box;
  }

  @Override
  public boolean show(Document document, int node) {
    Optional<Emitter> emitter =
        Emitter.of(JsonCursor.of("nodes", node, document.nodes().rest(node)));
    if (emitter.isPresent()) {
      Emitter shown = emitter.get();
      fields.show(shown);
      hasImage.set(document.model().table(Kind.IMAGE).has(shown.image()));
      textureName.set(hasImage.get() ? document.model().image(shown.image()).name() : "Choose…");
    }
    return emitter.isPresent();
  }

  private static Node pair(String left, Node first, String right, Node second) {
    return Controls.line(left, first, Controls.label(right, "caption", "second"), second);
  }

  private Node presets() {
    MenuButton menu = new MenuButton("Preset");
    for (EmitterPreset preset : EmitterPreset.values()) {
      Edit edit =
          new SetEmitter("Emitter preset", json -> preset.emitter().json().filledFrom(json));
      menu.getItems().add(Action.of(preset.title(), () -> desk.editor().apply(edit)).menuItem());
    }
    return menu;
  }

  private Node shapes() {
    List<Emitter.Shape> all = List.of(Emitter.Shape.values());
    return fields.choice(
        "Shape",
        all,
        all.stream().map(Emitter.Shape::word).toList(),
        Emitter::shape,
        shape -> new SetEmitter("Shape", json -> json.with("shape", shape.word())));
  }

  private Node whole(
      String name, float perPixel, Function<Emitter, Integer> value, int least, int most) {
    String member = name.toLowerCase(Locale.ROOT);
    return number(
        name,
        perPixel,
        emitter -> (float) value.apply(emitter),
        (json, to) -> json.with(member, Math.clamp(Math.round(to), least, most)));
  }

  private Node quantity(String name, Quantity quantity, float perPixel) {
    return number(
        name,
        perPixel,
        emitter -> quantity.in(JsonCursor.of("", emitter.json())),
        (json, to) -> json.with(quantity.word(), Json.of(quantity.clamp(to))));
  }

  private Node colour(String name, String member, Function<Emitter, Rgba> value) {
    BiFunction<JsonObject, UnaryOperator<Rgba>, JsonObject> with =
        (json, change) -> json.with(member, change.apply(value.apply(read(json))).json());
    TintPicker picker =
        new TintPicker(
            desk.editor(),
            "Colour " + name,
            to ->
                new SetEmitter(
                    "Colour", json -> with.apply(json, own -> to.withAlpha(own.alpha()))));

    fields.onShow(emitter -> picker.show(value.apply(emitter)));
    Node opacity =
        number(
            "Opacity " + name,
            0.005f,
            emitter -> value.apply(emitter).alpha(),
            (json, to) -> with.apply(json, own -> own.withAlpha(Math.clamp(to, 0, 1))));
    return pair(name, Controls.styled(picker.node(), "swatch"), "Opacity", opacity);
  }

  private Node number(
      String name,
      float perPixel,
      Function<Emitter, Float> value,
      BiFunction<JsonObject, Float, JsonObject> with) {
    return Controls.styled(
        fields.number(
            name,
            "",
            perPixel,
            value,
            change ->
                new SetEmitter(
                    name,
                    json -> with.apply(json, Fields.changed(value.apply(read(json)), change)))),
        "plain");
  }

  private static Emitter read(JsonObject json) {
    return Emitter.read(JsonCursor.of("emitter", json));
  }

  private void setImage(int image) {
    desk.editor()
        .apply(
            new SetEmitter(
                "Texture", json -> json.with("image", image < 0 ? null : Json.of(image))));
  }
}
