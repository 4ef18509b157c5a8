package dev.diorama.editor.edit;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Scatter;
import dev.diorama.editor.document.Scatter.Gallery;
import dev.diorama.editor.document.Scatter.Picture;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Fits a gallery's picture again when an edit has given it other proportions. */
final class Refit {
  private Refit() {}

  /** {@code before} is the document that the edit began with. */
  static void apply(Document before, Draft draft) {
    before
        .scatters()
        .recipes()
        .forEachRow(root -> {
          Gallery was = Objects.requireNonNull(before.scatters().recipes().get(root)).gallery();
          if (was != null) {
            refit(root, was, before, draft);
          }
        });
  }

  private static void refit(int root, Gallery was, Document before, Draft draft) {
    Document now = draft.settle();
    Scatter recipe = now.scatters().recipes().get(root);
    Gallery gallery = recipe == null ? null : recipe.gallery();
    if (recipe == null
        || gallery == null
        || gallery.pictures().size() != was.pictures().size()
        || (gallery.equals(was)
            && now.model().table(Kind.IMAGE).equals(before.model().table(Kind.IMAGE)))) {
      return;
    }
    List<Picture> pictures =
        IntStream.range(0, was.pictures().size())
            .mapToObj(index ->
                measured(
                    gallery.pictures().get(index), now, bytes(was.pictures().get(index), before)))
            .toList();
    if (pictures.equals(gallery.pictures())) {
      return;
    }
    Gallery fitted = new Gallery(pictures, gallery.slot(), gallery.fit());
    draft.setRecipe(root, recipe.with(fitted));
    GalleryFit hanging = new GalleryFit(draft, fitted);
    for (int instance : now.children(root).stream().filter(now::isLive).toArray()) {
      int index = now.scatters().keys().get(instance);
      if (index >= 0
          && index < pictures.size()
          && !pictures.get(index).equals(gallery.pictures().get(index))) {
        now.subtrees(Ids.of(instance)).stream()
            .filter(part -> now.template(part) >= 0 && now.nodes().mesh(now.template(part)) >= 0)
            .filter(
                part -> now.look(part).slot(gallery.slot()).image() == pictures.get(index).image())
            .limit(1)
            .forEach(part ->
                hanging.rehang(index, instance, part, gallery.pictures().get(index).aspect()));
      }
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private static Picture measured(Picture picture, Document document, @Nullable Blob old) {
    Blob bytes = bytes(picture, document);
    if (bytes == null || bytes == old) {
      return picture;
    }
    try {
      var size = Images.size(bytes);
      return new Picture(picture.image(), size.width() / (float) size.height());
    } catch (Refusal _) {
      // The viewport tells of a broken image, and any shape will do for its checkerboard.
      return picture;
    }
  }

  private static @Nullable Blob bytes(Picture picture, Document document) {
    var images = document.model().table(Kind.IMAGE);
    return images.has(picture.image()) ? images.get(picture.image()).bytes() : null;
  }
}
