package dev.diorama.editor.cli;

import dev.diorama.assets.Blob;
import dev.diorama.assets.OperatingSystem;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.editor.project.UserFolders;
import dev.diorama.editor.workspace.Frontend;
import dev.diorama.editor.workspace.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** How every command reads its input files, and reports on them. */
final class Inputs {
  /** What the help says of an input. */
  static final String DESCRIPTION = "A project, an image, or a model such as a .glb, .fbx or .obj.";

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

  /** A workspace in which these files are open as one document. */
  Workspace open(List<Path> files) {
    Workspace workspace = workspace(List.of(), Inputs::mapped);
    workspace.opening().open(files);
    return workspace;
  }

  /**
   * With nothing open. {@code loader} may map files only if the command ends before any can change.
   */
  Workspace workspace(List<Path> writable, Function<Path, Blob> loader) {
    Terminal terminal = new Terminal(command.commandLine().getErr(), allowed, writable, loader);
    return new Workspace(
        UserFolders.standard(), Frontend.batch(terminal, terminal), Workspace.Listener.NONE);
  }

  ReadAccess readAccess() {
    return new Terminal(command.commandLine().getErr(), allowed, List.of(), Inputs::mapped)
        .readAccess();
  }

  /** Windows cannot replace a file that is mapped, as an export over its own input does. */
  static Blob mapped(Path file) {
    return OperatingSystem.CURRENT == OperatingSystem.WINDOWS ? Blob.read(file) : Blob.map(file);
  }
}
