package dev.diorama.assets.gltf;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.model.Uris;
import dev.diorama.assets.volume.Volume;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * URI resolution: finds the file that a URI means, however the exporter and the machine it ran on
 * spelled it.
 */
final class FileSearch {
  /** A root, a drive or a scheme. */
  private static final Pattern ABSOLUTE = Pattern.compile("^(/|[A-Za-z][A-Za-z0-9+.-]*:/)");

  private static final Pattern REMOTE = Pattern.compile("(?i)^https?://");
  private static final int MAX_FOLDERS = 64;

  private final Path folder;
  private final Volume volume;

  FileSearch(Path folder, Volume volume) {
    this.folder = folder;
    this.volume = volume;
  }

  /** The URI as it should stand in an export: well-formed, and saying nothing of any machine. */
  static String portable(String uri) {
    if (REMOTE.matcher(uri).find()) {
      return uri;
    }
    String path = Uris.decode(uri).replace('\\', '/');
    return Uris.encode(
        ABSOLUTE.matcher(path).find() ? path.substring(path.lastIndexOf('/') + 1) : path);
  }

  Optional<Path> find(String uri) {
    return Stream.of(Uris.decode(uri), uri)
        .distinct()
        .flatMap(spelling -> findPath(spelling.replace('\\', '/')).stream())
        .findFirst();
  }

  private Optional<Path> findPath(String path) {
    List<String> steps = Stream.of(path.split("/", -1)).filter(step -> !step.isEmpty()).toList();
    if (!ABSOLUTE.matcher(path).find()) {
      return follow(folder, steps);
    }
    // Another machine's path: as much of its end as lies beside the model, else the place itself.
    for (int skipped = Math.max(0, steps.size() - MAX_FOLDERS); skipped < steps.size(); skipped++) {
      Optional<Path> beside = follow(folder, steps.subList(skipped, steps.size()));
      if (beside.isPresent()) {
        return beside;
      }
    }
    boolean hasScheme = path.startsWith("file:");
    Path root = folder.getRoot();
    return root != null && (hasScheme || path.startsWith("/"))
        ? follow(root, steps.subList(hasScheme ? 1 : 0, steps.size()))
        : Optional.empty();
  }

  private Optional<Path> follow(Path from, List<String> steps) {
    Optional<Path> at = Optional.of(from);
    for (String step : steps) {
      at = at.flatMap(parent -> child(parent, step));
    }
    return at.filter(volume::isFile);
  }

  private Optional<Path> child(Path parent, String name) {
    try {
      if (volume.exists(parent.resolve(name))) {
        return Optional.of(parent.resolve(name));
      }
    } catch (InvalidPathException _) {
      return Optional.empty();
    }
    List<Path> matches = volume.byName(parent).getOrDefault(FileNames.folded(name), List.of());
    if (matches.size() > 1) {
      List<String> names = matches.stream().map(FileNames::name).sorted().toList();
      throw new Refusal("%s could mean %s.".formatted(name, String.join(" or ", names)));
    }
    return matches.stream().findFirst();
  }
}
