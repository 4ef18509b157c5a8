package dev.diorama.editor.ui.actions;

import dev.diorama.editor.diagnostics.Version;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Sheets;
import dev.diorama.editor.ui.common.WindowContext;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/**
 * The Help menu's links to the manual, whose folder the launcher passes as a system property.
 *
 * @param open shows a file in another program
 */
public record ManualPages(WindowContext context, Consumer<Path> open) {
  public List<Action> actions() {
    return List.of(
        page(
            "Scripting guide",
            "scripting.md",
            "A script is a program in any language that prints commands, one JSON object on each line. File > Run script runs one on the open scene. To learn a command, do the thing by hand and choose Edit > Copy as commands."),
        page(
            "Command reference",
            "commands.md",
            "Every command and field that a script can use is listed with its arguments. In a terminal, diorama commands prints the same list."),
        Action.of(
            "Manual and version",
            () -> show(Version.NAME, "README.md", "Diorama is under the MIT licence.")));
  }

  private Action page(String title, String file, String summary) {
    return Action.of(title, () -> show(title, file, summary));
  }

  /** The path is shown too, since a desktop may have no program for Markdown. */
  private void show(String title, String name, String summary) {
    String folder = System.getProperty("diorama.manual");
    Path file = Path.of(folder == null ? "" : folder, name).normalize();
    List<String> lines = List.of(summary, "In the manual, see " + file);
    if (folder == null) {
      context.sheets().list(title, lines, Sheets.Choice.CLOSE);
    } else {
      Sheets.Choice openPage = new Sheets.Choice("Open the page", () -> open.accept(file));
      context.sheets().list(title, lines, openPage, Sheets.Choice.CLOSE);
    }
  }
}
