package dev.diorama.editor.feature.library;

import dev.diorama.assets.Blob;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.builtin.ImagePlane;
import dev.diorama.assets.gltf.GltfFile;
import dev.diorama.assets.gltf.GltfReader;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.assets.image.Exif;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.document.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads one model or image, with a note of the files that it came from. */
public final class SourceFiles {
  private SourceFiles() {}

  public static ImageFile image(Path file) {
    Blob bytes = Blob.read(file);
    Refusal.saidOf(file, () -> Images.size(bytes));
    Blob upright = Refusal.saidOf(file, () -> Exif.upright(bytes));
    return new ImageFile(FileNames.stem(file), upright, bytes, Source.of(file, bytes));
  }

  /** An image as an upright plane. */
  public static ModelFile plane(Path file) {
    ImageFile image = image(file);
    Model model = Refusal.saidOf(file, () -> ImagePlane.of(image.name(), image.bytes()));
    return new ModelFile(
        image.name(), "", model, List.of(), Map.of(0, Source.of(file, image.asStored())));
  }

  /** A model that becomes the document. Only its images are noted: nothing reloads the rest. */
  public static Outcome<ModelFile> scene(Path file, ReadAccess access, Progress progress) {
    GltfFile read = GltfReader.read(file, access, progress);
    return new Outcome<>(
        new ModelFile(name(file), "", read.model(), List.of(), imageSources(read)),
        read.warnings());
  }

  /** A model for the library. */
  public static Outcome<ModelFile> model(
      Path file, String category, ReadAccess access, Progress progress) {
    Map<Path, Blob> loaded = new LinkedHashMap<>();
    ReadAccess noting =
        new ReadAccess(
            access.folders(),
            access.permit(),
            path -> loaded.computeIfAbsent(path, access.loader()));
    GltfFile read = GltfReader.read(file, noting, progress);
    loaded.keySet().removeAll(List.copyOf(read.imageFiles().values()));
    List<Source> sources = new ArrayList<>();
    loaded.forEach((path, bytes) -> sources.add(Source.of(path, bytes)));
    ModelFile model =
        new ModelFile(name(file), category, read.model(), List.copyOf(sources), imageSources(read));
    // The hashes are taken now, so that the thread which applies edits finds them ready.
    var _ = model.imageHashes();
    return new Outcome<>(model, read.warnings());
  }

  private static Map<Integer, Source> imageSources(GltfFile read) {
    Map<Integer, Source> sources = new HashMap<>();
    read.imageFiles()
        .forEach((id, path) ->
            sources.put(
                id, Source.of(path, Objects.requireNonNull(read.model().image(id).bytes()))));
    return sources;
  }

  /** Kits that were converted in bulk have names like {@code wall.gltf.glb}. */
  private static String name(Path file) {
    return FileNames.stem(file).replaceFirst("(?i)(?<=.)\\.(gltf|glb|fbx|obj|dae|blend)$", "");
  }
}
