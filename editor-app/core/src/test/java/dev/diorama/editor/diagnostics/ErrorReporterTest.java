package dev.diorama.editor.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ErrorReporterTest {
  @TempDir Path folder;

  private List<Path> logs() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }

  @Test
  void whatWasForeseenNeedsNoLog() {
    ErrorReporter reporter = new ErrorReporter(folder);
    assertThat(reporter.explain(new CompletionException(new Refusal("No.")))).isEqualTo("No.");
    assertThat(reporter.explain(new OutOfMemoryError())).contains("not enough memory", "-Xmx");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aFailureThatRepeatsIsLoggedOnceAndARunsLogIsBounded() throws IOException {
    ErrorReporter reporter = new ErrorReporter(folder);
    for (int i = 0; i < 1000; i++) {
      var failure = new IllegalStateException("fault " + i);
      failure.setStackTrace(new StackTraceElement[] {new StackTraceElement("A", "b", "A", i / 2)});
      assertThat(reporter.explain(failure)).endsWith(logs().getFirst().toString());
    }
    String log = Files.readString(logs().getFirst());
    assertThat(log).startsWith(Version.NAME);
    assertThat(log.lines())
        .anyMatch(line -> line.endsWith("fault 2"))
        .noneMatch(line -> line.endsWith("fault 3"));
    assertThat(log.lines().filter(line -> line.contains("fault"))).hasSize(ErrorLog.KEPT_FAILURES);
  }

  @Test
  void onlyTheNewestLogsAreKept() throws IOException {
    for (int day = 10; day < 30; day++) {
      Files.createFile(folder.resolve("diorama-200001%d-000000-1.log".formatted(day)));
    }
    new ErrorReporter(folder).explain(new StackOverflowError());
    assertThat(logs()).hasSize(ErrorLog.KEPT_FILES);
    assertThat(logs().getFirst()).hasFileName("diorama-20000121-000000-1.log");
  }

  @Test
  void withNowhereForALogTheSentenceNamesTheFailure() throws IOException {
    Path blocked = Files.createFile(folder.resolve("logs"));
    assertThat(new ErrorReporter(blocked).explain(new IllegalStateException("odd")))
        .contains("IllegalStateException: odd", "no log", blocked.toString());
  }
}
