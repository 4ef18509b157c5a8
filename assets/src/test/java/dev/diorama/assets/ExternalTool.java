package dev.diorama.assets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.OS;

/**
 * A program that we did not write, to make test files or to read ours. ./check installs them, for
 * Linux only. Elsewhere a test runs until it asks for one, and is skipped from there.
 */
public record ExternalTool(List<String> command) {

  /** What a run printed, on both streams. */
  public record Result(int status, String output) {}

  public static ExternalTool onPath(String... command) {
    assumeLinux();
    return new ExternalTool(List.of(command));
  }

  private static void assumeLinux() {
    assumeTrue(OS.LINUX.isCurrentOs(), "outside programs are installed only on Linux");
  }

  public static ExternalTool gltfpack() {
    return onPath(installed("npm/node_modules/.bin/gltfpack"));
  }

  public static ExternalTool gltfTransform() {
    return onPath(installed("npm/node_modules/.bin/gltf-transform"));
  }

  /**
   * An ES module that can import the installed packages, such as {@code three}. Its arguments start
   * at {@code process.argv[1]}, and paths among them must be absolute.
   */
  public static ExternalTool node(String script) {
    return onPath("env", "-C", installed("npm"), "node", "--input-type=module", "-e", script, "--");
  }

  /**
   * A Python program that can import Pillow and OpenUSD. Its arguments start at {@code argv[1]}.
   */
  public static ExternalTool python(String script) {
    return onPath(installed("readers/bin/python"), "-I", "-c", script);
  }

  /** Opens exported pages in Chromium, and prints a line of JSON for each. */
  public static ExternalTool viewPages() {
    return onPath(
        "env", "NODE_PATH=" + installed("browser/npm/node_modules"), script("view-pages.js"));
  }

  /** Godot 4, with its settings and caches in that folder. */
  public static ExternalTool godot(Path home) {
    return onPath(
        "env",
        "HOME=" + home,
        "XDG_CONFIG_HOME=" + home,
        "XDG_DATA_HOME=" + home,
        "XDG_CACHE_HOME=" + home,
        // The software driver would spend longer on optimising Godot's shaders than on running
        // them.
        "GALLIVM_PERF=nopt",
        installed("godot/godot"));
  }

  public static ExternalTool usdchecker() {
    return onPath(installed("readers/bin/usdchecker"));
  }

  /** Tests run in their module's folder, which is one or two below the checkout's. */
  private static String script(String name) {
    return Stream.of("../scripts/", "../../scripts/")
        .map(folder -> folder + name)
        .filter(path -> Files.exists(Path.of(path)))
        .findFirst()
        .orElseThrow();
  }

  private static String installed(String relative) {
    assumeLinux();
    Path path = Path.of(System.getProperty("diorama.tools"), relative);
    assertThat(path).as("a tool that ./check installs").exists();
    return path.toString();
  }

  /** Runs it, fails the test unless it succeeds, and returns what it printed. */
  public String run(Object... arguments) {
    Result result = attempt(arguments);
    assertThat(result.status())
        .as("the status of a run on %s, which said:%n%s", List.of(arguments), result.output())
        .isZero();
    return result.output();
  }

  public Result attempt(Object... arguments) {
    List<String> line =
        Stream.concat(command.stream(), Arrays.stream(arguments).map(String::valueOf)).toList();
    try {
      Path log = Files.createTempFile("diorama-tool", ".log");
      Process process =
          new ProcessBuilder(line).redirectErrorStream(true).redirectOutput(log.toFile()).start();
      try {
        assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("%s ends", line).isTrue();
        return new Result(process.exitValue(), new String(Files.readAllBytes(log), UTF_8));
      } finally {
        process.destroyForcibly();
        Files.delete(log);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }
}
