package dev.diorama.render.bake;

import dev.diorama.assets.Progress;
import dev.diorama.render.trace.SegmentHits;
import dev.diorama.render.trace.Segments;
import dev.diorama.render.trace.SensorTracer;
import dev.diorama.render.trace.Sensors;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.joml.Vector3f;

/**
 * Prevents light leaks: stores how far each texel beside a wall sees along its surface. A shader
 * leaves a texel out of its bilinear filter for points that lie past that, so neither light nor
 * darkness comes under a wall, however thin it is.
 */
final class TexelSight {
  /** The pixel of a texel with no wall near it. That of one inside a solid is 0. */
  static final int OPEN = -1;

  /** In texels. The farther hits tell the slant of a wall that runs almost along an axis. */
  private static final float RANGE = 8;

  private static final int SIDES = AtlasTexels.SIDES;

  private TexelSight() {}

  /** A pixel for each texel. */
  static int[] of(AtlasTexels texels, BitSet insideSolid, TexelLinks links, SensorTracer tracer) {
    int[] walled =
        IntStream.range(0, texels.count())
            .parallel()
            .filter(texel ->
                !insideSolid.get(texel)
                    && IntStream.range(0, SIDES)
                        .anyMatch(side -> {
                          int other = texels.neighbour(texel, side);
                          return other >= 0
                              && !insideSolid.get(other)
                              && links.isWalledOff(texel, side);
                        }))
            .toArray();
    Segments segments = new Segments(SIDES * walled.length);
    for (int i = 0; i < SIDES * walled.length; i++) {
      int texel = walled[i / SIDES];
      Vector3f step = texels.step(texel, i % SIDES);
      segments.set(
          i,
          texels
              .get(texel, Sensors.Part.POSITION)
              .fma(0.01f * step.length(), texels.get(texel, Sensors.Part.FACE)),
          step.mul(RANGE));
    }
    SegmentHits hits = tracer.cast(segments, Progress.NONE);

    int[] pixels = new int[texels.count()];
    Arrays.setAll(pixels, texel -> insideSolid.get(texel) ? 0 : OPEN);
    for (int i = 0; i < walled.length; i++) {
      int first = SIDES * i;
      pixels[walled[i]] = encode(side -> hits.fraction(first + side));
    }
    return pixels;
  }

  /**
   * Each byte has a side's distance, over a bit that says whether the quadrant after that side is a
   * rectangle.
   */
  private static int encode(IntToDoubleFunction reach) {
    int pixel = 0;
    for (int side = 0; side < TexelLinks.STRAIGHT_SIDES; side++) {
      double first = reach.applyAsDouble(side);
      double second = reach.applyAsDouble((side + 1) % TexelLinks.STRAIGHT_SIDES);
      // Where the diagonal would end at one wall through both hits, and at two that meet in a
      // corner.
      double straight = first * second / (first + second);
      boolean rectangle =
          reach.applyAsDouble(TexelLinks.STRAIGHT_SIDES + side)
              > (straight + Math.min(first, second)) / 2;
      pixel |= (2 * (int) Math.round(127 * Math.sqrt(first)) + (rectangle ? 1 : 0)) << (8 * side);
    }
    return pixel;
  }
}
