package dev.diorama.editor.feature.library;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.image.ImageFormat;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The files that can be opened or imported, by their names. */
public enum FileType {
  MODEL,
  IMAGE,
  SKY,
  PROJECT;

  public static Optional<FileType> of(Path file) {
    return Arrays.stream(values()).filter(type -> type.matches(file)).findFirst();
  }

  public boolean matches(Path file) {
    return suffixes().contains(FileNames.suffix(file));
  }

  /** In lower case, without dots. */
  public List<String> suffixes() {
    return switch (this) {
      case MODEL -> List.of("glb", "gltf");
      case PROJECT -> List.of("diorama", "dscene");
      case SKY -> List.of("hdr");
      case IMAGE ->
          Arrays.stream(ImageFormat.values()).flatMap(f -> f.suffixes().stream()).toList();
    };
  }
}
