package dev.diorama.editor.source;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * How a project's sources stand now. {@link Reload} takes in the changed ones, and {@link
 * Relinking} finds the others.
 *
 * @param missing those that are gone, or lie where this project may not look unasked
 */
public record SourceReport(SortedSet<Path> changed, SortedSet<Path> missing) {
  /** Reads every source, so call it from a worker. */
  public static SourceReport of(Library library, Path project, Trust trust) {
    SourceReport report = new SourceReport(new TreeSet<>(), new TreeSet<>());
    List<Path> places;
    try {
      places = ReadAccess.STRICT.placesFor(project.toAbsolutePath().resolveSibling("."));
    } catch (IOException e) {
      throw Refusal.cannot("read", project, e);
    }
    for (Source source : library.sources()) {
      Path file = source.file();
      try {
        Path real = file.toRealPath();
        if (!trust.has(file) && places.stream().noneMatch(real::startsWith)) {
          report.missing.add(file);
        } else if (!Blob.read(real).hash().equals(source.hash())) {
          report.changed.add(file);
        }
      } catch (IOException | Refusal _) {
        report.missing.add(file);
      }
    }
    return report;
  }
}
