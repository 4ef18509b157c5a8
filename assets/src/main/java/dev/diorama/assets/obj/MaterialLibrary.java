package dev.diorama.assets.obj;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.SideFiles;
import dev.diorama.assets.image.ImageFormat;
import dev.diorama.assets.image.PixelOperation;
import dev.diorama.assets.interchange.BakedImage;
import dev.diorama.assets.interchange.UniqueNames;
import dev.diorama.assets.interchange.VisibleScene;
import dev.diorama.assets.obj.MtlMaterial.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** An OBJ's {@code .mtl} file, and the images that it names. */
final class MaterialLibrary {
  /**
   * The most pixels in the tinted copies of one image. Further tints stay factors, as the format
   * intends, so that a thousand colours do not make a thousand large files.
   */
  private static final long MAX_TINTED_PIXELS = 1 << 26;

  private final VisibleScene scene;
  private final Map<Integer, String> names = new HashMap<>();
  private final Map<Integer, Set<PixelOperation>> tints = new HashMap<>();

  MaterialLibrary(VisibleScene scene) {
    this.scene = scene;
    UniqueNames unique = new UniqueNames();
    scene
        .materials()
        .keySet()
        .forEach(
            id -> names.put(id, unique.take(ObjWriter.word(scene.materialName(id, "material")))));
  }

  String name(int material) {
    return Objects.requireNonNull(names.get(material));
  }

  /** Writes the library and its images, and returns its file's name. */
  String write(String hint, SideFiles sideFiles, Progress progress) {
    List<Statement> statements = new ArrayList<>();
    scene
        .materials()
        .forEach((id, material) -> {
          statements.add(new Statement("\nnewmtl " + name(id), null));
          statements.addAll(new MtlMaterial(scene, material, this::isAffordable).statements());
        });
    List<BakedImage> images =
        statements.stream().map(Statement::image).filter(Objects::nonNull).toList();
    Map<BakedImage, String> files = new HashMap<>();
    BakedImage.bakeAll(images, scene.model(), progress)
        .forEach((image, bytes) -> {
          // A name that began with a dash would be read as one of a map's options.
          String stem = image.stem(scene.model()).replace('-', '_');
          files.put(
              image,
              sideFiles.add(
                  stem, ImageFormat.of(bytes).orElseThrow().suffixes().getFirst(), bytes));
        });
    StringBuilder text = new StringBuilder("# Diorama\n");
    statements.forEach(
        line -> text.append(line.text()).append(files.getOrDefault(line.image(), "")).append('\n'));
    return sideFiles.add(hint, "mtl", Blob.of(text.toString()));
  }

  private boolean isAffordable(BakedImage tinted) {
    Set<PixelOperation> made = tints.computeIfAbsent(tinted.image(), _ -> new HashSet<>());
    long pixels =
        scene
            .model()
            .image(tinted.image())
            .size()
            .map(size -> (long) size.width() * size.height())
            .orElse(-1L);
    if (pixels > 0 && made.size() * pixels < MAX_TINTED_PIXELS) {
      made.add(tinted.operation());
    }
    return made.contains(tinted.operation());
  }
}
