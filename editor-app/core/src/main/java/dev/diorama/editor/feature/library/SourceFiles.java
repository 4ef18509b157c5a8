package dev.diorama.editor.feature.library;

import dev.diorama.assets.Blob;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.assimp.ModelReader;
import dev.diorama.assets.builtin.ImagePlane;
import dev.diorama.assets.exr.Exr;
import dev.diorama.assets.gltf.GltfFile;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.assets.image.Exif;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.volume.Volumes;
import dev.diorama.editor.document.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** Reads one model or image, with a note of the files that it came from. */
public final class SourceFiles {
  private static final Pattern DATA_MAP =
      mapName(
          "(normal|nor|nrm)(_?(gl|opengl|dx|directx))?|rough(ness)?|gloss(iness)?|smoothness|metal(lic|ness)?|(ambient_?)?occlusion|ao|orm|arm|disp(lacement)?|height|bump");
  private static final Pattern COLOUR_MAP =
      mapName("albedo|(base_?)?colou?r|col|diff(use)?|emissi(ve|on)");
  private static final int EXR_HEADER_BYTES = 1 << 20;

  private SourceFiles() {}

  private static Pattern mapName(String words) {
    return Pattern.compile("(?i).+[-_. ](" + words + ")([-_. ]\\d+k?)?");
  }

  public static ImageFile image(Path file) {
    try (Volumes volumes = new Volumes()) {
      return image(file, volumes);
    }
  }

  /** An OpenEXR image becomes a PNG, since no glTF can hold it. */
  static ImageFile image(Path file, Volumes volumes) {
    Blob bytes = volumes.read(file);
    if (Exr.isExr(bytes)) {
      Blob png =
          Refusal.withContext(file, () -> Images.encodePng(Exr.pixels(bytes, !isDataMap(file))));
      return new ImageFile(FileNames.stem(file), png, Source.of(file, bytes));
    }
    Refusal.withContext(file, () -> Images.size(bytes));
    Blob upright = Refusal.withContext(file, () -> Exif.upright(bytes));
    return new ImageFile(FileNames.stem(file), upright, bytes, Source.of(file, bytes));
  }

  /** Whether its name says that it holds numbers, such as normals, and not colours. */
  private static boolean isDataMap(Path file) {
    return DATA_MAP.matcher(FileNames.stem(file)).matches();
  }

  /** An OpenEXR image is a sky if it has a panorama's proportions, and is not named as a map. */
  static boolean isSky(Path file, Volumes volumes) {
    if (!FileType.IMAGE.matches(file) || !FileType.SKY.matches(file)) {
      return FileType.SKY.matches(file);
    }
    try {
      Images.Size size = Exr.size(volumes.of(file).header(file, EXR_HEADER_BYTES));
      return size.width() == 2 * size.height()
          && !isDataMap(file)
          && !COLOUR_MAP.matcher(FileNames.stem(file)).matches();
    } catch (IOException | Refusal _) {
      // Reading it as an image tells the user what is wrong.
      return false;
    }
  }

  /** An image as an upright plane. */
  public static ModelFile plane(Path file) {
    ImageFile image = image(file);
    Model model = Refusal.withContext(file, () -> ImagePlane.of(image.name(), image.bytes()));
    return new ModelFile(
        image.name(), "", model, List.of(), Map.of(0, Objects.requireNonNull(image.source())));
  }

  /** A model that becomes the document. Only its images are noted: nothing reloads the rest. */
  public static Outcome<ModelFile> scene(Path file, ReadAccess access, Progress progress) {
    GltfFile read =
        ModelReader.read(
            FileType.KIT.matches(file) ? KitListing.onlyModel(file) : file, access, progress);
    return new Outcome<>(
        new ModelFile(name(file), "", read.model(), List.of(), imageSources(read)),
        read.warnings());
  }

  /** A model for the library. */
  static Outcome<ModelFile> model(
      Path file, String category, ReadAccess access, Volumes volumes, Progress progress) {
    GltfFile read = ModelReader.read(file, access, volumes, progress);
    List<Source> sources = new ArrayList<>();
    read.sources().forEach((path, bytes) -> sources.add(Source.of(path, bytes)));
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
  static String name(Path file) {
    return FileNames.stem(file).replaceFirst("(?i)(?<=.)\\.(gltf|glb|fbx|obj|dae|blend)$", "");
  }
}
