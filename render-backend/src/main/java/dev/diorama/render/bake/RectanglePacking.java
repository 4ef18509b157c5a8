package dev.diorama.render.bake;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.joml.Vector2i;
import org.joml.Vector2ic;
import org.lwjgl.stb.STBRPContext;
import org.lwjgl.stb.STBRPNode;
import org.lwjgl.stb.STBRPRect;
import org.lwjgl.stb.STBRectPack;

/**
 * Rectangles that do not overlap, placed by stb's skyline packer, and the size of the area that
 * they take.
 */
record RectanglePacking(List<Vector2ic> corners, int width, int height) {
  /** The widths that are tried, over the side of a square of the rectangles' area. */
  private static final double[] WIDTHS = {1.05, 1.3, 1.6, 0.8, 2.2};

  /** Past so many rectangles the gaps are few at any width. */
  private static final int MANY = 500;

  /** The smallest that is found within a square of this side, if any. */
  static Optional<RectanglePacking> of(List<Vector2ic> sizes, int maxSide) {
    double side = Math.sqrt(sizes.stream().mapToDouble(size -> (double) size.x() * size.y()).sum());
    int widest = sizes.stream().mapToInt(Vector2ic::x).max().orElse(1);
    IntStream widths =
        Arrays.stream(WIDTHS)
            .limit(sizes.size() > MANY ? 2 : WIDTHS.length)
            .mapToInt(share -> Math.min(Math.max((int) Math.ceil(share * side), widest), maxSide));
    return widths
        .distinct()
        .mapToObj(width -> pack(sizes, width, maxSide))
        .flatMap(Optional::stream)
        .min(Comparator.comparingInt(packing -> packing.width * packing.height));
  }

  private static Optional<RectanglePacking> pack(List<Vector2ic> sizes, int width, int height) {
    try (STBRPContext context = STBRPContext.calloc();
        STBRPNode.Buffer skyline = STBRPNode.calloc(width);
        STBRPRect.Buffer rectangles = STBRPRect.calloc(Math.max(sizes.size(), 1))) {

      for (int i = 0; i < sizes.size(); i++) {
        rectangles.get(i).w(sizes.get(i).x()).h(sizes.get(i).y());
      }
      STBRectPack.stbrp_init_target(context, width, height, skyline);
      if (STBRectPack.stbrp_pack_rects(context, rectangles) == 0) {
        return Optional.empty();
      }
      List<Vector2ic> corners = new ArrayList<>();
      Vector2i end = new Vector2i(1);
      for (int i = 0; i < sizes.size(); i++) {
        corners.add(new Vector2i(rectangles.get(i).x(), rectangles.get(i).y()));
        end.max(corners.getLast().add(sizes.get(i), new Vector2i()));
      }
      return Optional.of(new RectanglePacking(corners, end.x, end.y));
    }
  }
}
