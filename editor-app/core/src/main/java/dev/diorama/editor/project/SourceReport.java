package dev.diorama.editor.project;

import dev.diorama.assets.volume.Volumes;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.Source;
import dev.diorama.editor.feature.library.Relink;
import dev.diorama.editor.feature.library.Reload;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * How a project's sources stand now. {@link Reload} reads the changed ones, and {@link Relink}
 * finds the others.
 *
 * @param missing those that are gone, or lie where this project may not look unasked
 */
public record SourceReport(SortedSet<Path> changed, SortedSet<Path> missing) {
  /** Reads every source, so call it from a worker. */
  public static SourceReport of(Library library, Predicate<Path> isTrusted) {
    SourceReport report = new SourceReport(new TreeSet<>(), new TreeSet<>());
    try (Volumes volumes = new Volumes()) {
      for (Source source : library.sources()) {
        if (!isTrusted.test(source.file()) || !Files.isReadable(Volumes.onDisk(source.file()))) {
          report.missing.add(source.file());
        } else if (source.hasChanged(volumes)) {
          report.changed.add(source.file());
        }
      }
    }
    return report;
  }
}
