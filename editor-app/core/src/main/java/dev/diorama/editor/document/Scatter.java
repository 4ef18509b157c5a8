package dev.diorama.editor.document;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The recipe for a group of instances. The same recipe gives the same instances. Lengths and points
 * are in the space of the group's root, and angles in degrees.
 *
 * @param avoided nodes from whose meshes, and those under them, instances keep {@code margin} away
 * @param gallery if there is one, each of its pictures gets exactly one instance
 */
public record Scatter(
    ScatterLayout layout,
    List<Choice> models,
    int seed,
    Variation variation,
    Ids avoided,
    double margin,
    @Nullable Gallery gallery) {
  private static final int MAX_INSTANCES = 2_000_000;

  /** A library model's id, and its share of the instances against the other choices'. */
  public record Choice(int model, double weight) {}

  /**
   * How instances differ at random.
   *
   * @param turn how far each may be turned about its up axis, to either side
   * @param lean from 0, upright, to 1, along the surface's normal
   * @param images if there are any, each instance shows one of them on every slot
   */
  public record Variation(double turn, double minScale, double maxScale, double lean, Ids images) {
    public static final Variation NONE = new Variation(0, 1, 1, 0, Ids.EMPTY);
    public static final Variation NATURAL = new Variation(180, 0.8, 1.2, 0, Ids.EMPTY);
  }

  /** Pictures in their order, each shown on this slot of the model's first mesh. */
  public record Gallery(List<Picture> pictures, int slot, Fit fit) {}

  /** An image's id, and its width over its height. */
  public record Picture(int image, float aspect) {}

  /** What becomes of a picture whose proportions are not those of its slot. */
  public enum Fit {
    CROP,
    LETTERBOX,
    /** The instance is made wider or narrower. */
    RESIZE
  }

  /** Refuses more instances than one scatter or one fill may have. */
  public static void checkCount(double count) {
    if (!(count <= MAX_INSTANCES)) {
      throw new Refusal(
          "That would be about %,.0f instances, and the limit is %,d at a time."
              .formatted(count, MAX_INSTANCES));
    }
  }

  /** One model, with no variation. */
  public static Scatter of(ScatterLayout layout, int model) {
    return new Scatter(
        layout, List.of(new Choice(model, 1)), 1, Variation.NONE, Ids.EMPTY, 0, null);
  }

  public Scatter with(ScatterLayout other) {
    return new Scatter(other, models, seed, variation, avoided, margin, gallery);
  }

  public Scatter with(Variation other) {
    return new Scatter(layout, models, seed, other, avoided, margin, gallery);
  }

  public Scatter with(Gallery other) {
    return new Scatter(layout, models, seed, variation, avoided, margin, other);
  }

  public Scatter withModels(List<Choice> others) {
    return new Scatter(layout, others, seed, variation, avoided, margin, gallery);
  }

  public Scatter withSeed(int other) {
    return new Scatter(layout, models, other, variation, avoided, margin, gallery);
  }

  public Scatter avoiding(Ids nodes, double distance) {
    return new Scatter(layout, models, seed, variation, nodes, distance, gallery);
  }

  /** This recipe with each of its images' ids changed. */
  public Scatter withImages(IntUnaryOperator change) {
    Scatter changed =
        with(
            new Variation(
                variation.turn(),
                variation.minScale(),
                variation.maxScale(),
                variation.lean(),
                Ids.of(variation.images().stream().map(change))));
    return gallery == null
        ? changed
        : changed.with(
            new Gallery(
                gallery.pictures().stream()
                    .map(p -> new Picture(change.applyAsInt(p.image()), p.aspect()))
                    .toList(),
                gallery.slot(),
                gallery.fit()));
  }

  /** This recipe with each of its lists of nodes changed. */
  public Scatter withNodes(UnaryOperator<Ids> change) {
    Scatter changed = avoiding(change.apply(avoided), margin);
    return layout instanceof ScatterLayout.Area area
        ? changed.with(area.over(change.apply(area.surfaces()), area.dabs()))
        : changed;
  }
}
