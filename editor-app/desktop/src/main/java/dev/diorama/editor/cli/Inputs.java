package dev.diorama.editor.cli;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.project.Opener;
import dev.diorama.editor.project.Outcome;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** How every command reads its input files, and reports on them. */
final class Inputs {
  @Option(
      names = "--allow-read",
      paramLabel = "DIR",
      description = "Lets a model read images and buffers under this folder too.")
  private List<Path> allowed = List.of();

  @Spec(Spec.Target.MIXEE)
  @SuppressWarnings("NullAway.Init")
  private CommandSpec command;

  /** The folders that {@code --allow-read} names. */
  List<Path> allowed() {
    return allowed;
  }

  /** Opens the files as one document, and prints the warnings. */
  Outcome<Document> open(List<Path> files) {
    ReadAccess access = new ReadAccess(allowed, Inputs::refuse, Blob::map);
    Outcome<Document> opened = Opener.open(files, access, Progress.NONE);
    opened.warnings().forEach(this::warn);
    return opened;
  }

  void warn(String warning) {
    command.commandLine().getErr().println("warning: " + warning);
  }

  private static void refuse(Path model, Path file) {
    throw new Refusal(
        "%s lies outside the folder of %s. To let it be read, add --allow-read %s"
            .formatted(file, model.getFileName(), file.getParent()));
  }
}
