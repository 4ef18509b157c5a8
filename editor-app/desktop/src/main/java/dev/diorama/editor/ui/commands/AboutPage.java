package dev.diorama.editor.ui.commands;

import dev.diorama.editor.trouble.Version;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Sheets;
import dev.diorama.editor.ui.common.WindowContext;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The version, and where the manual is. Only the launcher knows that. */
public final class AboutPage {
  private AboutPage() {}

  public static Action action(WindowContext desk) {
    return Action.of(
        "Manual and version",
        () -> desk.sheets().list(Version.NAME, lines(), new Sheets.Choice("Close", () -> {})));
  }

  private static List<String> lines() {
    Stream<String> manual =
        Stream.ofNullable(System.getenv("DIORAMA_MANUAL"))
            .map(folder -> Path.of(folder).normalize())
            .map("The manual is in %s. Begin with first-scene.md."::formatted);
    return Stream.concat(manual, Stream.of("Diorama is under the MIT licence.")).toList();
  }
}
