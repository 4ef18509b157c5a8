package dev.diorama.editor.export.godot;

import dev.diorama.assets.image.Images;
import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.mesh.Bounds;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.joml.Matrix3x2f;
import org.joml.Vector2f;

/**
 * The UV mapping that all of a Godot material's maps share. Godot has one UV transform for a
 * material, and one sampler, which repeats or clamps on both axes.
 *
 * <p>The layout is a rectangle of the main map's texture space. Along each axis it spans the common
 * period of all the maps, such as two tiles of a mirrored map. If they have none, it spans all that
 * the meshes cover. A map that does not fill the rectangle as it is gets baked into a new image.
 */
record UvLayout(MapLayer main, Interval u, Interval v, boolean repeats) {
  /** The longest side of a baked image, unless its source needs more to be mirrored. */
  private static final int USUAL_SIDE = 4096;

  private static final int LONGEST_SIDE = 8192;

  /** A map whose texels do not line up with the baked ones is resampled at least this finely. */
  private static final int RESAMPLED_SIDE = 256;

  private static final int LONGEST_PERIOD = 16;
  private static final float EPSILON = 1e-4f;

  /** A stretch of one axis of texture space. */
  record Interval(float start, float length) {
    static final Interval UNIT = new Interval(0, 1);

    /** From that space to where the interval runs from 0 to 1. */
    float normalize(float coordinate) {
      return (coordinate - start) / length;
    }
  }

  /**
   * @param maps the main one first. All read the same UV set
   * @param covered the box around the meshes' UVs in the main map's texture space
   * @param moves whether the transform is animated, so that the meshes come to cover more
   */
  static UvLayout of(
      List<MapLayer> maps, Supplier<Bounds> covered, boolean moves, TextureBaker images) {
    MapLayer main = maps.getFirst();
    UvLayout repeated = new UvLayout(main, Interval.UNIT, Interval.UNIT, true);
    UvLayout clamped = new UvLayout(main, Interval.UNIT, Interval.UNIT, false);
    if (maps.stream()
        .allMatch(map -> map.wraps(Sampler.Wrap.CLAMP) && clamped.sharesTransform(map))) {
      return clamped;
    }
    int[] periods = {repeated.period(maps, 0), repeated.period(maps, 1)};
    if (periods[0] == 1 && periods[1] == 1) {
      return repeated;
    }
    Bounds box = covered.get();
    if (box.isEmpty() || (!moves && isInUnitSquare(box))) {
      return clamped;
    }
    Interval[] intervals = new Interval[2];
    boolean repeats = false;
    for (int axis = 0; axis < 2; axis++) {
      boolean periodic =
          periods[axis] > 0 && (moves || periods[axis] <= Math.max(box.size().get(axis), 2));
      intervals[axis] =
          periodic
              ? new Interval(0, periods[axis])
              : around(box, axis, side(images.size(main), axis));
      repeats |= periodic;
    }
    return new UvLayout(main, intervals[0], intervals[1], repeats);
  }

  static boolean isInUnitSquare(Bounds box) {
    return Math.min(box.minX(), box.minY()) > -EPSILON
        && Math.max(box.maxX(), box.maxY()) < 1 + EPSILON;
  }

  /** In whole texels, with a margin so that filtering does not wrap around. */
  private static Interval around(Bounds box, int axis, int texels) {
    int margin = 1 + texels / 32;
    double first = Math.floor(box.min().get(axis) * texels) - margin;
    double end = Math.ceil(box.max().get(axis) * texels) + margin;
    return new Interval((float) (first / texels), (float) ((end - first) / texels));
  }

  /**
   * After how many of the main map's tiles along an axis all the maps repeat; 0 if they never do.
   */
  private int period(List<MapLayer> maps, int axis) {
    return IntStream.rangeClosed(1, LONGEST_PERIOD)
        .filter(
            tiles -> maps.stream().allMatch(map -> repeatsAfter(map, step(map, axis).mul(tiles))))
        .findFirst()
        .orElse(0);
  }

