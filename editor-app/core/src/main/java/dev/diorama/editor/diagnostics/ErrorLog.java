package dev.diorama.editor.diagnostics;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** One run's unexpected failures, in a file that is made for the first of them. */
final class ErrorLog {
  static final int KEPT_FILES = 10;
  static final int KEPT_FAILURES = 50;
  private static final int LONGEST_TRACE = 20_000;

  /** In UTC, so that the names sort by age. */
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss").withZone(ZoneOffset.UTC);

  private final Path folder;
  private final Path file;
  private final Set<List<StackTraceElement>> written = new HashSet<>();

  ErrorLog(Path folder) {
    this.folder = folder;
    file =
        folder.resolve(
            "diorama-%s-%d.log"
                .formatted(STAMP.format(Instant.now()), ProcessHandle.current().pid()));
  }

  Path folder() {
    return folder;
  }

  /** Returns the file. A failure that comes with every frame is written once. */
  synchronized Path write(Throwable failure) throws IOException {
    List<StackTraceElement> place = List.of(failure.getStackTrace());
    if (!Files.exists(file)) {
      begin();
    }
    if (written.size() < KEPT_FAILURES && !written.contains(place)) {
      append("%n%s, in %s%n".formatted(Instant.now(), Thread.currentThread().getName()));
      append(trace(failure));
      written.add(place);
    }
    return file;
  }

  static String trace(Throwable failure) {
    StringWriter text = new StringWriter();
    failure.printStackTrace(new PrintWriter(text));
    return text.getBuffer().substring(0, Math.min(text.getBuffer().length(), LONGEST_TRACE));
  }

  private void begin() throws IOException {
    try (Stream<Path> files = Files.list(Files.createDirectories(folder))) {
      for (Path old :
          files
              .filter(each -> each.toString().endsWith(".log"))
              .sorted(Comparator.reverseOrder())
              .skip(KEPT_FILES - 1)
              .toList()) {
        Files.deleteIfExists(old);
      }
    }
    written.clear();
    append(
        "%s; Java %s; %s %s, %s%n"
            .formatted(
                Version.NAME,
                Runtime.version(),
                System.getProperty("os.name"),
                System.getProperty("os.version"),
                System.getProperty("os.arch")));
  }

  private void append(String text) throws IOException {
    Files.write(file, text.getBytes(StandardCharsets.UTF_8), CREATE, APPEND);
  }
}
