package dev.diorama.editor.ui;

import dev.diorama.assets.AtomicFile;
import dev.diorama.assets.Progress;
import dev.diorama.assets.builtin.BasicShape;
import dev.diorama.assets.gltf.GltfWriter;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.project.Opener;
import java.nio.file.Path;

/** Files for the window to open. */
final class Fixtures {
  private Fixtures() {}

  static Path png(Path file, int rgb) {
    byte[] rgba = {(byte) (rgb >> 16), (byte) (rgb >> 8), (byte) rgb, -1};
    AtomicFile.write(file, Images.encodePng(new Pixels(1, 1, rgba))::writeTo);
    return file;
  }

  static Path model(Path file, BasicShape shape) {
    GltfWriter.writeGlb(shape.model(), file, Progress.NONE);
    return file;
  }

  static Document read(Path file) {
    return Opener.open(file, ReadAccess.STRICT, Progress.NONE).value();
  }
}
