package dev.diorama.editor.workspace.script;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;

/**
 * A program of the user's, which prints commands and reads their answers. It runs in the current
 * folder.
 */
final class ScriptProcess implements AutoCloseable {
  /** By suffix, the interpreters to try. Any other file must be executable itself. */
  private static final Map<String, List<String>> INTERPRETERS =
      Map.of(
          "py", List.of("python3", "python"),
          "js", List.of("node"),
          "mjs", List.of("node"),
          "rb", List.of("ruby"),
          "lua", List.of("lua"),
          "sh", List.of("sh"),
          "java", List.of("java"));

  private static final int MAX_KEPT_LINES = 40;

  private final Path file;
  private final Process process;
  private final Thread errorReader;

  /** The end of what it has written to its standard error. */
  private final Deque<String> errorLines = new ConcurrentLinkedDeque<>();

  /** A program that never reads its answers must not make the conversation wait. */
  private final ExecutorService writer =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().name("script answers").daemon().factory());

  /**
   * A read from a pipe cannot be interrupted, and a child of the program may hold it open. So it
   * has a thread of its own, which {@link #close} need not wait for.
   */
  private final CompletableFuture<List<String>> refusals = new CompletableFuture<>();

  ScriptProcess(Path file) {
    this.file = file;
    process = start(file);
    errorReader =
        Thread.ofPlatform()
            .name("script errors")
            .daemon()
            .start(() ->
                process
                    .errorReader(StandardCharsets.UTF_8)
                    .lines()
                    .forEach(line -> {
                      errorLines.add(line);
                      if (errorLines.size() > MAX_KEPT_LINES) {
                        errorLines.remove();
                      }
                    }));
  }

  private static Process start(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new Refusal("Cannot run %s: no such file.".formatted(file));
    }
    String path = file.toAbsolutePath().toString();
    List<String> interpreters = INTERPRETERS.getOrDefault(FileNames.suffix(file), List.of());
    for (List<String> command :
        interpreters.isEmpty()
            ? List.of(List.of(path))
            : interpreters.stream().map(each -> List.of(each, path)).toList()) {
      ProcessBuilder builder = new ProcessBuilder(command);
      // Python would keep a command in its buffer, and then wait for the answer.
      builder.environment().putAll(Map.of("PYTHONUNBUFFERED", "1", "PYTHONUTF8", "1"));
      try {
        return builder.start();
      } catch (IOException _) {
        // The next interpreter may be installed.
      }
    }
    throw new Refusal(
        interpreters.isEmpty()
            ? "Cannot run %s. Make it executable, with a first line such as #!/usr/bin/env python3."
                .formatted(file)
            : "Cannot run %s, since %s is not on the PATH."
                .formatted(file, interpreters.getFirst()));
  }

  /**
   * Answers commands until the program ends. Returns a sentence for each refused command, and one
   * if the program failed.
   *
   * @param note hears what a program that ended well has written to its standard error
   */
  List<String> run(ScriptSession session, Consumer<String> note) {
    try {
      List<String> errors = new ArrayList<>(answerAll(session));
      writer.execute(() -> ignoringClosedPipe(process.getOutputStream()::close));
      int status = process.waitFor();
      errorReader.join(Duration.ofSeconds(1));
      String said = String.join("\n", errorLines);
      if (status != 0) {
        errors.add(
            "%s ended with the status %d. %s\n%s"
                .formatted(
                    FileNames.name(file),
                    status,
                    errorLines.isEmpty() ? "" : errorLines.getLast(),
                    errorLines.size() > 1 ? said : "")
                .strip());
      } else if (!said.isBlank()) {
        note.accept(said);
      }
      return errors;
    } catch (InterruptedException _) {
      throw new CancellationException();
    }
  }

  private List<String> answerAll(ScriptSession session) {
    Thread.ofPlatform()
        .name("script")
        .daemon()
        .uncaughtExceptionHandler((_, failure) -> refusals.completeExceptionally(failure))
        .start(() -> {
          try {
            refusals.complete(
                ScriptStream.run(session, process.getInputStream(), new QueuedAnswers()));
          } catch (IOException e) {
            throw Refusal.cannot("run", file, e);
          }
        });
    try {
      return refusals.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof Refusal refusal ? refusal : e;
    }
  }

  /** A program may end, or close its input, with answers unread. */
  private static void ignoringClosedPipe(PipeAction action) {
    try {
      action.run();
    } catch (IOException _) {
      // It wants no more answers.
    }
  }

  /** Stops the program and those that it has started. Any thread may call it. */
  @Override
  public void close() {
    refusals.cancel(false);
    List<ProcessHandle> children = process.descendants().toList();
    // The program goes first, or it would start its next child.
    process.toHandle().destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
    writer.shutdownNow();
  }

  private interface PipeAction {
    void run() throws IOException;
  }

  private final class QueuedAnswers extends StringWriter {
    @Override
    public void flush() {
      byte[] bytes = toString().getBytes(StandardCharsets.UTF_8);
      getBuffer().setLength(0);
      try {
        writer.execute(() ->
            ignoringClosedPipe(() -> {
              process.getOutputStream().write(bytes);
              process.getOutputStream().flush();
            }));
      } catch (RejectedExecutionException _) {
        throw new CancellationException();
      }
    }
  }
}
