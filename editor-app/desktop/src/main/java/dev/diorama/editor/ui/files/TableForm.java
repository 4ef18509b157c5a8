package dev.diorama.editor.ui.files;

import dev.diorama.assets.Blob;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.document.Task;
import dev.diorama.editor.feature.table.AddTable;
import dev.diorama.editor.feature.table.MapColumns;
import dev.diorama.editor.feature.table.Spreadsheet;
import dev.diorama.editor.feature.table.TableColumns;
import dev.diorama.editor.feature.table.TableRecipe;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.Sheets;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.value.Spelling;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** A preview of a spreadsheet, in which the user says which column is which. */
public final class TableForm {
  private static final int PREVIEW_ROWS = 100;
  private static final String NONE = "(none)";

  private final WindowContext context;
  private final Spreadsheet sheet;
  private final Map<String, ComboBox<String>> roles = new LinkedHashMap<>();
  private final ComboBox<Integer> model;

  private TableForm(
      WindowContext context, Spreadsheet sheet, TableColumns columns, int usualModel) {
    this.context = context;
    this.sheet = sheet;
    List<String> headings =
        Stream.concat(Stream.of(NONE), sheet.headings().stream().filter(name -> !name.isEmpty()))
            .toList();
    for (String role : TableColumns.ROLES) {
      ComboBox<String> box = Controls.comboBox(role, headings, Formatting::oneLine);
      box.setId("column-" + role);
      int column = sheet.column(columns.heading(role));
      box.setValue(column < 0 ? NONE : sheet.headings().get(column));
      roles.put(role, box);
    }
    Library library = context.editor().document().library();
    model =
        Controls.comboBox(
            "Fallback",
            Stream.concat(Stream.of(-1), library.models().stream().map(LibraryModel::root))
                .toList(),
            root -> library.model(root).map(LibraryModel::name).orElse(NONE));
    model.setValue(usualModel);
  }

  static void add(WindowContext context, Path file) {
    context
        .jobs()
        .read(
            "Reading " + FileNames.name(file),
            _ -> {
              Blob content = Blob.read(file);
              return Refusal.withContext(
                  file, () -> Spreadsheet.read(content, TableColumns.BY_NAME));
            },
            sheet ->
                new TableForm(context, sheet, TableColumns.BY_NAME, -1)
                    .ask(
                        FileNames.name(file),
                        "Add",
                        (columns, model) -> add(context, new AddTable(file, "", columns, model))));
  }

  /** It is no job, since the form must hear of a refusal. The file has only just been read. */
  private static void add(WindowContext context, AddTable task) {
    Editor editor = context.editor();
    Task.Context now =
        new Task.Context(
            editor.document(),
            ReadAccess.STRICT,
            _ -> false,
            Progress.NONE,
            context.notices()::warn,
            _ -> {});
    editor.history().apply(new Task.Done(task, task.prepare(now)));
    context
        .notices()
        .tell("Added %s. It follows the file from now on.".formatted(FileNames.name(task.path())));
  }

  /** For a table of the scene. */
  public static void edit(WindowContext context, int node) {
    Document document = context.editor().document();
    TableRecipe table = Objects.requireNonNull(TableRecipe.COMPONENT.get(document, node));
    new TableForm(
            context,
            Spreadsheet.read(table.content(), table.columns()),
            table.columns(),
            table.model())
        .ask(
            NodeNames.of(document, node),
            "Apply",
            (columns, model) -> context.editor().apply(new MapColumns(node, columns, model)));
  }

  private void ask(String name, String verb, ObjIntConsumer<TableColumns> then) {
    GridPane grid = new GridPane(12, 6);
    List<Node> lines = new ArrayList<>();
    roles.forEach((role, box) -> lines.add(Controls.line(Spelling.capitalised(role), box)));
    // It belongs beside the model, and leaves X, Y and Z in one row.
    lines.add(TableColumns.ROLES.indexOf("model") + 1, Controls.line("Fallback", model));
    for (int at = 0; at < lines.size(); at++) {
      grid.add(lines.get(at), at % 3, at / 3);
      GridPane.setHgrow(lines.get(at), Priority.ALWAYS);
    }
    VBox form =
        Controls.form(
            preview(),
            grid,
            Controls.paragraph(
                "The other columns become properties. A row is known by its id, so a new version of the file keeps what you have changed by hand. The fallback is the model for rows that name none.",
                "muted"));

    context
        .sheets()
        .showForm(
            "%s: %s".formatted(name, Formatting.count(sheet.rows().size(), "row")),
            form,
            new Sheets.Choice(verb, () -> then.accept(columns(), model.getValue())),
            Sheets.Choice.CANCEL);
  }

  /** An optional column that the file lacks is taken as soon as a new version has it. */
  private TableColumns columns() {
    TableColumns columns = TableColumns.BY_NAME;
    for (var role : roles.entrySet()) {
      String heading = role.getValue().getValue();
      boolean isAwaited =
          sheet.column(role.getKey()) < 0 && !TableColumns.REQUIRED.contains(role.getKey());
      columns =
          columns.with(
              role.getKey(), !heading.equals(NONE) ? heading : isAwaited ? role.getKey() : "");
    }
    return columns;
  }

  private Node preview() {
    TableView<Spreadsheet.Row> view =
        Controls.styled(
            new TableView<>(
                FXCollections.observableList(sheet.rows().stream().limit(PREVIEW_ROWS).toList())),
            "dense",
            "striped");
    IntStream.range(0, sheet.headings().size())
        .forEach(at -> {
          TableColumn<Spreadsheet.Row, String> column = new TableColumn<>(sheet.headings().get(at));
          column.setCellValueFactory(
              row -> new SimpleStringProperty(Formatting.oneLine(row.getValue().cell(at))));
          column.setSortable(false);
          column.setReorderable(false);
          view.getColumns().add(column);
        });
    view.setPrefHeight(170);
    view.setFocusTraversable(false);
    return view;
  }
}
