package dev.diorama.editor.diagnostics;

import dev.diorama.assets.Refusal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;

/** Says what went wrong and what to do, alike in the window and in a terminal. */
public final class ErrorReporter {
  private final ErrorLog log;

  public ErrorReporter(Path logs) {
    log = new ErrorLog(logs);
  }

  /** Treats a failure as if it had ended this thread, which instead goes on with its work. */
  public static void report(Throwable failure) {
    Thread thread = Thread.currentThread();
    thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
  }

  /** The failure itself, without what carried it from another thread. */
  public static Throwable unwrap(Throwable failure) {
    boolean carrier =
        failure instanceof CompletionException || failure instanceof ExecutionException;
    return carrier && failure.getCause() != null ? unwrap(failure.getCause()) : failure;
  }

  /** An unexpected failure is also written to the log. Any thread may ask. */
  public String explain(Throwable failure) {
    return switch (unwrap(failure)) {
      case Refusal refusal -> refusal.getMessage();
      case OutOfMemoryError _ ->
          "There is not enough memory for that: Diorama may use %,d MB. Split the scene or use smaller textures, or allow more with -Xmx in DIORAMA_JAVA_OPTIONS."
              .formatted(Runtime.getRuntime().maxMemory() >> 20);
      case Throwable unexpected -> logged(unexpected);
    };
  }

  private String logged(Throwable failure) {
    try {
      return "Something went wrong in Diorama itself. To report it, send the log %s"
          .formatted(log.write(failure));
    } catch (IOException e) {
      System.err.print(ErrorLog.trace(failure));
      return "Something went wrong in Diorama itself (%s), and it has no log. %s"
          .formatted(failure, Refusal.cannotWrite(log.folder(), e).getMessage());
    }
  }
}
