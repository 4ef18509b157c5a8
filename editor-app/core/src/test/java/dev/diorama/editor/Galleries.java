package dev.diorama.editor;

import dev.diorama.assets.Paintings;
import dev.diorama.assets.image.Images;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Scatter;
import dev.diorama.editor.document.ScatterLayout;
import dev.diorama.editor.edit.AddGallery;
import dev.diorama.editor.edit.ImageFile;
import dev.diorama.editor.edit.Import;
import dev.diorama.editor.spatial.World;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/** A gallery of different JPEG pictures on quads, made as a user makes one. */
public final class Galleries {
  private static final int QUAD = 0;

  private Galleries() {}

  /** Writes one of so many pictures of 1024 x 1024 to a .glb. */
  public static void main(String[] arguments) {
    Document gallery = of(Integer.parseInt(arguments[0]), _ -> 1024, 1024, Scatter.Fit.CROP);
    Scenes.export(gallery, Path.of(arguments[1]));
  }

  public static Document of(int count, IntUnaryOperator width, int height, Scatter.Fit fit) {
    List<ImageFile> images =
        IntStream.range(0, count)
            .parallel()
            .mapToObj(i ->
                new ImageFile(
                    "picture " + i,
                    Images.encodeJpeg(Paintings.of(i, width.applyAsInt(i), height), 85),
                    null))
            .toList();
    Scatter rows =
        Scatter.of(
            new ScatterLayout.Grid((int) Math.ceil(Math.sqrt(2 * count)), 0, 1.2, 2.5), QUAD);
    return Scenes.empty()
        .after(Import.basicShapes())
        .after(
            new AddGallery(
                World.EMPTY, new Vector3d(), rows, AddGallery.Pictures.of(images), 0, fit))
        .document();
  }
}
