package dev.diorama.assets.assimp;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.gltf.ExternalResources;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds and reads the material libraries that an OBJ names, and warns of any that is missing. */
final class MtlFiles {
  private final ExternalResources resources;
  private final Consumer<String> warn;

  MtlFiles(ExternalResources resources, Consumer<String> warn) {
    this.resources = resources;
    this.warn = warn;
  }

  /** The materials by name, for the text of some {@code mtllib} lines. The first of a name wins. */
  Map<String, SourceMaterial> materials(List<String> lines) {
    Map<String, SourceMaterial> materials = new HashMap<>();
    for (String line : lines) {
      JsonCursor uri = uri(line);
      List<Path> files = locate(line);
      if (files.isEmpty()) {
        warn.accept(ExternalResources.warning(uri, "and there is no such .mtl file"));
      }
      for (Path file : files) {
        resources
            .inspect(file, uri, "text", _ -> true)
            .ifPresentOrElse(
                problem -> warn.accept(ExternalResources.warning(uri, problem)),
                () -> read(file).forEach(materials::putIfAbsent));
      }
    }
    return materials;
  }

  private Map<String, SourceMaterial> read(Path file) {
    return Refusal.withContext(
        FileNames.name(file),
        () -> MtlReader.read(resources.load(file), texture -> fromModelFolder(texture, file)));
  }

  /** A texture's path is relative to its library, if a file is there, and else to the model. */
  private String fromModelFolder(String texture, Path library) {
    Path own = resources.folders().iterator().next();
    Path folder = library.resolveSibling("");
    if (folder.equals(own) || !Objects.equals(folder.getRoot(), own.getRoot())) {
      return texture;
    }
    String path = own.relativize(folder) + "/" + texture;
    return resources.locate(JsonCursor.of("a texture", Json.of(path))).isPresent() ? path : texture;
  }

  /**
   * Tries the line as one name with spaces, as several names, and without its folders. Last comes
   * the model's own name, in case both files were renamed.
   */
  private List<Path> locate(String line) {
    return Stream.of(
            List.of(line),
            List.of(line.split("\\s+", -1)),
            List.of(TextureSearch.fileName(line)),
            List.of(FileNames.stem(resources.model()) + ".mtl"))
        .map(this::existing)
        .filter(files -> !files.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  private List<Path> existing(List<String> names) {
    return names.stream()
        .flatMap(name -> resources.locate(uri(name)).stream())
        .filter(file -> FileNames.suffix(file).equals("mtl"))
        .toList();
  }

  private static JsonCursor uri(String name) {
    return JsonCursor.of("its material library", Json.of(name));
  }
}
