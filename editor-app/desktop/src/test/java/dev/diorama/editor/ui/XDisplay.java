package dev.diorama.editor.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.ExternalTool;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;

/** The X display that the tests run on, as a script sees it. */
final class XDisplay {
  private static final long PATIENCE_SECONDS = Long.getLong("diorama.test.patience", 90);
  private static final ExternalTool XDOTOOL = ExternalTool.onPath("xdotool");

  private XDisplay() {}

  /** Repeats a check until it holds. The limit is far past what a loaded machine needs. */
  static void eventually(Runnable check) {
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    while (true) {
      try {
        check.run();
        return;
      } catch (AssertionError e) {
        if (System.nanoTime() > end) {
          throw e;
        }
        java.util.concurrent.locks.LockSupport.parkNanos(30_000_000);
      }
    }
  }

  static void xdotool(Object... arguments) {
    XDOTOOL.run(arguments);
  }

  private static Optional<String> find(String title) {
    String pattern = "^" + title.replace("*", "\\*") + "$";
    ExternalTool.Result found = XDOTOOL.attempt("search", "--onlyvisible", "--name", pattern);
    return found
        .output()
        .lines()
        .filter(line -> found.status() == 0 && line.matches("\\d+"))
        .findFirst();
  }

  static String awaitWindow(String title) {
    AtomicReference<String> id = new AtomicReference<>();
    eventually(
        () -> id.set(find(title).orElseThrow(() -> new AssertionError("no window " + title))));
    return id.get();
  }

  static void awaitFocus(String window) {
    eventually(
        () -> assertThat(XDOTOOL.attempt("getwindowfocus").output().strip()).isEqualTo(window));
  }

  /** Names a file in the system's dialog. */
  static void answerDialog(String title, Path file) {
    String dialog = awaitWindow(title);
    // With no window manager, a new window does not get the keyboard by itself.
    xdotool("windowfocus", "--sync", dialog);
    xdotool("key", "ctrl+a", "type", file);
    // GTK ignores Enter until it has looked the name up. The key is sent to the dialog alone, so a
    // spare one cannot reach the editor.
    eventually(() -> {
      XDOTOOL.attempt("windowfocus", "--sync", dialog, "key", "Return", "sleep", "0.3");
      assertThat(find(title)).isEmpty();
    });
  }
}
