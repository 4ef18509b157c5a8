package dev.diorama.editor.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** Runs commands in this process, and keeps what they print. */
record CapturedRun(StringWriter out, StringWriter err) {
  CapturedRun() {
    this(new StringWriter(), new StringWriter());
  }

  int run(Object... arguments) {
    String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
    return Main.commandLine(words)
        .setOut(new PrintWriter(out, true))
        .setErr(new PrintWriter(err, true))
        .execute(words);
  }
}
