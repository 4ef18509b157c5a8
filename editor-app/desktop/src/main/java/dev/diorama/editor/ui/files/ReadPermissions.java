package dev.diorama.editor.ui.files;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.editor.ui.common.Sheets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;

/** Asks, from a worker, whether a model may read outside its folder: once for each folder. */
final class ReadPermissions {
  private final Sheets sheets;
  private final Map<Path, Boolean> answers = new HashMap<>();

  private ReadPermissions(Sheets sheets) {
    this.sheets = sheets;
  }

  /** For one piece of work. What the user allows lasts no longer. */
  static ReadAccess asking(Sheets sheets, List<Path> allowed) {
    return new ReadAccess(allowed, new ReadPermissions(sheets)::permit, ReadAccess.STRICT.loader());
  }

  private synchronized void permit(Path model, Path file) {
    Path folder = Objects.requireNonNullElse(file.getParent(), file);
    if (!answers.computeIfAbsent(folder, _ -> ask(model, file))) {
      ReadAccess.STRICT.permit().accept(model, file);
    }
  }

  private boolean ask(Path model, Path file) {
    CompletableFuture<Boolean> answer = new CompletableFuture<>();
    Platform.runLater(() ->
        sheets.ask(
            "Let %s read outside its folder?".formatted(FileNames.name(model)),
            "It names %s.\n\nWhat it reads from that folder becomes part of your scene, and of what you export."
                .formatted(file),
            Sheets.Choice.risky("Allow this folder", () -> answer.complete(true)),
            new Sheets.Choice("Don't allow", () -> answer.complete(false))));
    return answer.join();
  }
}
