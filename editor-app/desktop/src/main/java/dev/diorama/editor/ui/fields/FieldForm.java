package dev.diorama.editor.ui.fields;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.feature.FeatureRegistry;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.library.LibraryPanel;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** A generated row for each of some fields, all of one node, one material or the project. */
public final class FieldForm {
  private final WindowContext context;
  private final LibraryPanel library;
  private final Map<String, FieldRow<?>> rows = new LinkedHashMap<>();
  private final MixedValues mixed = new MixedValues();
  private final VBox box = Controls.styled(new VBox(), "lines");

  /**
   * {@code names} are those of fields. One that ends in a dot stands for all that begin with it.
   */
  public FieldForm(WindowContext context, LibraryPanel library, String... names) {
    this.context = context;
    this.library = library;
    for (String name : names) {
      if (name.endsWith(".")) {
        FeatureRegistry.fields().stream()
            .filter(field -> field.name().startsWith(name))
            .forEach(this::add);
      } else {
        add(FeatureRegistry.field(name));
      }
    }
  }

  private void add(Field<?> field) {
    FieldRow<?> row = new FieldRow<>(context, library, field);
    rows.put(field.name(), row);
    box.getChildren().add(row.node());
  }

  /** One of its rows, to adapt. The caller knows the field's type. */
  @SuppressWarnings("unchecked")
  public <T> FieldRow<T> row(String name) {
    return (FieldRow<T>) Objects.requireNonNull(rows.get(name), name);
  }

  public Node node() {
    return box;
  }

  /** Shows a row of the document, and says whether any of the fields applies to it. */
  public boolean show(Document document, int row) {
    List<FieldBinding<?>> shown =
        rows.values().stream()
            .filter(each -> each.read(document, row))
            .<FieldBinding<?>>map(FieldRow::binding)
            .toList();
    boolean ofNodes = !shown.isEmpty() && shown.getFirst().field().entity().equals(EntityType.NODE);
    mixed.show(
        shown,
        document,
        row,
        ofNodes ? context.editor().selection() : Selection.EMPTY,
        document.equals(context.editor().history().committed()));
    return !shown.isEmpty();
  }
}
