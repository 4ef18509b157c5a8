package dev.diorama.editor.cli;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.editor.project.PresetDestinations;
import dev.diorama.editor.project.RecoverableWork;
import dev.diorama.editor.workspace.Messages;
import dev.diorama.editor.workspace.Questions;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The command line as a workspace's frontend. It answers every question from the options, and
 * prints warnings on the standard error.
 *
 * @param readable the folders of {@code --allow-read}
 * @param writable those of {@code --allow-write}
 */
record Terminal(
    PrintWriter errors, List<Path> readable, List<Path> writable, Function<Path, Blob> loader)
    implements Questions, Messages {
  @Override
  public ReadAccess readAccess() {
    return new ReadAccess(readable, Terminal::refuseToRead, loader);
  }

  private static void refuseToRead(Path model, Path file) {
    throw new Refusal(
        "%s lies outside the folder of %s. To let it be read, add --allow-read %s"
            .formatted(file, model.getFileName(), file.getParent()));
  }

  @Override
  public void permitPreset(String preset, Path file, PresetDestinations destinations) {
    if (!destinations.isWithin(file, writable)) {
      Path target = PresetDestinations.target(file);
      throw new Refusal(
          "The preset %s would write %s, which you have not agreed to. To let it, add --allow-write %s"
              .formatted(preset, target, target.getParent()));
    }
  }

  @Override
  public void askToOverwrite(
      String problem, String explanation, Runnable saveCopy, Runnable overwrite) {
    throw new Refusal("%s. %s Name another file.".formatted(problem, explanation));
  }

  @Override
  public void askToSave(String name, Runnable save, Runnable discard) {
    throw neverAsked();
  }

  @Override
  public void askToReopen(String name, Runnable discardAndOpen, Runnable saveCopy) {
    throw neverAsked();
  }

  @Override
  public void askWhereToSave(Consumer<Path> then) {
    throw neverAsked();
  }

  @Override
  public void askWhereSourcesAre(Consumer<Path> then) {
    throw neverAsked();
  }

  @Override
  public void askToRecover(
      RecoverableWork work, Runnable recover, Runnable discard, Runnable later) {
    throw neverAsked();
  }

  private static IllegalStateException neverAsked() {
    return new IllegalStateException("a command opens one document, and names its files");
  }

  /** A command that went well says nothing. */
  @Override
  public void tell(String sentence) {}

  @Override
  public void warn(String sentence) {
    errors.println("warning: " + sentence);
  }

  @Override
  public void offer(String warning, Remedy remedy) {
    warn(warning);
  }

  @Override
  public void fail(Throwable failure) {
    throw failure instanceof RuntimeException unchecked
        ? unchecked
        : new CompletionException(failure);
  }

  @Override
  public void failToSave(Refusal refusal, Remedy remedy) {
    throw refusal;
  }

  @Override
  public void retract(String beginning) {}
}
