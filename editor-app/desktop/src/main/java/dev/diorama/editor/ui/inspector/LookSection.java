package dev.diorama.editor.ui.inspector;

import dev.diorama.assets.column.IntList;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.UvTransform;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.SlotLook;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.edit.SetLook;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.LibraryDrag;
import dev.diorama.editor.ui.common.NumberField;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.library.LibraryPanel;
import dev.diorama.editor.ui.library.TexturePreviews;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Texture, tint, tiling and offset by material slot. They change these instances, and no other. */
final class LookSection implements Section {
  /** How many nodes of a group are looked through for an instance to show. */
  private static final int SEARCH_LIMIT = 200;

  private record Uv(NumberField field, Function<UvTransform, Float> value) {}

  private final WindowContext desk;
  private final SlotList slots;
  private final Label scope = Controls.label("", "muted");
  private final StringProperty textureName = new SimpleStringProperty();
  private final BooleanProperty hasImage = new SimpleBooleanProperty();
  private final BooleanProperty hasTint = new SimpleBooleanProperty();
  private final TintPicker tint;
  private final MaterialEditor material;
  private final Mixed mixed = new Mixed();
  private final List<Uv> numbers = new ArrayList<>();
  private final VBox box;
  private int instance;

  LookSection(WindowContext desk, TexturePreviews previews, LibraryPanel library) {
    this.desk = desk;
    tint = new TintPicker(desk.editor(), "Tint", true, this::tinted);
    slots = new SlotList(previews, (_, change) -> desk.editor().apply(dress("Texture", change)));
    material = new MaterialEditor(desk, library);
    slots.chosen().subscribe((_, _) -> showSlot());
    Button texture =
        Controls.well(Action.of(textureName, () -> library.chooseTexture(this::setImage)));
    texture.setId("texture");
    LibraryDrag.acceptTexture(texture, this::setImage);
    box =
        new VBox(
            Controls.row(
                "line", Controls.label("Own look", "section-title"), Controls.spacer(), scope),
            slots.node(),
            Controls.line(
                "Texture",
                texture,
                reset("Back to the material's texture", hasImage, () -> setImage(-1))),
            Controls.line(
                "Tint",
                tint.node(),
                reset("No tint", hasTint, () -> desk.editor().apply(tinted(Rgba.WHITE)))),
            Controls.line(
                "Tiling",
                number(
                    "Tiling",
                    "U",
                    UvTransform::scaleU,
                    (look, u) -> look.withTiling(u, look.uv().scaleV())),
                number(
                    "Tiling",
                    "V",
                    UvTransform::scaleV,
                    (look, v) -> look.withTiling(look.uv().scaleU(), v))),
            Controls.line(
                "Offset",
                number(
                    "Offset",
                    "U",
                    UvTransform::offsetU,
                    (look, u) -> look.withOffset(u, look.uv().offsetV())),
                number(
                    "Offset",
                    "V",
                    UvTransform::offsetV,
                    (look, v) -> look.withOffset(look.uv().offsetU(), v))),
            material.node());
  }

  private static Button reset(String title, BooleanProperty when, Runnable command) {
    return Action.of(title, command).withIcon(Feather.ROTATE_CCW).when(when).iconButton();
  }

  private Node number(
      String name,
      String letter,
      Function<UvTransform, Float> value,
      BiFunction<SlotLook, Float, SlotLook> with) {
    NumberField field =
        new NumberField(
            desk,
            name,
            letter,
            0.01f,
            change ->
                dress(
                    name,
                    look -> with.apply(look, Fields.changed(value.apply(look.uv()), change))));
    numbers.add(new Uv(field, value));
    return field.node();
  }

  private Edit dress(String label, UnaryOperator<SlotLook> change) {
    return new SetLook(label, desk.editor().bench().dressed(), slots.chosen().get(), change);
  }

  private Edit tinted(Rgba colour) {
    return dress("Tint", look -> look.withTint(colour));
  }

  private void setImage(int image) {
    desk.editor().apply(dress("Texture", look -> look.withImage(image)));
  }

  @Override
  public Node node() {
    return box;
  }

  @Override
  public boolean show(Document document, int node) {
    instance = firstInstance(document, node);
    List<Primitive> primitives =
        document.model().mesh(instance < 0 ? -1 : document.nodes().mesh(instance));
    if (primitives.isEmpty()) {
      return false;
    }
    long triangles = primitives.stream().mapToLong(slot -> slot.shape().triangleCount()).sum();
    scope.setText(
        instance == node ? Formatting.count(triangles, "triangle") : "of everything inside");
    slots.show(document, primitives, document.look(instance));
    showSlot();
    return true;
  }

  private void showSlot() {
    Slot slot = slots.slot(slots.chosen().get());
    textureName.set(slot.image() < 0 ? "Choose…" : slot.texture(desk.editor().document().model()));
    hasImage.set(slot.look().image() >= 0);
    hasTint.set(!slot.look().tint().equals(Rgba.WHITE));
    tint.show(slot.look().tint());
    numbers.forEach(number -> number.field().show(number.value().apply(slot.look().uv())));
    Document document = desk.editor().document();
    int index = slots.chosen().get();
    material.show(document, instance, index, slot.materialId());
    mixed.check(desk.editor().selection(), node -> values(document, node, index), this::showMixed);
  }

  /** The four numbers, then the image and the tint. */
  private List<?> values(Document document, int node, int index) {
    SlotLook look = document.look(node).slot(index);
    return document.nodes().mesh(node) < 0
        ? List.of()
        : Stream.concat(
                numbers.stream().map(number -> number.value().apply(look.uv())),
                Stream.of(look.image(), look.tint()))
            .toList();
  }

  private void showMixed(BitSet differing) {
    for (int i = 0; i < numbers.size(); i++) {
      numbers.get(i).field().setMixed(differing.get(i));
    }
    if (differing.get(numbers.size())) {
      textureName.set("mixed");
      hasImage.set(true);
    }
    tint.setMixed(differing.get(numbers.size() + 1));
    hasTint.set(hasTint.get() || differing.get(numbers.size() + 1));
  }

  /** The node itself if it has a mesh; else the nearest below it that has, or -1. */
  private static int firstInstance(Document document, int node) {
    IntList seen = new IntList();
    seen.add(node);
    for (int at = 0; at < seen.size(); at++) {
      if (document.nodes().mesh(seen.get(at)) >= 0) {
        return seen.get(at);
      }
      document.nodes().children(seen.get(at)).stream()
          .filter(document::isLive)
          .limit(SEARCH_LIMIT - seen.size())
          .forEach(seen::add);
    }
    return -1;
  }
}
