package dev.diorama.editor.ui;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.diagnostics.ErrorReporter;
import dev.diorama.editor.document.History;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Notices;
import dev.diorama.editor.workspace.Messages;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.application.Platform;

/** Shows a workspace's messages, and whatever no thread caught, as the window's notices. */
record NoticeMessages(Notices notices, ErrorReporter reporter, Supplier<History> history)
    implements Messages, Thread.UncaughtExceptionHandler {
  private static final String NOT_SAVED = "Not saved, but your work is still here. ";

  @Override
  public void tell(String sentence) {
    notices.tell(sentence);
  }

  @Override
  public void warn(String sentence) {
    notices.warn(sentence);
  }

  @Override
  public void offer(String warning, Remedy remedy) {
    notices.offer(warning, Action.of(remedy.title(), remedy.action()));
  }

  @Override
  public void fail(Throwable failure) {
    show(failure, reporter.explain(failure));
  }

  @Override
  public void failToSave(Refusal refusal, Remedy remedy) {
    notices.fail(NOT_SAVED + refusal.getMessage(), Action.of(remedy.title(), remedy.action()));
  }

  /** Call it after a save. */
  void retractFailedSave() {
    retract(NOT_SAVED);
  }

  @Override
  public void retract(String beginning) {
    notices.retract(beginning);
  }

  /** The log is written at once, in case the JavaFX thread never gets to it. */
  @Override
  public void uncaughtException(Thread thread, Throwable failure) {
    String sentence = reporter.explain(failure);
    Platform.runLater(() -> show(failure, sentence));
  }

  private void show(Throwable failure, String sentence) {
    boolean lacksMemory =
        Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
            .anyMatch(OutOfMemoryError.class::isInstance);
    if (lacksMemory && !history.get().steps().isEmpty()) {
      notices.fail(sentence, Action.of("Forget the undo steps", () -> history.get().forget()));
    } else {
      notices.fail(sentence);
    }
  }
}
