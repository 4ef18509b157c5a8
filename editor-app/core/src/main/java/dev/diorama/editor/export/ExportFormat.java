package dev.diorama.editor.export;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.Progress;
import dev.diorama.assets.gltf.GltfWriter;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.obj.ObjWriter;
import dev.diorama.assets.usd.UsdzWriter;
import dev.diorama.assets.web.WebPage;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The formats that a scene can be exported to. */
public enum ExportFormat {
  GLB("glTF, one file"),
  GLTF("glTF, with its files beside it"),
  OBJ("Wavefront OBJ, with its materials and images beside it"),
  USDZ("USDZ, one file"),
  HTML("A page that shows the scene, in a folder to put on a web server"),
  TSCN("A Godot scene, with a folder of its resources beside it");

  private final String description;

  ExportFormat(String description) {
    this.description = description;
  }

  public static Optional<ExportFormat> of(Path file) {
    String suffix = FileNames.suffix(file);
    return Arrays.stream(values()).filter(format -> format.suffix().equals(suffix)).findFirst();
  }

  public String description() {
    return description;
  }

  /** Without its dot. */
  public String suffix() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether it is glTF, or has that inside. */
  public boolean isGltf() {
    return this == GLB || this == GLTF || this == HTML;
  }

  void write(Model model, Path file, String title, Progress progress) {
    switch (this) {
      case GLB -> GltfWriter.writeGlb(model, file, progress);
      case GLTF -> GltfWriter.writeGltf(model, file, progress);
      case OBJ -> ObjWriter.write(model, file, progress);
      case USDZ -> UsdzWriter.write(model, file, progress);
      case TSCN -> throw new IllegalStateException("A Godot scene is more than a model.");
      case HTML ->
          WebPage.write(
              model,
              file,
              title.isBlank() ? title(file.toAbsolutePath().normalize()) : title,
              progress);
    }
  }

  private static String title(Path page) {
    String stem = FileNames.stem(page);
    return stem.equals("index") ? FileNames.name(page.resolveSibling(".").normalize()) : stem;
  }
}
