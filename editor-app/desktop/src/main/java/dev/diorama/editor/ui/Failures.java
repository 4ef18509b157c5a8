package dev.diorama.editor.ui;

import dev.diorama.editor.trouble.ErrorReporter;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.WindowContext;
import javafx.application.Platform;

/** Brings whatever no thread caught to the window's notice bar. */
record Failures(WindowContext desk, ErrorReporter trouble)
    implements Thread.UncaughtExceptionHandler {
  @Override
  public void uncaughtException(Thread thread, Throwable failure) {
    String sentence = trouble.explain(failure);
    Platform.runLater(() -> {
      if (ErrorReporter.unwrap(failure) instanceof OutOfMemoryError
          && !desk.editor().history().labels().isEmpty()) {
        desk.notices()
            .fail(sentence, Action.of("Forget the undo steps", desk.editor().history()::forget));
      } else {
        desk.notices().fail(sentence);
      }
    });
  }
}
