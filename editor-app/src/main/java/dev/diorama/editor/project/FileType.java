package dev.diorama.editor.project;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.image.ImageFormat;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The files that can be opened or imported, by their names. */
public enum FileType {
  MODEL,
  IMAGE;

  public static Optional<FileType> of(Path file) {
    String suffix = FileNames.suffix(file);
    return Arrays.stream(values()).filter(type -> type.suffixes().contains(suffix)).findFirst();
  }

  /** In lower case, without dots. */
  public List<String> suffixes() {
    return switch (this) {
      case MODEL -> List.of("glb", "gltf");
      case IMAGE ->
          Arrays.stream(ImageFormat.values()).flatMap(f -> f.suffixes().stream()).toList();
    };
  }
}
