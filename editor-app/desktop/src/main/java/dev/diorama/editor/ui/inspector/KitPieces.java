package dev.diorama.editor.ui.inspector;

import dev.diorama.editor.document.Edit;
import dev.diorama.editor.feature.rooms.KitPiece;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.LibraryDrag;
import dev.diorama.editor.ui.common.NumberField;
import dev.diorama.editor.ui.fields.FieldBinding;
import dev.diorama.editor.ui.fields.ReferenceControls;
import dev.diorama.editor.ui.library.LibraryPanel;
import dev.diorama.editor.value.ReferenceType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.joml.Vector3d;
import org.kordamp.ikonli.feather.Feather;

/**
 * The models in one role of a kit: a line for each variant, with its weight, and a menu that
 * corrects its fit.
 */
final class KitPieces {
  private final FieldBinding<List<KitPiece>> binding;
  private final LibraryPanel library;
  private final VBox box = Controls.growing(Controls.styled(new VBox(), "lines"));
  private final List<Runnable> updaters = new ArrayList<>();
  private List<KitPiece> pieces = List.of();

  KitPieces(FieldBinding<List<KitPiece>> binding, LibraryPanel library) {
    this.binding = binding;
    this.library = library;
    binding.onShow(shown -> {
      boolean fits = shown.size() == pieces.size() && !box.getChildren().isEmpty();
      pieces = shown;
      if (!fits) {
        layOut();
      }
      updaters.forEach(Runnable::run);
    });
  }

  Node node() {
    return box;
  }

  private void layOut() {
    updaters.clear();
    box.getChildren()
        .setAll(IntStream.range(0, Math.max(pieces.size(), 1)).mapToObj(this::line).toList());
  }

  private Node line(int index) {
    StringProperty name = new SimpleStringProperty("Drop a model…");
    IntConsumer put =
        model ->
            apply(all -> {
              if (index < all.size()) {
                all.set(index, new KitPiece(model));
              } else {
                all.add(new KitPiece(model));
              }
            });
    Button model =
        Controls.fieldButton(Action.of(name, () -> library.choose(ReferenceType.MODEL, put)));
    model.setId(Formatting.slug(binding.field().name()) + "-" + index);
    Controls.setPseudoClass(model, "empty", pieces.isEmpty());
    LibraryDrag.accept(model, ReferenceType.MODEL, put);
    HBox line = Controls.row("line", model);
    if (pieces.isEmpty()) {
      return line;
    }
    updaters.add(() ->
        name.set(
            ReferenceControls.title(
                binding.context().editor().document(),
                ReferenceType.MODEL,
                pieces.get(index).model())));
    if (pieces.size() > 1) {
      line.getChildren()
          .add(
              Controls.styled(
                  number(
                      index,
                      "Weight",
                      "×",
                      KitPiece::weight,
                      (piece, weight) ->
                          new KitPiece(
                              piece.model(), Math.max(weight, 0.01), piece.turn(), piece.offset())),
                  "narrow"));
    }
    HBox offset =
        Controls.row(
            "line",
            IntStream.range(0, 3)
                .mapToObj(axis ->
                    number(
                        index,
                        "Offset",
                        "XYZ".substring(axis, axis + 1),
                        piece -> piece.offset().get(axis),
                        (piece, to) ->
                            new KitPiece(
                                piece.model(),
                                piece.weight(),
                                piece.turn(),
                                new Vector3d(piece.offset()).setComponent(axis, to))))
                .toArray(Node[]::new));
    Controls.setShown(offset, !pieces.get(index).offset().equals(0, 0, 0));
    List<Action> options =
        List.of(
            Action.of(
                "Add a variant…",
                () ->
                    library.choose(
                        ReferenceType.MODEL, other -> apply(all -> all.add(new KitPiece(other))))),
            Action.of("Turn it a quarter", () -> turn(index, 1)),
            Action.of("Turn it round", () -> turn(index, 2)),
            Action.of("Shift it", () -> Controls.setShown(offset, true)),
            Action.of("Remove it", () -> apply(all -> all.remove(index))));
    line.getChildren()
        .add(
            Controls.menuButton(
                "Options",
                Feather.MORE_VERTICAL,
                () -> options.stream().map(Action::menuItem).toList()));
    return Controls.styled(new VBox(line, offset), "lines");
  }

  private Node number(
      int index,
      String title,
      String letter,
      ToDoubleFunction<KitPiece> read,
      BiFunction<KitPiece, Double, KitPiece> with) {
    NumberField field =
        new NumberField(
                binding.context(),
                "%s %s %d".formatted(title, letter, index + 1),
                0.01,
                change ->
                    edit(all ->
                        all.set(
                            index,
                            with.apply(
                                all.get(index),
                                change.applyTo(read.applyAsDouble(all.get(index)))))))
            .withLetter(letter);
    updaters.add(() -> field.show(read.applyAsDouble(pieces.get(index)), false));
    return field.node();
  }

  private void turn(int index, int quarters) {
    KitPiece piece = pieces.get(index);
    apply(all ->
        all.set(
            index,
            new KitPiece(
                piece.model(), piece.weight(), (piece.turn() + quarters) % 4, piece.offset())));
  }

  private void apply(Consumer<List<KitPiece>> change) {
    binding.context().editor().apply(edit(change));
  }

  private Edit edit(Consumer<List<KitPiece>> change) {
    return FieldBinding.updateList(binding, change);
  }
}
