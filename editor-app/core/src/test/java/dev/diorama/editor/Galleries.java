package dev.diorama.editor;

import dev.diorama.assets.Paintings;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.image.Images;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.feature.library.ImageFile;
import dev.diorama.editor.feature.library.LibraryUpdate;
import dev.diorama.editor.feature.scatter.ScatterLayout;
import dev.diorama.editor.feature.scatter.Scattering;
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
    Document gallery = of(Integer.parseInt(arguments[0]), _ -> 1024, 1024, Scattering.Fit.CROP);
    Scenes.export(gallery, Path.of(arguments[1]));
  }

  public static Document of(int count, IntUnaryOperator width, int height, Scattering.Fit fit) {
    List<ImageFile> images =
        IntStream.range(0, count)
            .parallel()
            .mapToObj(i ->
                new ImageFile(
                    "picture " + i,
                    Images.encodeJpeg(Paintings.of(i, width.applyAsInt(i), height), 85),
                    null))
            .toList();
    Ids pictures = Ids.of(IntStream.range(0, count));
    Scattering rows =
        Scattering.of(
                new ScatterLayout.Grid((int) Math.ceil(Math.sqrt(2 * count)), 1, 1.2, 2.5), QUAD)
            .with("gallery", new Scattering.Gallery(pictures, -1, 0, fit));
    return Scenes.withShapes()
        .after(new LibraryUpdate(List.of(), images))
        .after(Scenes.scatter("gallery", new Vector3d(), rows))
        .document();
  }
}