  private static boolean repeatsAfter(MapLayer map, Vector2f shift) {
    return IntStream.range(0, 2)
        .allMatch(axis -> {
          double off =
              switch (map.wrap(axis)) {
                case CLAMP -> shift.get(axis);
                case REPEAT -> Math.IEEEremainder(shift.get(axis), 1);
                case MIRROR -> Math.IEEEremainder(shift.get(axis), 2);
              };
          return Math.abs(off) < EPSILON;
        });
  }

  /** How far a map's coordinates move for one of the main map's tiles along an axis. */
  private Vector2f step(MapLayer map, int axis) {
    return fromMain(map).transformDirection(new Vector2f().setComponent(axis, 1));
  }

  private Matrix3x2f fromMain(MapLayer map) {
    return sharesTransform(map)
        ? new Matrix3x2f()
        : new Matrix3x2f(map.transform()).mul(main.transform().invert(new Matrix3x2f()));
  }

  private boolean sharesTransform(MapLayer map) {
    return map.transform().equals(main.transform(), 1e-6f);
  }

  /** Godot takes its filter from the minification filter alone, and magnification shows more. */
  Sampler sampler() {
    Sampler own = main.sampler();
    Sampler.Wrap wrap = repeats ? Sampler.Wrap.REPEAT : Sampler.Wrap.CLAMP;
    return new Sampler(own.magnify(), own.magnify(), own.mipmaps(), wrap, wrap);
  }

  /** The map as it lies over the layout's unit square. */
  MapLayer place(MapLayer map) {
    return map.withTransform(
        fromMain(map).translate(u.start(), v.start()).scale(u.length(), v.length()));
  }

  /** Whether the map's own image can be used. In a large one, filter and edge hardly show. */
  boolean keepsImage(MapLayer map, TextureBaker images) {
    return isUnit()
        && sharesTransform(map)
        && (linesUp(map)
            || Math.min(images.size(map).width(), images.size(map).height()) >= RESAMPLED_SIDE);
  }

  private boolean isUnit() {
    return u.equals(Interval.UNIT) && v.equals(Interval.UNIT);
  }

  /** Whether copying the map's texels gives the same picture under the layout's sampler. */
  private boolean linesUp(MapLayer map) {
    boolean losesWrap =
        isUnit()
            && !repeats
            && map.sampler().magnify() == Sampler.Filter.LINEAR
            && (map.wrap(0) == Sampler.Wrap.REPEAT || map.wrap(1) == Sampler.Wrap.REPEAT);
    return sharesTransform(map)
        && map.sampler().magnify() == main.sampler().magnify()
        && !losesWrap;
  }

  /** The size at which to bake a map. */
  Images.Size size(MapLayer map, TextureBaker images) {
    Images.Size own = images.size(map);
    return new Images.Size(
        (int) Math.min(wantedSide(map, own, 0), longestSide(own)),
        (int) Math.min(wantedSide(map, own, 1), longestSide(own)));
  }

  /** Whether the map can be baked without losing detail. */
  boolean holds(MapLayer map, TextureBaker images) {
    return keepsImage(map, images)
        || IntStream.range(0, 2)
            .allMatch(axis ->
                place(map).transform().isFinite()
                    && wantedSide(map, images.size(map), axis) <= longestSide(images.size(map)));
  }

  private long wantedSide(MapLayer map, Images.Size own, int axis) {
    double exact =
        step(map, axis).mul(own.width(), own.height()).length()
            * (double) (axis == 0 ? u : v).length();
    long texels = Math.max(Math.round(exact), 1);
    boolean copied = linesUp(map) && Math.abs(exact - texels) < 0.01;
    return copied ? texels : texels * Math.ceilDiv(RESAMPLED_SIDE, texels);
  }

  private static int longestSide(Images.Size own) {
    int side = Math.max(own.width(), own.height());
    return Math.max(Math.clamp(2L * side, USUAL_SIDE, LONGEST_SIDE), side);
  }

  private static int side(Images.Size size, int axis) {
    return axis == 0 ? size.width() : size.height();
  }
}
