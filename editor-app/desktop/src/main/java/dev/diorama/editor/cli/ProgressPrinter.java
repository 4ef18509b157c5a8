package dev.diorama.editor.cli;

import java.io.PrintWriter;
import java.util.concurrent.TimeUnit;

/** Prints how far work has come, every few seconds. Work that is quick prints nothing. */
final class ProgressPrinter {
  private static final long PAUSE = TimeUnit.SECONDS.toNanos(3);

  private final PrintWriter out;
  private final String activity;
  private long last = System.nanoTime();
  private int shown = -1;

  ProgressPrinter(PrintWriter out, String activity) {
    this.activity = activity;
    this.out = out;
  }

  synchronized void show(int percent) {
    if (percent > shown && System.nanoTime() - last > PAUSE) {
      last = System.nanoTime();
      shown = percent;
      out.println(activity + ": " + percent + "%");
    }
  }
}
