package dev.diorama.assets.assimp;

import dev.diorama.assets.Blob;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.exr.Exr;
import dev.diorama.assets.gltf.ExternalResources;
import dev.diorama.assets.image.ImageFormat;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the textures that one model names, from within it or from files, and warns once of each
 * that cannot be had.
 */
final class TextureFiles {
  /**
   * An image that may enter the model.
   *
   * @param bytes null if it is missing
   * @param file where it lies, if the bytes are that file's as they are
   */
  record TextureFile(String name, @Nullable Blob bytes, @Nullable Path file) {}

  private record TextureKey(String path, boolean isColour) {}

  private final ExternalResources resources;
  private final List<TextureFile> embedded;
  private final Consumer<String> warn;
  private final Map<TextureKey, TextureFile> known = new HashMap<>();

  /** The embedded images are named by the paths that they had. */
  TextureFiles(ExternalResources resources, List<TextureFile> embedded, Consumer<String> warn) {
    this.resources = resources;
    this.embedded = embedded;
    this.warn = warn;
  }

  TextureFile get(String path, boolean isColour) {
    return known.computeIfAbsent(
        new TextureKey(path, isColour),
        _ -> {
          JsonCursor uri = JsonCursor.of("a texture", Json.of(path));
          TextureFile found = embedded(path).orElseGet(() -> read(uri));
          Blob bytes = found.bytes();
          try {
            if (bytes != null && Exr.isExr(bytes)) {
              return new TextureFile(
                  found.name(),
                  DerivedImages.derive(
                      "exr " + isColour,
                      Stream.of(loadAsSource(found)),
                      () -> Exr.pixels(bytes, isColour)),
                  null);
            }
            if (bytes != null && ImageFormat.of(bytes).isEmpty()) {
              return missing(uri, "which is not an image that can be read");
            }
            return found;
          } catch (Refusal e) {
            warn.accept(e.in(found.name()).getMessage());
            return new TextureFile(found.name(), null, null);
          }
        });
  }

  /**
   * The bytes of an image from which another is derived. Its file is recorded as a source of the
   * model, which must be read again when that changes.
   */
  Blob loadAsSource(TextureFile image) {
    return image.file() == null
        ? Objects.requireNonNull(image.bytes())
        : resources.load(image.file());
  }

  /** Assimp names an embedded image by its path, or by a star and its number. */
  private Optional<TextureFile> embedded(String path) {
    Optional<TextureFile> found =
        path.matches("\\*\\d{1,9}")
            ? embedded.stream().skip(Integer.parseInt(path.substring(1))).findFirst()
            : embedded.stream()
                .filter(image -> image.name().equals(path))
                .findFirst()
                .or(() ->
                    embedded.stream()
                        .filter(image ->
                            TextureSearch.fileName(image.name())
                                .equals(TextureSearch.fileName(path)))
                        .findFirst());
    return found.map(
        image -> new TextureFile(TextureSearch.fileName(image.name()), image.bytes(), null));
  }

  private TextureFile read(JsonCursor uri) {
    Optional<Path> file;
    try {
      file = new TextureSearch(resources).find(uri);
    } catch (Refusal e) {
      warn.accept(e.getMessage());
      return new TextureFile(TextureSearch.fileName(uri.text()), null, null);
    }
    if (file.isEmpty()) {
      return missing(uri, "and no such file is near the model");
    }
    return resources
        .inspect(
            file.get(),
            uri,
            "an image that can be read",
            header -> ImageFormat.of(header).isPresent() || Exr.isExr(header))
        .map(problem -> missing(uri, problem))
        .orElseGet(() ->
            new TextureFile(
                FileNames.name(file.get()), resources.volume().read(file.get()), file.get()));
  }

  private TextureFile missing(JsonCursor uri, String problem) {
    warn.accept(ExternalResources.warning(uri, problem));
    return new TextureFile(TextureSearch.fileName(uri.text()), null, null);
  }
}
