package dev.diorama.editor.edit;

import dev.diorama.assets.image.Images;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Scatter;
import dev.diorama.editor.spatial.World;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.joml.Vector3dc;

/** Imports images, and adds a scatter with one instance for each. */
public record AddGallery(
    World recent, Vector3dc origin, Scatter scatter, Pictures pictures, int slot, Scatter.Fit fit)
    implements Edit {
  /** Images in the order of their names, with each one's width over its height. */
  public record Pictures(List<ImageFile> files, List<Float> aspects) {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

    /** Reads every header, so call it from a worker. */
    public static Pictures of(List<ImageFile> images) {
      List<ImageFile> sorted =
          images.stream().sorted(Comparator.comparing(image -> sortKey(image.name()))).toList();
      return new Pictures(
          sorted,
          sorted.stream()
              .map(image -> Images.size(image.bytes()))
              .map(size -> size.width() / (float) size.height())
              .toList());
    }

    /** As people count: photo2 comes before photo10. */
    private static String sortKey(String name) {
      return NUMBER
          .matcher(name.toLowerCase(Locale.ROOT))
          .replaceAll(number -> "0".repeat(18 - number.group().length()) + number.group());
    }
  }

  @Override
  public String label() {
    return "Add gallery";
  }

  @Override
  public boolean isByHand() {
    return false;
  }

  @Override
  public void apply(Draft draft) {
    List<Integer> ids = Import.addImages(draft, pictures.files());
    draft.settle();
    List<Scatter.Picture> hung = new ArrayList<>();
    for (int i = 0; i < ids.size(); i++) {
      hung.add(new Scatter.Picture(ids.get(i), pictures.aspects().get(i)));
    }
    new AddScatter(
            recent,
            "gallery",
            origin,
            scatter.with(new Scatter.Gallery(List.copyOf(hung), slot, fit)))
        .apply(draft);
  }
}
