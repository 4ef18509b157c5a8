package dev.diorama.editor.export.godot;

import dev.diorama.assets.Progress;
import dev.diorama.assets.Sketch;
import dev.diorama.assets.gltf.GltfWriter;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Variants;
import dev.diorama.editor.export.FlatScene;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Exports for Godot from glTF that a test writes. */
final class GodotFiles {
  private GodotFiles() {}

  static Model prepare(Document document, List<String> warnings) {
    return GodotConverter.prepare(
        FlatScene.of(document).model(), Variants.chosen(document), warnings::add, Progress.NONE);
  }

  /** Writes the export of a file, and returns its warnings. */
  static List<String> export(Path source, Path glb) {
    List<String> warnings = new ArrayList<>();
    GltfWriter.writeGlb(prepare(Scenes.open(source).document(), warnings), glb, Progress.NONE);
    return warnings;
  }

  /**
   * A primitive's members for a pyramid on the square from -0.5 to 0.5, with its tip at a height of
   * 1.
   */
  static String pyramid(Sketch sketch) {
    return "'attributes':{'POSITION':%d},'indices':%d"
        .formatted(
            sketch.floats(3, -0.5, 0, -0.5, 0.5, 0, -0.5, 0.5, 0, 0.5, -0.5, 0, 0.5, 0, 1, 0),
            sketch.indices(1, 0, 4, 2, 1, 4, 3, 2, 4, 0, 3, 4, 0, 1, 2, 0, 2, 3));
  }

  /** A node's members for a collision setting. */
  static String solid(String fit) {
    return "'extras':{'diorama':{'collision':'%s'}}".formatted(fit);
  }
}
