package dev.diorama.render.trace;

import dev.diorama.assets.Progress;
import dev.diorama.assets.light.Panorama;
import dev.diorama.assets.model.Lens;
import dev.diorama.render.api.DepthOfField;
import dev.diorama.render.api.Lighting;
import dev.diorama.render.api.View;
import dev.diorama.render.trace.PathAccumulator.SensorSums;
import dev.diorama.render.vk.GpuBuffer;
import dev.diorama.render.vk.ScalarLayout;
import dev.diorama.render.vk.ShaderStruct;
import dev.diorama.render.vk.Transfers;
import dev.diorama.shaders.Shader;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4x3f;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Path tracing for the baker: measures light at points, and casts plain rays. Each call works in
 * short dispatches, reports its progress between them, and returns pre-exposed light.
 */
public final class SensorTracer {
  record LampConstants(
      long scenes, long sensors, long sums, int first, int count, int rays, float nearest)
      implements ShaderStruct {}

  record CastConstants(long scenes, long segments, long hits, int first, int count)
      implements ShaderStruct {}

  /** Only its layout is used. */
  record LampSums(Vector3fc irradiance, Vector3fc vector, float total, float sun)
      implements ShaderStruct {}

  /** A sensor's floats from {@link #paths}, which begin with red, green and blue. */
  public static final int PATH_FLOATS = ScalarLayout.of(SensorSums.class).size() / Float.BYTES;

  /** Among those, the sum of the squared luminances. */
  public static final int PATH_SQUARES = 3;

  /** Among those, the count of the paths that began inside a solid. */
  public static final int PATH_INSIDE = floatOffset(SensorSums.class, "inside");

  /**
   * A sensor's floats from {@link #lamps}, which begin with red, green and blue; see lamps.comp.
   */
  public static final int LAMP_FLOATS = ScalarLayout.of(LampSums.class).size() / Float.BYTES;

  public static final int LAMP_VECTOR = floatOffset(LampSums.class, "vector");
  public static final int LAMP_TOTAL = floatOffset(LampSums.class, "total");
  public static final int LAMP_SUN = floatOffset(LampSums.class, "sun");

  /** The shaders share the rasteriser's uniforms, so some camera must be bound. */
  private static final View ANY_VIEW =
      new View(
          new Matrix4x3f(),
          new Vector3f(),
          new Lens.Orthographic(1, 1, 0, 1),
          1,
          1,
          1,
          View.Mode.LIT,
          false,
          new View.Background.Sky(),
          0,
          0,
          View.Encoding.STRAIGHT_RGBA);

  /** The most sensors or segments that are on the device at a time. */
  private static final int BATCH = 1 << 20;

  private interface BatchRun {
    /** Fills {@code results}, for the batch that begins with the element {@code first}. */
    void run(GpuBuffer inputs, int first, int count, MemorySegment results, Progress progress);
  }

  private interface Constants {
    ShaderStruct of(long scene, long inputs, long outputs, int first, int count);
  }

  private final PathTracer tracer;
  private final DispatchPacer pathPacer;

  /** Waits for the BVH. */
  public SensorTracer(PathTracer tracer, Lighting lighting, Progress progress) {
    this.tracer = tracer;
    pathPacer = new DispatchPacer(tracer.gpu);
    while (!tracer.prepare(ANY_VIEW, lighting)) {
      progress.reached(0);
    }
  }

  /**
   * Sums so many paths for each sensor. A path measures the light that a white surface would
   * reflect there, without the direct light of the lamps and the sun.
   */
  public float[] paths(Sensors sensors, int samples, int seed, Progress progress) {
    return inBatches(
        sensors.words,
        Sensors.WORDS,
        PATH_FLOATS,
        progress,
        (inputs, first, count, results, part) -> {
          var job =
              new PathAccumulator.Job(
                  PathAccumulator.Source.IRRADIANCE,
                  count,
                  1,
                  inputs.address(),
                  (seed << 26) + first,
                  DepthOfField.NONE);
          try (PathAccumulator paths = new PathAccumulator(tracer, job, pathPacer)) {
            accumulate(paths, samples, part);
            Transfers.download(tracer.gpu, paths.sums, results);
          }
        });
  }

  /**
   * The lamps' direct light, with about so many shadow rays. No lamp counts as nearer than {@code
   * nearest}.
   */
  public float[] lamps(Sensors sensors, int rays, float nearest, Progress progress) {
    return map(
        Shader.TRACE_LAMPS,
        sensors.words,
        Sensors.WORDS,
        LAMP_FLOATS,
        progress,
        (scene, inputs, outputs, first, count) ->
            new LampConstants(
                scene, inputs, outputs, first, count, rays, Math.max(nearest, Float.MIN_NORMAL)));
  }

