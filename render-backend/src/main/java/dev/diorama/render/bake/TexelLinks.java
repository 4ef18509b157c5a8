package dev.diorama.render.bake;

import dev.diorama.assets.Progress;
import dev.diorama.render.trace.SegmentHits;
import dev.diorama.render.trace.Segments;
import dev.diorama.render.trace.SensorTracer;
import dev.diorama.render.trace.Sensors;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Which texels see their neighbours, by a ray between the two. A link also leads from a chart's
 * border to the surface that continues it, in another chart or instance. Filtering along links thus
 * crosses seams, and never a wall.
 */
final class TexelLinks {
  /** +u, +v, -u and -v. */
  static final int STRAIGHT_SIDES = 4;

  private static final float MIN_COSINE = 0.8f;
  private static final int BATCH = 1 << 18;

  /** For each straight side of each texel, the texel that it is linked to, or -1. */
  final int[] links;

  private final AtlasTexels texels;
  private final BitSet insideSolid;

  /** For each texel, a bit for each side on which it sees the next one of its chart. */
  private final byte[] clear;

  TexelLinks(
      AtlasTexels texels,
      BitSet insideSolid,
      float texelSize,
      SensorTracer tracer,
      Progress progress) {
    this.texels = texels;
    this.insideSolid = insideSolid;
    links = new int[STRAIGHT_SIDES * texels.count()];
    clear = new byte[texels.count()];
    Arrays.fill(links, -1);
    Borders borders = new Borders(texelSize);
    for (int first = 0; first < texels.count(); first += BATCH) {
      int end = Math.min(first + BATCH, texels.count());
      // A candidate is a texel and its side in the upper half, and the other texel in the lower.
      long[] candidates =
          IntStream.range(AtlasTexels.SIDES * first, AtlasTexels.SIDES * end)
              .parallel()
              .mapToLong(at ->
                  (long) at << 32
                      | Integer.toUnsignedLong(
                          candidate(at / AtlasTexels.SIDES, at % AtlasTexels.SIDES, borders)))
              .filter(candidate -> (int) candidate >= 0)
              .toArray();
      Segments segments = new Segments(candidates.length);
      IntStream.range(0, candidates.length)
          .parallel()
          .forEach(i ->
              writeSegment(
                  (int) (candidates[i] >> 32) / AtlasTexels.SIDES,
                  (int) candidates[i],
                  segments,
                  i));
      SegmentHits hits =
          tracer.cast(
              segments,
              progress.part((double) first / texels.count(), (double) end / texels.count()));
      for (int i = 0; i < candidates.length; i++) {
        if (hits.isMiss(i)) {
          link((int) (candidates[i] >> 32), (int) candidates[i]);
        }
      }
    }
  }

  /** A bit for each straight side with a link. */
  int openSides(int texel) {
    int sides = 0;
    for (int side = 0; side < STRAIGHT_SIDES; side++) {
      sides |= links[STRAIGHT_SIDES * texel + side] >= 0 ? 1 << side : 0;
    }
    return sides;
  }

