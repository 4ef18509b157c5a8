package dev.diorama.assets.gltf;

import dev.diorama.assets.FileNames;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The files besides images that extensions name: sounds and light profiles. */
enum MediaType {
  MP3("audio/mpeg"),
  WAV("audio/wav"),
  OGG("audio/ogg"),
  OPUS("audio/opus"),
  WEBM("audio/webm"),
  IES("application/x-ies-lm-63"),
  /** Any other that a model had embedded. */
  BIN("application/octet-stream");

  private final String mimeType;

  MediaType(String mimeType) {
    this.mimeType = mimeType;
  }

  static Optional<MediaType> of(Path file) {
    return Stream.of(values())
        .filter(type -> type.suffix().equals(FileNames.suffix(file)))
        .findFirst();
  }

  static MediaType of(String mimeType) {
    return Stream.of(values())
        .filter(type -> type.mimeType.equals(mimeType))
        .findFirst()
        .orElse(BIN);
  }

  String mimeType() {
    return mimeType;
  }

  String suffix() {
    return name().toLowerCase(Locale.ROOT);
  }
}
