package dev.diorama.assets.assimp;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.volume.FileSignature;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** The formats that Assimp reads for us, the richest first. */
enum SourceFormat {
  FBX("fbx", "FBX", "an FBX file"),
  COLLADA("dae", "Collada", "a COLLADA file"),
  OBJ("obj", "OBJ", "a Wavefront OBJ file"),
  PLY("ply", "PLY", "a PLY file"),
  STL("stl", "STL", "an STL file");

  private final String suffix;
  private final String title;
  private final String signature;

  SourceFormat(String suffix, String title, String signature) {
    this.suffix = suffix;
    this.title = title;
    this.signature = signature;
  }

  static Optional<SourceFormat> of(Path file) {
    return Stream.of(values())
        .filter(format -> format.suffix.equals(FileNames.suffix(file)))
        .findFirst();
  }

  /** Whether it has a hierarchy, named meshes and materials of its own, and not just geometry. */
  boolean isScene() {
    return this == FBX || this == COLLADA;
  }

  String suffix() {
    return suffix;
  }

  String title() {
    return title;
  }

  /** What {@link FileSignature} calls it. */
  String signature() {
    return signature;
  }
}
