package dev.diorama.assets.assimp;

import dev.diorama.assets.Progress;
import dev.diorama.assets.gltf.ExternalResources;
import dev.diorama.assets.gltf.GltfFile;
import dev.diorama.assets.gltf.GltfReader;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.assets.volume.Volumes;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Reads a model of any format, by its name. */
public final class ModelReader {
  /** In lower case and without dots, the richest format first. */
  public static final List<String> SUFFIXES =
      Stream.concat(
              Stream.of("glb", "gltf"), Stream.of(SourceFormat.values()).map(SourceFormat::suffix))
          .toList();

  private ModelReader() {}

  public static GltfFile read(Path file, ReadAccess access, Progress progress) {
    try (Volumes volumes = new Volumes(access.loader())) {
      return read(file, access, volumes, progress);
    }
  }

  /** For one model of a batch, which shares its open zips and folder listings. */
  public static GltfFile read(Path file, ReadAccess access, Volumes volumes, Progress progress) {
    ExternalResources resources = new ExternalResources(file, access, volumes.of(file));
    return SourceFormat.of(file)
        .map(format -> AssimpReader.read(format, resources, progress))
        .orElseGet(() -> GltfReader.read(resources.content(), resources, progress));
  }
}
