package dev.diorama.assets.assimp;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.exr.Exr;
import dev.diorama.assets.gltf.ExternalResources;
import dev.diorama.assets.image.ImageFormat;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.volume.Volume;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds a texture by its name, where the model's path leads nowhere: beside the model, or in a
 * folder of textures near it. Kits also ship a PNG where the artist's file names a PSD.
 */
final class TextureSearch {
  private static final Pattern TEXTURE_FOLDER =
      Pattern.compile(".*textur.*|tex|maps?|images?|imgs?|sourceimages|materials?|.*\\.fbm");

  /** As from {@code kit/models/fbx/props} to {@code kit}. */
  private static final int LEVELS_UP = 3;

  private static final int LEVELS_DOWN = 3;

  private static final List<String> SUFFIXES =
      Stream.concat(
              Stream.of(ImageFormat.values()).flatMap(format -> format.suffixes().stream()),
              Stream.of(Exr.SUFFIX))
          .toList();

  private final ExternalResources resources;
  private final Volume volume;

  TextureSearch(ExternalResources resources) {
    this.resources = resources;
    volume = resources.volume();
  }

  static String fileName(String path) {
    return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  }

  /**
   * The file, with links resolved. A match in a folder that may be read is preferred to the file
   * that the model names outside those. It refuses a name that is ambiguous, or whose only match
   * may not be read.
   */
  Optional<Path> find(JsonCursor uri) {
    Optional<Path> named = resources.locate(uri);
    if (named
        .filter(file -> resources.isAllowed(file) && SUFFIXES.contains(FileNames.suffix(file)))
        .isPresent()) {
      return named;
    }
    String name = FileNames.folded(fileName(uri.text()));
    List<String> names =
        SUFFIXES.stream()
            .map(suffix -> FileNames.stem(name) + "." + suffix)
            .sorted(Comparator.comparing(each -> !each.equals(name)))
            .toList();
    Optional<Path> found = search(uri, names, resources::isAllowed).or(() -> named);
    if (found.isEmpty()) {
      search(uri, names, _ -> true)
          .ifPresent(file -> {
            throw new Refusal(
                ExternalResources.warning(
                    uri,
                    "which may be %s. That lies outside the model's folder: import the folder that holds both, or name it with --allow-read"
                        .formatted(file)));
          });
    }
    return found;
  }

  private Optional<Path> search(JsonCursor uri, List<String> names, Predicate<Path> isWanted) {
    for (Path own : resources.folders()) {
      Path folder = own;
      for (int up = 0;
          up <= LEVELS_UP && folder != null && volume.isFolder(folder);
          up++, folder = folder.getParent()) {
        // Far from the model, a file of the same name may be another model's, so only texture
        // folders are searched there.
        List<Path> places = new ArrayList<>(up <= 1 ? List.of(folder) : List.of());
        volume.folders(folder).stream()
            .filter(
                each -> TEXTURE_FOLDER.matcher(FileNames.folded(FileNames.name(each))).matches())
            .forEach(each -> collect(each, LEVELS_DOWN, places));
        for (String name : names) {
          List<Path> found =
              places.stream()
                  .flatMap(place -> volume.byName(place).getOrDefault(name, List.of()).stream())
                  .flatMap(file -> real(file).stream())
                  .filter(isWanted)
                  .distinct()
                  .toList();
          if (!found.isEmpty()) {
            return Optional.of(choose(found, uri));
          }
        }
      }
    }
    return Optional.empty();
  }

  private void collect(Path folder, int levels, List<Path> into) {
    into.add(folder);
    if (levels > 0) {
      volume.folders(folder).forEach(each -> collect(each, levels - 1, into));
    }
  }

  private Optional<Path> real(Path file) {
    try {
      return Optional.of(volume.real(file)).filter(volume::isFile);
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  /**
   * The one with the most folders in common with the artist's path, and of those the least deep.
   */
  private Path choose(List<Path> found, JsonCursor uri) {
    Comparator<Path> order =
        Comparator.<Path>comparingInt(file ->
                -FileNames.sharedEnding(
                    uri.text().replaceFirst("[^/\\\\]*$", ""), file.resolveSibling("") + "/"))
            .thenComparingInt(Path::getNameCount);
    Path best = Collections.min(found, order);
    List<Path> equals =
        found.stream().filter(file -> order.compare(file, best) == 0).sorted().toList();
    if (equals.size() > 1
        && !(equals.stream().allMatch(resources::isAllowed)
            && equals.stream().map(volume::read).distinct().count() == 1)) {
      throw new Refusal(
          ExternalResources.warning(
              uri,
              "which could mean "
                  + equals.stream().map(Path::toString).collect(Collectors.joining(" or "))));
    }
    return equals.getFirst();
  }
}
