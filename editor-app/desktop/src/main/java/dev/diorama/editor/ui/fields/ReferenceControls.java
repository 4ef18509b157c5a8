package dev.diorama.editor.ui.fields;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.LibraryDrag;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.library.LibraryPanel;
import dev.diorama.editor.value.ReferenceType;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import org.kordamp.ikonli.feather.Feather;

/**
 * The controls for fields that name library items or nodes. An item is chosen from a list or
 * dropped on it, and nodes by selecting them.
 */
public final class ReferenceControls {
  private static final int MAX_NAMED = 12;

  private ReferenceControls() {}

  static List<Node> one(FieldBinding<Integer> binding, ReferenceType type, LibraryPanel library) {
    Runnable choose =
        type.equals(ReferenceType.NODE)
            ? () ->
                askForNodes(binding, nodes -> nodes.isEmpty() ? -1 : nodes.get(nodes.size() - 1))
            : () -> library.choose(type, binding::apply);
    List<Node> controls =
        controls(
            binding,
            choose,
            -1,
            row -> row < 0 ? "" : title(binding.context().editor().document(), type, row),
            "Choose…");
    LibraryDrag.accept(controls.getFirst(), type, binding::apply);
    return controls;
  }

  static List<Node> several(FieldBinding<Ids> binding, ReferenceType type, LibraryPanel library) {
    Editor editor = binding.context().editor();
    BiFunction<Document, Integer, String> title = (document, id) -> title(document, type, id);
    if (type.equals(ReferenceType.NODE)) {
      return List.of(nodes(binding, title));
    }
    IntConsumer add =
        id -> editor.apply(binding.update(ids -> Ids.of(ids.plus(id).stream().distinct())));
    List<Node> controls =
        controls(
            binding,
            () -> library.choose(type, add),
            Ids.EMPTY,
            ids -> titles(editor.document(), ids, title),
            "Add a %s…".formatted(type.noun()));
    LibraryDrag.accept(controls.getFirst(), type, add);
    return controls;
  }

  /** For a list of nodes, each of which {@code title} names. */
  public static Node nodes(FieldBinding<Ids> binding, BiFunction<Document, Integer, String> title) {
    List<Node> controls =
        controls(
            binding,
            () -> askForNodes(binding, nodes -> nodes),
            Ids.EMPTY,
            ids -> titles(binding.context().editor().document(), ids, title),
            "Choose nodes…");
    return Controls.growing(Controls.row("line", controls.toArray(Node[]::new)));
  }

  /** Such as "3: road, barn, well". The button's tooltip has what does not fit. */
  private static String titles(
      Document document, Ids ids, BiFunction<Document, Integer, String> title) {
    String names =
        ids.stream()
            .limit(MAX_NAMED)
            .mapToObj(id -> title.apply(document, id))
            .collect(Collectors.joining(", "));
    return ids.size() <= 1
        ? names
        : String.format(
            Locale.ROOT, "%,d: %s%s", ids.size(), names, ids.size() > MAX_NAMED ? ", …" : "");
  }

  /** A button that shows the value, and one that clears it. {@code title} is empty for no value. */
  private static <T> List<Node> controls(
      FieldBinding<T> binding, Runnable choose, T none, Function<T, String> title, String prompt) {
    StringProperty text = new SimpleStringProperty("");
    BooleanProperty isSet = new SimpleBooleanProperty();
    Button button = FieldControls.named(Controls.fieldButton(Action.of(text, choose)), binding);
    binding.onShow(value -> {
      String shown = title.apply(value);
      text.set(binding.isMixed() ? "mixed" : shown.isEmpty() ? prompt : shown);
      isSet.set(binding.isMixed() || !shown.isEmpty());
      Controls.setPseudoClass(button, "empty", binding.isMixed() || shown.isEmpty());
    });
    return List.of(
        button,
        Action.of("Clear", () -> binding.apply(none))
            .withIcon(Feather.X)
            .enabledWhen(isSet)
            .iconButton());
  }

  public static String title(Document document, ReferenceType type, int row) {
    if (!document.has(EntityType.of(type.kind()), row)) {
      return "(removed)";
    }
    return Formatting.oneLine(
        switch (type.kind()) {
          case NODE ->
              document
                  .library()
                  .model(row)
                  .map(LibraryModel::name)
                  .orElseGet(() -> NodeNames.of(document, row));
          case IMAGE -> document.model().image(row).name();
          case MATERIAL -> Formatting.materialName(document.model(), row);
          default -> document.model().table(type.kind()).get(row).name();
        });
  }

  /** The user selects them, and then gets the earlier selection back. */
  private static <T> void askForNodes(FieldBinding<T> binding, Function<Ids, T> toValue) {
    WindowContext context = binding.context();
    Editor editor = context.editor();
    Selection owners = editor.selection();
    Targets targets = binding.targets();
    Runnable use =
        () -> {
          Ids chosen =
              Selection.of(editor.selection().stream().filter(node -> !owners.contains(node)))
                  .tops(editor.document().nodes());
          editor.apply(binding.field().set(targets, toValue.apply(chosen)));
          editor.select(owners.living(editor.document()));
        };
    context
        .notices()
        .offer(
            "Select the nodes for “%s”, in the viewport or in the tree."
                .formatted(binding.field().label()),
            Action.of("Use the selection", use));
    context.focusViewport().run();
  }
}
