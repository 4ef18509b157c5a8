package dev.diorama.render.bake;

import dev.diorama.assets.Progress;
import dev.diorama.render.trace.SensorTracer;
import dev.diorama.render.trace.Sensors;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.joml.Vector3f;

/**
 * Bakes the lightmaps. Light that has bounced is path traced and denoised. The lamps' direct light
 * is kept apart, as one directional light for each texel, so that normal maps, bevels and
 * highlights still respond to it.
 */
final class LightmapBaker {
  /** The pixels of the four images. */
  @SuppressWarnings("ArrayRecordComponent")
  record Lightmaps(int width, int[] ambient, int[] direct, int[] direction, int[] sight) {}

  /** The paths that find out which texels lie inside a solid, and need no more. */
  private static final int SURVEY_PATHS = 8;

  private static final int FILTER_ROUNDS = 64;
  private static final int MIN_PATHS = 16;
  private static final int MAX_PATHS = 512;

  private final AtlasTexels texels;
  private final SensorTracer tracer;
  private final BakeBudget budget;
  private final float texelSize;
  private final BitSet insideSolid = new BitSet();

  LightmapBaker(AtlasTexels texels, float density, SensorTracer tracer, BakeBudget budget) {
    this.texels = texels;
    this.tracer = tracer;
    this.budget = budget;
    texelSize = 1 / density;
  }

  /** Whether a sensor's paths say that it lies inside a solid. */
  static boolean isInsideSolid(float[] sums, int sensor, int samples) {
    return sums[SensorTracer.PATH_FLOATS * sensor + SensorTracer.PATH_INSIDE] > 0.3f * samples;
  }

  Lightmaps bake(float exposure, Progress progress) {
    float[] sums = tracer.paths(texels.sensors, SURVEY_PATHS, 0, progress.part(0, 0.15));
    IntStream.range(0, texels.count())
        .filter(texel -> isInsideSolid(sums, texel, SURVEY_PATHS))
        .forEach(insideSolid::set);
    TexelLinks links =
        new TexelLinks(texels, insideSolid, texelSize, tracer, progress.part(0.15, 0.2));
    int[] open =
        IntStream.range(0, texels.count()).filter(texel -> !insideSolid.get(texel)).toArray();
    Arrays.stream(open)
        .parallel()
        .forEach(texel -> texels.sensors.setOpenSides(texel, links.openSides(texel)));
    Sensors sensors = texels.sensors.subset(open);

    int samples =
        Math.clamp(
            budget.paths() / Math.max(open.length, 1) / SURVEY_PATHS * SURVEY_PATHS,
            MIN_PATHS,
            MAX_PATHS);
    addTo(
        sums,
        open,
        tracer.paths(sensors, samples - SURVEY_PATHS, 1, progress.part(0.2, 0.85)),
        SensorTracer.PATH_FLOATS);
    float[] lamps = new float[SensorTracer.LAMP_FLOATS * texels.count()];
    addTo(
        lamps,
        open,
        tracer.lamps(sensors, budget.lampRays(), texelSize / 2, progress.part(0.85, 0.94)),
        SensorTracer.LAMP_FLOATS);
    float[] ambient =
        LinkedDiffusion.filter(
            sums,
            samples,
            links.links,
            TexelLinks.STRAIGHT_SIDES,
            FILTER_ROUNDS,
            progress.part(0.94, 1));
    return encode(
        stitched(ambient, 3, links),
        stitched(lamps, SensorTracer.LAMP_FLOATS, links),
        TexelSight.of(texels, insideSolid, links, tracer),
        1 / exposure);
  }

  private static void addTo(float[] all, int[] chosen, float[] values, int floats) {
    for (int i = 0; i < values.length; i++) {
      all[floats * chosen[i / floats] + i % floats] += values[i];
    }
  }

  /**
   * Texels of different charts that stand on one spot of a smooth surface get their mean, so that
   * no seam shows.
   */
  private float[] stitched(float[] values, int floats, TexelLinks links) {
    float[] result = values.clone();
    IntStream.range(0, texels.count())
        .parallel()
        .forEach(texel -> {
          int count = 1;
          for (int side = 0; side < TexelLinks.STRAIGHT_SIDES; side++) {
            int other = links.links[TexelLinks.STRAIGHT_SIDES * texel + side];
            if (other >= 0 && !texels.shareChart(texel, other) && coincide(texel, other)) {
              count++;
              for (int i = 0; i < floats; i++) {
                result[floats * texel + i] +=
                    (values[floats * other + i] - result[floats * texel + i]) / count;
              }
            }
          }
        });
    return result;
  }

  private boolean coincide(int texel, int other) {
    return texels
                .get(texel, Sensors.Part.POSITION)
                .distance(texels.get(other, Sensors.Part.POSITION))
            < 0.3f * texelSize
        && texels.get(texel, Sensors.Part.NORMAL).dot(texels.get(other, Sensors.Part.NORMAL))
            > 0.98f;
  }

  private Lightmaps encode(float[] ambient, float[] lamps, int[] sight, float scale) {
    int size = texels.width * texels.height;
    Lightmaps maps =
        new Lightmaps(texels.width, new int[size], new int[size], new int[size], new int[size]);
    Arrays.fill(maps.sight(), TexelSight.OPEN);
    Arrays.fill(maps.direction(), LightEncoding.direction(new Vector3f(), 0, 0));
    IntStream.range(0, texels.count())
        .parallel()
        .forEach(texel -> {
          int pixel = texels.pixels[texel];
          maps.sight()[pixel] = sight[texel];
          int source = insideSolid.get(texel) ? darkestAround(texel, ambient) : texel;
          int at = 3 * source;
          maps.ambient()[pixel] =
              LightEncoding.rgbe(
                  scale * ambient[at], scale * ambient[at + 1], scale * ambient[at + 2]);

          at = SensorTracer.LAMP_FLOATS * source;
          int vector = at + SensorTracer.LAMP_VECTOR;
          maps.direction()[pixel] =
              LightEncoding.direction(
                  new Vector3f(lamps[vector], lamps[vector + 1], lamps[vector + 2]),
                  lamps[at + SensorTracer.LAMP_TOTAL],
                  lamps[at + SensorTracer.LAMP_SUN]);
          // Shading multiplies by the cosine again. It is taken from the direction as stored, so
          // that rounding leaves no bands.
          float headOnScale =
              scale
                  / Math.max(
                      LightEncoding.direction(maps.direction()[pixel])
                          .normalize()
                          .dot(texels.get(source, Sensors.Part.NORMAL)),
                      0.01f);
          maps.direct()[pixel] =
              LightEncoding.rgbe(
                  headOnScale * lamps[at],
                  headOnScale * lamps[at + 1],
                  headOnScale * lamps[at + 2]);
        });
    return maps;
  }

  /** The light of a texel inside a solid shows only in a gap too narrow for any other texel. */
  private int darkestAround(int texel, float[] ambient) {
    return IntStream.range(0, AtlasTexels.SIDES)
        .map(side -> texels.neighbour(texel, side))
        .filter(other -> other >= 0 && !insideSolid.get(other))
        .boxed()
        .min(Comparator.comparingDouble(other -> LightEncoding.luminance(ambient, 3 * other)))
        .orElse(texel);
  }
}
