package dev.diorama.editor.ui.inspector;

import dev.diorama.assets.mesh.Primitive;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.SlotLook;
import dev.diorama.editor.ui.common.Colours;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.LibraryDrag;
import dev.diorama.editor.ui.common.VirtualGrid;
import dev.diorama.editor.ui.library.TexturePreviews;
import java.util.List;
import java.util.function.UnaryOperator;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.image.ImageView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;

/**
 * A mesh's material slots, of which one is chosen. A texture or a material can be dropped on any.
 */
final class SlotList {
  private static final int ROW_HEIGHT = 34;
  private static final int ROWS_IN_SIGHT = 5;
  private static final int SWATCH_SIDE = 26;

  /** Changes the look of a slot. */
  @FunctionalInterface
  interface Dresser {
    void dress(int slot, UnaryOperator<SlotLook> change);
  }

  private final TexturePreviews previews;
  private final Dresser dresser;
  private final IntegerProperty chosen = new SimpleIntegerProperty();
  private final VirtualGrid list = new VirtualGrid(Double.POSITIVE_INFINITY, ROW_HEIGHT, Row::new);
  private Document document = Document.empty();
  private List<Primitive> primitives = List.of();
  private Look look = Look.PLAIN;

  SlotList(TexturePreviews previews, Dresser dresser) {
    this.previews = previews;
    this.dresser = dresser;
    list.setId("slots");
    list.setAccessibleText("Material slots");
    list.setOnKeyPressed(event ->
        list.step(chosen.get(), event.getCode())
            .ifPresent(next -> {
              event.consume();
              chosen.set(next);
              list.reveal(next);
            }));
    chosen.subscribe(this::refresh);
    previews.onArrival(this::refresh);
  }

  Node node() {
    return list;
  }

  ReadOnlyIntegerProperty chosen() {
    return chosen;
  }

  /** Shows an instance whose mesh has these primitives, at least one. */
  void show(Document shown, List<Primitive> slots, Look worn) {
    document = shown;
    primitives = slots;
    look = worn;
    chosen.set(Math.min(chosen.get(), slots.size() - 1));
    list.setPrefHeight(ROW_HEIGHT * Math.min(slots.size(), ROWS_IN_SIGHT));
    refresh();
  }

  Slot slot(int index) {
    return Slot.of(document.model(), primitives.get(index), look.slot(index));
  }

  private void refresh() {
    list.refresh(primitives.size());
  }

  private final class Row implements VirtualGrid.Cell {
    private final Rectangle colour = new Rectangle(SWATCH_SIDE, SWATCH_SIDE);
    private final ImageView picture = new ImageView();
    private final Label material = new Label();
    private final Label texture = Controls.label("", "facts");
    private final HBox box =
        Controls.row("slot", new StackPane(colour, picture), new VBox(material, texture));
    private int index;

    Row() {
      picture.setFitWidth(SWATCH_SIDE);
      picture.setFitHeight(SWATCH_SIDE);
      box.setOnMousePressed(_ -> {
        list.requestFocus();
        chosen.set(index);
      });
      LibraryDrag.acceptLook(box, this::take);
    }

    private void take(UnaryOperator<SlotLook> change) {
      chosen.set(index);
      dresser.dress(index, change);
    }

    @Override
    public Region node() {
      return box;
    }

    @Override
    public void show(int at) {
      index = at;
      Slot slot = slot(at);
      material.setText(slot.material());
      texture.setText(slot.texture(document.model()));
      colour.setFill(Colours.toColor(slot.colour()));
      picture.setImage(
          slot.image() < 0
              ? null
              : previews
                  .get(document, slot.image())
                  .map(TexturePreviews.Preview::picture)
                  .orElse(null));
      Controls.setState(box, "selected", at == chosen.get() && primitives.size() > 1);
    }
  }
}
