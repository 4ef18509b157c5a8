package dev.diorama.editor.project;

import dev.diorama.assets.AtomicFile;
import dev.diorama.assets.Blob;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs git. Only what the user has asked for calls it, since a repository's settings can start
 * programs.
 */
public final class Git {
  private static final List<String> ATTRIBUTES =
      List.of(
          "*.%s merge=diorama diff=diorama".formatted(ProjectFile.TEXT_SUFFIX),
          "*.%s merge=diorama diff=diorama -text".formatted(ProjectFile.ZIP_SUFFIX));

  private Git() {}

  /** It goes by the folders alone, and runs nothing. */
  public static boolean isInWorkTree(Path folder) {
    return Stream.iterate(folder.toAbsolutePath(), Objects::nonNull, Path::getParent)
        .anyMatch(each -> Files.exists(each.resolve(".git")));
  }

  /**
   * Makes Diorama the merge driver and the diff command of the repository around a folder, and
   * returns what to tell the user.
   */
  public static String setUp(Path folder) {
    String program = System.getProperty("diorama.launcher", "diorama");
    Path top =
        Path.of(
            run(folder, "rev-parse", "--show-toplevel")
                .orElseThrow(() ->
                    new Refusal(
                        "%s is in no git work tree. Run git init first."
                            .formatted(folder.toAbsolutePath().normalize())))
                .text()
                .strip());
    String quoted = "'" + program.replace("'", "'\\''") + "'";
    Map.of(
            "merge.diorama.name",
            "Diorama projects",
            "merge.diorama.driver",
            quoted + " merge %O %A %B --path %P",
            "diff.diorama.command",
            quoted + " diff --")
        .forEach((key, value) -> {
          if (run(top, "config", "--local", key, value).isEmpty()) {
            throw new Refusal("Git would not change the settings of %s.".formatted(top));
          }
        });
    Path file = top.resolve(".gitattributes");
    String old = Files.exists(file) ? Blob.read(file).text() : "";
    String more =
        ATTRIBUTES.stream()
            .filter(line -> old.lines().noneMatch(line::equals))
            .map(line -> line + "\n")
            .collect(Collectors.joining());
    AtomicFile.write(
        file,
        Blob.of(old + (old.isEmpty() || old.endsWith("\n") || more.isEmpty() ? "" : "\n") + more)
            ::writeTo);
    return "Git now merges and compares projects with Diorama. Commit %s. Each clone needs this set-up once."
        .formatted(file);
  }

  /** What a file held in the latest commit of any branch that added or removed it. */
  static Optional<Blob> lastContent(Path file) {
    Path folder = file.resolveSibling(".");
    String name = "./" + FileNames.name(file);
    return run(folder, "rev-list", "--max-count=1", "--all", "--", name)
        .map(commit -> commit.text().strip())
        .filter(commit -> !commit.isEmpty())
        .flatMap(commit ->
            run(folder, "cat-file", "--filters", commit + ":" + name)
                .or(() -> run(folder, "cat-file", "--filters", commit + "^:" + name)));
  }

  /** Its output; nothing if it failed. */
  private static Optional<Blob> run(Path folder, String... arguments) {
    try {
      Process git =
          new ProcessBuilder(
                  Stream.concat(Stream.of("git", "-C", folder.toString()), Stream.of(arguments))
                      .toList())
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      Blob output = Blob.of(git.getInputStream().readAllBytes());
      return git.waitFor() == 0 ? Optional.of(output) : Optional.empty();
    } catch (IOException e) {
      throw new Refusal("Cannot run git. Install it, and put it on the PATH.", e);
    } catch (InterruptedException _) {
      throw new CancellationException();
    }
  }
}