  public SegmentHits cast(Segments segments, Progress progress) {
    return new SegmentHits(
        map(
            Shader.TRACE_SEGMENTS,
            segments.words,
            Segments.WORDS,
            SegmentHits.WORDS,
            progress,
            CastConstants::new));
  }

  /** What is seen from each sensor, denoised, in so many rows. */
  public List<Panorama> panoramas(Sensors sensors, int rows, int samples, Progress progress) {
    int pixels = 2 * rows * rows;
    short[] halves = new short[4 * pixels * sensors.count()];
    GpuBuffer inputs = Transfers.upload(tracer.gpu, MemorySegment.ofArray(sensors.words));
    var job =
        new PathAccumulator.Job(
            PathAccumulator.Source.PANORAMAS,
            2 * rows,
            rows * sensors.count(),
            inputs.address(),
            0,
            DepthOfField.NONE);
    try (PathAccumulator paths = new PathAccumulator(tracer, job, pathPacer);
        Denoiser denoiser = new Denoiser(tracer, job.width(), job.height())) {
      accumulate(paths, samples, progress);
      IntStream.range(0, Denoiser.STEPS).forEach(step -> denoiser.run(paths, step));
      Transfers.download(tracer.gpu, denoiser.colours, MemorySegment.ofArray(halves));
    } finally {
      tracer.gpu.timeline().retire(inputs);
    }
    return IntStream.range(0, sensors.count())
        .mapToObj(sensor -> {
          float[] rgb = new float[3 * pixels];
          for (int i = 0; i < rgb.length; i++) {
            rgb[i] = Float.float16ToFloat(halves[4 * (sensor * pixels + i / 3) + i % 3]);
          }
          return new Panorama(rows, rgb);
        })
        .toList();
  }

  private static int floatOffset(Class<? extends ShaderStruct> struct, String field) {
    return ScalarLayout.of(struct).offset(field) / Float.BYTES;
  }

  private void accumulate(PathAccumulator paths, int samples, Progress progress) {
    while (paths.samples() < samples) {
      paths.advance(ANY_VIEW, samples);
      progress.reached(paths.meanSamples() / samples);
    }
  }

  /** Runs a shader once for each element. */
  private float[] map(
      Shader shader,
      float[] elements,
      int inputFloats,
      int outputFloats,
      Progress progress,
      Constants constants) {
    DispatchPacer pacer = new DispatchPacer(tracer.gpu);
    return inBatches(
        elements,
        inputFloats,
        outputFloats,
        progress,
        (inputs, _, count, results, part) -> {
          GpuBuffer outputs = new GpuBuffer(tracer.gpu, GpuBuffer.Usage.DEVICE, results.byteSize());
          try {
            int tiles = Math.ceilDiv(count, PathTracer.TILE);
            for (int done = 0; done < tiles; ) {
              int first = done * PathTracer.TILE;
              int groups = pacer.groups(tiles - done, 1);
              tracer.dispatch(
                  shader,
                  ANY_VIEW,
                  groups,
                  scene -> constants.of(scene, inputs.address(), outputs.address(), first, count));
              pacer.run(groups, 1);
              done += groups;
              part.reached((double) done / tiles);
            }
            Transfers.download(tracer.gpu, outputs, results);
          } finally {
            tracer.gpu.timeline().retire(outputs);
          }
        });
  }

  private float[] inBatches(
      float[] elements, int inputFloats, int outputFloats, Progress progress, BatchRun batch) {
    int total = elements.length / inputFloats;
    float[] results = new float[total * outputFloats];
    int size = Math.ceilDiv(total, Math.max(Math.ceilDiv(total, BATCH), 1));
    for (int first = 0; first < total; first += size) {
      int count = Math.min(size, total - first);
      GpuBuffer inputs =
          Transfers.upload(
              tracer.gpu,
              MemorySegment.ofArray(elements)
                  .asSlice(4L * inputFloats * first, 4L * inputFloats * count));
      try {
        batch.run(
            inputs,
            first,
            count,
            MemorySegment.ofArray(results)
                .asSlice(4L * outputFloats * first, 4L * outputFloats * count),
            progress.part((double) first / total, (double) (first + count) / total));
      } finally {
        tracer.gpu.timeline().retire(inputs);
      }
    }
    return results;
  }
}