  /**
   * Whether a wall parts a texel from the next of its chart. A chair's leg does not, since a third
   * texel sees both.
   */
  boolean isWalledOff(int texel, int side) {
    if (sees(texel, side)) {
      return false;
    }
    int other = texels.neighbour(texel, side);
    for (int out = 0; out < AtlasTexels.SIDES; out++) {
      for (int back = 0; sees(texel, out) && back < AtlasTexels.SIDES; back++) {
        if (sees(other, back) && texels.neighbour(other, back) == texels.neighbour(texel, out)) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean sees(int texel, int side) {
    return (clear[texel] >> side & 1) != 0;
  }

  /** Within a chart, only one of two texels casts the ray. */
  private int candidate(int texel, int side, Borders borders) {
    int other = insideSolid.get(texel) ? -1 : texels.neighbour(texel, side);
    if (other >= 0) {
      return (side & 2) == 0 && !insideSolid.get(other) ? other : -1;
    }
    return side < STRAIGHT_SIDES && !insideSolid.get(texel) ? borders.continuing(texel, side) : -1;
  }

  private void link(int at, int other) {
    int texel = at / AtlasTexels.SIDES;
    int side = at % AtlasTexels.SIDES;
    if (side < STRAIGHT_SIDES) {
      links[STRAIGHT_SIDES * texel + side] = other;
    }
    if (texels.shareChart(texel, other)) {
      clear[texel] = (byte) (clear[texel] | 1 << side);
      clear[other] = (byte) (clear[other] | 1 << (side ^ 2));
      if (side < STRAIGHT_SIDES) {
        links[STRAIGHT_SIDES * other + (side ^ 2)] = texel;
      }
    }
  }

  /** The ends are raised so far that the ray clears the bulge of a curved surface between them. */
  private void writeSegment(int texel, int other, Segments segments, int index) {
    Vector3f from = texels.get(texel, Sensors.Part.POSITION);
    Vector3f to = texels.get(other, Sensors.Part.POSITION);
    Vector3f fromFace = texels.get(texel, Sensors.Part.FACE);
    Vector3f toFace = texels.get(other, Sensors.Part.FACE);
    float lift = from.distance(to) * (0.01f + 0.5f * fromFace.distance(toFace));
    to.fma(lift, toFace).sub(from.fma(lift, fromFace));
    segments.set(index, from, to);
  }

  /** A spatial hash of the texels at charts' borders. */
  private final class Borders {
    private final float texelSize;
    private final int[] last;
    private final int[] earlier = new int[texels.count()];

    Borders(float texelSize) {
      this.texelSize = texelSize;
      last = new int[Integer.highestOneBit(Math.max(texels.count(), 1))];
      Arrays.fill(last, -1);
      int[] borders =
          IntStream.range(0, texels.count())
              .parallel()
              .filter(texel ->
                  !insideSolid.get(texel)
                      && IntStream.range(0, STRAIGHT_SIDES)
                          .anyMatch(side -> texels.neighbour(texel, side) < 0))
              .toArray();
      for (int texel : borders) {
        int bucket = bucketOf(texels.get(texel, Sensors.Part.POSITION), 0);
        earlier[texel] = last[bucket];
        last[bucket] = texel;
      }
    }

    /** The nearest texel beyond a side, on a surface that goes on from this one; or -1. */
    int continuing(int texel, int side) {
      Vector3f position = texels.get(texel, Sensors.Part.POSITION);
      Vector3f normal = texels.get(texel, Sensors.Part.NORMAL);
      Vector3f outwards = texels.step(texel, side).normalize(texelSize);
      Vector3f wanted = position.fma(0.25f, outwards, new Vector3f());
      Vector3f lowCorner = wanted.sub(texelSize, texelSize, texelSize, new Vector3f());
      Vector3f scratch = new Vector3f();
      int best = -1;
      float least = texelSize;
      for (int corner = 0; corner < 8; corner++) {
        for (int other = last[bucketOf(lowCorner, corner)]; other >= 0; other = earlier[other]) {
          float distance =
              texels.sensors.get(other, Sensors.Part.POSITION, scratch).distance(wanted);
          if (distance < least
              && !texels.shareChart(texel, other)
              && Math.abs(scratch.sub(position).dot(normal)) < 0.25f * texelSize
              && texels.sensors.get(other, Sensors.Part.NORMAL, scratch).dot(normal) > MIN_COSINE) {
            least = distance;
            best = other;
          }
        }
      }
      return best;
    }

    /**
     * Of the cell that holds a point, or of one of the seven after it. A cell is two texels wide.
     */
    private int bucketOf(Vector3fc point, int corner) {
      int hash = 0;
      for (int axis = 0; axis < 3; axis++) {
        hash =
            (hash + (int) Math.floor(point.get(axis) / (2 * texelSize)) + (corner >> axis & 1))
                * 0x9e3779b1;
        hash ^= hash >>> 15;
      }
      return hash & (last.length - 1);
    }
  }
}
