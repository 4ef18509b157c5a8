package dev.diorama.editor.feature.library;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.assimp.ModelReader;
import dev.diorama.assets.exr.Exr;
import dev.diorama.assets.image.ImageFormat;
import dev.diorama.assets.volume.Volumes;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The files that can be opened or imported, by their names. */
public enum FileType {
  MODEL,
  IMAGE,
  SKY,
  /** A zip, which imports as its folder would. */
  KIT,
  TABLE,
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
      case MODEL -> ModelReader.SUFFIXES;
      case KIT -> List.of(Volumes.ZIP_SUFFIX);
      case TABLE -> List.of("csv", "tsv");
      case PROJECT -> List.of("diorama", "dscene");
      case SKY -> List.of("hdr", Exr.SUFFIX);
      case IMAGE ->
          Stream.concat(
                  Arrays.stream(ImageFormat.values()).flatMap(f -> f.suffixes().stream()),
                  Stream.of(Exr.SUFFIX))
              .toList();
    };
  }
}
