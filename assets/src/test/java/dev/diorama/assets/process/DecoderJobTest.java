package dev.diorama.assets.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.diorama.assets.Blob;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryUtil;

class DecoderJobTest {
  /** Does what its input says, and then gives its process's id. */
  static final class Obedient implements IsolatedDecoder {
    @Override
    public List<Blob> decode(List<Blob> input) {
      switch (input.getFirst().text()) {
        case "refuse" -> throw new Refusal("it is odd.");
        case "crash" -> JNI.invokeV(8);
        case "grow" -> {
          MemoryUtil.memSet(MemoryUtil.nmemAlloc(400 << 20), 1, 400 << 20);
          hang();
        }
        case "hang" -> hang();
        case "spin" -> {
          while (!Thread.interrupted()) {
            Thread.onSpinWait();
          }
        }
        default -> {}
      }
      return List.of(Blob.of(Long.toString(ProcessHandle.current().pid())));
    }

    private static void hang() {
      new Semaphore(0).acquireUninterruptibly();
    }
  }

  /** A parent that prints its child's id, and then sets it a job that never ends. */
  static final class Parent {
    public static void main(String[] unused) {
      long child = child();
      job("hang").run(_ -> System.out.println(child));
    }

    private Parent() {}
  }

  private static DecoderJob job(String order) {
    return DecoderJob.of(Obedient.class, "it", 0, Blob.of(order));
  }

  private static long child() {
    return Long.parseLong(job("").run().getFirst().text());
  }

  /** One whose parent has died may stay as a zombie where nothing reaps it. */
  private static void assertEnds(long process) {
    assertTimeoutPreemptively(
        Duration.ofSeconds(30),
        () -> {
          while (ProcessHandle.of(process).flatMap(handle -> handle.info().command()).isPresent()) {
            Thread.sleep(10);
          }
        });
  }

  @Test
  void oneChildServesJobAfterJobAndIsReplacedOnceItHasDied() {
    long first = child();
    assertThatThrownBy(job("refuse")::run).isInstanceOf(Refusal.class).hasMessage("it is odd.");
    assertThat(child()).isEqualTo(first).isNotEqualTo(ProcessHandle.current().pid());
    ProcessHandle.of(first).orElseThrow().destroyForcibly();
    assertThat(child()).isNotEqualTo(first);
  }

  @Test
  void aCrashIsARefusalAndLeavesNoFile() throws IOException {
    assertThatThrownBy(job("crash")::run)
        .isInstanceOf(Refusal.class)
        .hasMessage("it is damaged (its decoder failed on it).");
    try (Stream<Path> files = Files.list(Path.of(""))) {
      assertThat(files.map(FileNames::name)).noneMatch(name -> name.startsWith("hs_err"));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "hang, 10, did not end",
    "spin, 100, did not end",
    "grow, 60000, over 300 MB of memory"
  })
  void aChildIsKilledAtItsLimit(String order, int milliseconds, String words) {
    long child = child();
    DecoderJob job =
        new DecoderJob(
            Obedient.class,
            List.of(Blob.of(order)),
            "it",
            Duration.ofMillis(milliseconds),
            order.equals("grow") ? 300_000_000 : Long.MAX_VALUE);
    assertThatThrownBy(job::run).isInstanceOf(Refusal.class).hasMessageContaining(words);
    assertEnds(child);
  }

  @Test
  void cancellingKillsTheChild() {
    long child = child();
    assertThatThrownBy(() ->
            job("hang")
                .run(_ -> {
                  throw new CancellationException();
                }))
        .isInstanceOf(CancellationException.class);
    assertEnds(child);
  }

  @Test
  void aBusyChildEndsWithAParentThatIsKilled() throws IOException {
    Process parent =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Parent.class.getName())
            .start();
    long child;
    try {
      child = Long.parseLong(parent.inputReader().readLine());
    } finally {
      parent.destroyForcibly();
    }
    assertEnds(child);
  }
}
