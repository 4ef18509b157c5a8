package dev.diorama.editor.ui.files;

import dev.diorama.assets.FileNames;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.export.Export;
import dev.diorama.editor.export.Flattened;
import dev.diorama.editor.ui.common.Desk;
import dev.diorama.editor.ui.common.Sheets;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks how to export, says what the file will not hold, and writes it in the background. */
final class Exporting {
  private static final String TITLE = "Export to";

  private final Desk desk;
  private final Project project;
  private final Choosers choosers;

  /** The last export of the open document, which the next may replace unasked. */
  private @Nullable ExportChoice last;

  /** The system's dialog has asked about replacing this one. */
  private @Nullable Path browsed;

  Exporting(Desk desk, Project project, Choosers choosers) {
    this.desk = desk;
    this.project = project;
    this.choosers = choosers;
    desk.editor().onOpen(_ -> last = null);
  }

  void ask() {
    browsed = null;
    ExportForm form =
        new ExportForm(
            last == null ? proposal() : last, desk.editor().selection().size(), this::browse);
    desk.sheets()
        .show(
            "Export",
            form.node(),
            new Sheets.Choice("Export", () -> confirm(form.choice())),
            Sheets.Choice.CANCEL);
  }

  private ExportChoice proposal() {
    String stem = project.origin().name();
    return ExportChoice.recall(
        project.settings(), stem, choosers.propose(TITLE, stem).resolveSibling(".").normalize());
  }

  private Path browse(Path proposal) {
    browsed = choosers.save(TITLE, proposal).orElse(null);
    return browsed == null ? proposal : browsed;
  }

  private void confirm(ExportChoice choice) {
    if (choice.file().equals(browsed) || (last != null && choice.file().equals(last.file()))) {
      prepare(choice);
    } else {
      Overwrite.confirm(desk.sheets(), choice.file(), () -> prepare(choice));
    }
  }

  private void prepare(ExportChoice choice) {
    record Prepared(Export export, List<String> cautions) {}
    Document document = project.document();
    Selection selection = desk.editor().selection();
    project.remember(choice::remember);
    desk.jobs()
        .write(
            "Exporting " + FileNames.name(choice.file()),
            progress -> {
              Flattened scene =
                  choice.selectionOnly()
                      ? Flattened.of(document, selection)
                      : Flattened.of(document);
              Export export = new Export(scene, choice.format(), choice.instancing());
              progress.reached(0);
              return new Prepared(export, export.cautions());
            },
            prepared -> {
              if (prepared.cautions().isEmpty()) {
                write(prepared.export(), choice);
              } else {
                desk.sheets()
                    .list(
                        "Export %s all the same?".formatted(FileNames.name(choice.file())),
                        prepared.cautions(),
                        new Sheets.Choice("Export", () -> write(prepared.export(), choice)),
                        Sheets.Choice.CANCEL);
              }
            });
  }

  private void write(Export export, ExportChoice choice) {
    desk.jobs()
        .write(
            "Exporting " + FileNames.name(choice.file()),
            progress -> {
              export.write(choice.file(), progress);
              return choice;
            },
            done -> {
              last = done;
              desk.notices().tell("Exported %s.".formatted(done.file()));
            });
  }
}
