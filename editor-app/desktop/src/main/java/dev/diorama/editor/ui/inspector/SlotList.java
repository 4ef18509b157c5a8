package dev.diorama.editor.ui.inspector;

import dev.diorama.assets.mesh.Primitive;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.feature.material.LookFields;
import dev.diorama.editor.ui.common.Colours;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.LibraryDrag;
import dev.diorama.editor.ui.common.VirtualGrid;
import dev.diorama.editor.ui.library.TextureThumbnails;
import java.util.List;
import java.util.function.Function;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.effect.BlendMode;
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

  private final TextureThumbnails thumbnails;
  private final Editor editor;
  private final IntegerProperty chosen = new SimpleIntegerProperty();
  private final VirtualGrid list =
      new VirtualGrid(Double.POSITIVE_INFINITY, ROW_HEIGHT, SlotRow::new);
  private Document document = Document.empty();
  private List<Primitive> primitives = List.of();
  private Look look = Look.PLAIN;

  SlotList(Editor editor, TextureThumbnails thumbnails) {
    this.thumbnails = thumbnails;
    this.editor = editor;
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
    thumbnails.onArrival(this::refresh);
  }

  Node node() {
    return list;
  }

  ReadOnlyIntegerProperty chosen() {
    return chosen;
  }

  /** Shows an instance whose mesh has these primitives, at least one. */
  void show(Document shown, List<Primitive> slots, Look own) {
    document = shown;
    primitives = slots;
    look = own;
    chosen.set(Math.min(chosen.get(), slots.size() - 1));
    list.setPrefHeight(ROW_HEIGHT * Math.min(slots.size(), ROWS_IN_SIGHT));
    refresh();
  }

  SlotSummary slot(int index) {
    return SlotSummary.of(document.model(), primitives.get(index), look.slot(index));
  }

  private void refresh() {
    list.refresh(primitives.size());
  }

  private final class SlotRow implements VirtualGrid.Cell {
    private final Rectangle colour = new Rectangle(SWATCH_SIDE, SWATCH_SIDE);
    private final ImageView picture = new ImageView();
    private final Label material = new Label();
    private final Label texture = Controls.label("", "facts");
    private final HBox box =
        Controls.row("slot", new StackPane(colour, picture), new VBox(material, texture));
    private int index;

    SlotRow() {
      picture.setBlendMode(BlendMode.MULTIPLY);
      picture.setFitWidth(SWATCH_SIDE);
      picture.setFitHeight(SWATCH_SIDE);
      box.setOnMousePressed(_ -> {
        list.requestFocus();
        chosen.set(index);
      });
      LibraryDrag.acceptLook(box, this::onDrop);
    }

    private void onDrop(Function<LookFields, Field<Integer>> field, int id) {
      chosen.set(index);
      editor.apply(field.apply(new LookFields(index)).set(editor.targets(), id));
    }

    @Override
    public Region node() {
      return box;
    }

    @Override
    public void show(int at) {
      index = at;
      SlotSummary slot = slot(at);
      material.setText(slot.material());
      texture.setText(slot.texture(document.model()));
      colour.setFill(Colours.toColor(slot.colour()));
      picture.setImage(
          slot.image() < 0
              ? null
              : thumbnails
                  .get(document, slot.image())
                  .map(TextureThumbnails.Thumbnail::picture)
                  .orElse(null));
      Controls.setPseudoClass(box, "selected", at == chosen.get() && primitives.size() > 1);
    }
  }
}
