package dev.diorama.render.bake;

import dev.diorama.assets.Progress;
import dev.diorama.assets.light.BakedLight;
import dev.diorama.assets.material.Rgba;
import dev.diorama.render.trace.SegmentHits;
import dev.diorama.render.trace.Segments;
import dev.diorama.render.trace.SensorTracer;
import dev.diorama.render.trace.Sensors;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.joml.Vector3f;

/**
 * Bakes the light probes. Each has an ambient cube, the lamps as one directional light, and how far
 * it sees along each axis, by which a surface leaves out the probes that stand behind a wall.
 */
final class ProbeBaker {
  private static final int SIDES = ProbeGrid.SIDES;

  /** How far a probe looks, in steps of the grid. */
  private static final float SIGHT = 1.25f;

  /** Probes lie far apart, so their light is filtered less than a lightmap's. */
  private static final int FILTER_ROUNDS = 6;

  // A probe's words, after one for each side of its ambient cube. See docs/baked-light-format.md.
  private static final int DIRECT = 6;
  private static final int DIRECTION = 7;
  private static final int SIGHT_WORDS = 8;

  final BitSet insideSolid = new BitSet();

  private final ProbeGrid grid;
  private final SensorTracer tracer;
  private final Sensors faces;

  ProbeBaker(ProbeGrid grid, SensorTracer tracer) {
    this.grid = grid;
    this.tracer = tracer;
    faces = new Sensors(SIDES * grid.count());
    for (int face = 0; face < faces.count(); face++) {
      faces.set(face, Sensors.Part.POSITION, grid.position(face / SIDES));
      faces.set(face, Sensors.Part.NORMAL, ProbeGrid.axis(face % SIDES));
      faces.set(face, Sensors.Part.FACE, ProbeGrid.axis(face % SIDES));
    }
  }

  /** The first word of every probe, then the second, and so on. */
  int[] bake(int samples, float exposure, Progress progress) {
    float[] sums = tracer.paths(faces, samples, 2, progress.part(0, 0.9));
    for (int probe = 0; probe < grid.count(); probe++) {
      insideSolid.set(
          probe,
          IntStream.range(SIDES * probe, SIDES * (probe + 1))
                  .filter(face -> LightmapBaker.isInsideSolid(sums, face, samples))
                  .count()
              > SIDES / 2);
    }
    float[] sight = sight();
    float[] ambient =
        LinkedDiffusion.filter(sums, samples, links(sight), SIDES, FILTER_ROUNDS, Progress.NONE);
    // A lamp that happens to hang by a probe must not light the whole cell as if it were that near.
    float[] lamps = tracer.lamps(faces, 1, grid.spacing() / 2, progress.part(0.9, 1));
    int[] words = new int[BakedLight.PROBE_WORDS * grid.count()];
    IntStream.range(0, grid.count())
        .filter(probe -> !insideSolid.get(probe))
        .forEach(probe -> {
          int[] own = encode(probe, ambient, lamps, sight, 1 / exposure);
          for (int i = 0; i < own.length; i++) {
            words[i * grid.count() + probe] = own[i];
          }
        });
    return words;
  }

  /** For each face, the steps to the first surface. */
  private float[] sight() {
    Segments segments = new Segments(faces.count());
    for (int face = 0; face < faces.count(); face++) {
      segments.set(
          face,
          grid.position(face / SIDES),
          ProbeGrid.axis(face % SIDES).mul(SIGHT * grid.spacing()));
    }
    SegmentHits hits = tracer.cast(segments, Progress.NONE);
    float[] sight = new float[faces.count()];
    for (int face = 0; face < sight.length; face++) {
      sight[face] = SIGHT * hits.fraction(face);
    }
    return sight;
  }

  /** Links each face to the same face of each neighbouring probe that no wall hides. */
  private int[] links(float[] sight) {
    int[] links = new int[SIDES * faces.count()];
    Arrays.setAll(
        links,
        link -> {
          int probe = link / SIDES / SIDES;
          int other = grid.neighbour(probe, link % SIDES);
          boolean seen =
              other >= 0
                  && sight[SIDES * probe + link % SIDES] > 1
                  && !insideSolid.get(probe)
                  && !insideSolid.get(other);
          return seen ? SIDES * other + link / SIDES % SIDES : -1;
        });
    return links;
  }

  private int[] encode(int probe, float[] ambient, float[] lamps, float[] sight, float scale) {
    // The differences of opposite faces are the sum of the directions to the lamps.
    Vector3f vector = new Vector3f();
    Vector3f colour = new Vector3f();
    float total = 0;
    float sun = 0;
    for (int side = 0; side < SIDES; side++) {
      int at = SensorTracer.LAMP_FLOATS * (SIDES * probe + side);
      vector.fma(LightEncoding.luminance(lamps, at), ProbeGrid.axis(side));
      colour.add(lamps[at], lamps[at + 1], lamps[at + 2]);
      total += lamps[at + SensorTracer.LAMP_TOTAL] / 3;
      sun = Math.max(sun, lamps[at + SensorTracer.LAMP_SUN]);
    }
    float strength = vector.length();
    boolean lit = strength > 1e-12f;
    colour.mul(lit ? strength / Rgba.luminance(colour.x, colour.y, colour.z) : 0);

    int[] words = new int[BakedLight.PROBE_WORDS];
    for (int side = 0; side < SIDES; side++) {
      int face = SIDES * probe + side;
      int at = SensorTracer.LAMP_FLOATS * face;
      // What the one direction does not account for is added to the cube.
      Vector3f light =
          new Vector3f(lamps[at], lamps[at + 1], lamps[at + 2])
              .fma(lit ? -Math.max(vector.dot(ProbeGrid.axis(side)), 0) / strength : 0, colour)
              .max(new Vector3f())
              .div((float) Math.PI)
              .add(ambient[3 * face], ambient[3 * face + 1], ambient[3 * face + 2])
              .mul(scale);
      words[side] = LightEncoding.rgbe(light.x, light.y, light.z);
      words[SIGHT_WORDS + side % 2] |=
          LightEncoding.toByte((float) Math.floor(200 * sight[face])) << (8 * (side / 2))
              | 0xff000000;
    }
    words[DIRECT] = LightEncoding.rgbe(scale * colour.x, scale * colour.y, scale * colour.z);
    words[DIRECTION] = LightEncoding.direction(vector, total, sun);
    return words;
  }
}
