package dev.diorama.editor.ui.actions;

import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.hierarchy.Rename;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.Sheets;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** Asks for a pattern to rename the selection by, and shows what it does as it is typed. */
public final class RenameForm {
  private static final int EXAMPLES = 3;

  private final TextField pattern = field("Pattern", "*_##");
  private final TextField first = field("First number", "1");
  private final TextField find = field("Find", "");
  private final TextField replacement = field("Replace with", "");
  private final Label examples = Controls.paragraph("");
  private final List<String> names;
  private final Targets targets;

  private RenameForm(WindowContext context) {
    var editor = context.editor();
    targets = editor.targets();
    names =
        editor.selection().stream()
            .limit(EXAMPLES)
            .mapToObj(editor.document().nodes()::name)
            .toList();
    for (TextField field : List.of(pattern, first, find, replacement)) {
      field.textProperty().subscribe(_ -> showExamples());
    }
    pattern.selectAll();
    VBox form =
        Controls.form(
            Controls.line("Pattern", pattern, Controls.label("from"), first),
            Controls.line("Find", find, Controls.label("replace with"), replacement),
            Controls.paragraph(
                "* stands for the old name, and ## for a two-digit number, in the order of the tree.",
                "muted"),
            examples);
    first.setMaxWidth(70);
    context
        .sheets()
        .show(
            "Rename " + Formatting.count(editor.selection().size(), "node"),
            form,
            new Sheets.Choice("Rename", () -> editor.apply(edit())),
            Sheets.Choice.CANCEL);
  }

  public static Action action(WindowContext context) {
    return Action.of("Rename many…", () -> new RenameForm(context))
        .withKeys("Shortcut+F2")
        .enabledWhen(context.editor().hasSelection());
  }

  private static TextField field(String name, String text) {
    TextField field = Controls.growing(new TextField(text));
    field.setAccessibleText(name);
    return field;
  }

  private Rename edit() {
    int number =
        first.getText().strip().matches("\\d{1,9}") ? Integer.parseInt(first.getText().strip()) : 1;
    return new Rename(
        targets,
        pattern.getText().isEmpty() ? "*" : pattern.getText(),
        number,
        find.getText(),
        replacement.getText());
  }

  private void showExamples() {
    examples.setText(
        IntStream.range(0, names.size())
            .mapToObj(
                i -> Formatting.oneLine(names.get(i) + "  →  " + edit().result(names.get(i), i)))
            .collect(Collectors.joining("\n")));
  }
}
