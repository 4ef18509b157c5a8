package dev.diorama.editor.ui.files;

import dev.diorama.assets.FileNames;
import dev.diorama.editor.ui.common.Sheets;
import java.nio.file.Files;
import java.nio.file.Path;

/** The question before a file is replaced that the system's dialog has not asked about. */
final class Overwrite {
  private Overwrite() {}

  static void confirm(Sheets sheets, Path file, Runnable then) {
    if (Files.exists(file)) {
      sheets.ask(
          "Replace %s?".formatted(FileNames.name(file)),
          "There is a file of that name in %s.".formatted(file.getParent()),
          new Sheets.Choice("Replace", then),
          Sheets.Choice.CANCEL);
    } else {
      then.run();
    }
  }
}
