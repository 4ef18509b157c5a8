package dev.diorama.render.trace;

import dev.diorama.assets.Progress;
import dev.diorama.assets.light.Panorama;
import dev.diorama.render.api.DepthOfField;
import dev.diorama.render.api.Lighting;
import dev.diorama.render.api.View;
import dev.diorama.render.vk.GpuBuffer;
import dev.diorama.render.vk.ScalarLayout;
import dev.diorama.render.vk.ShaderStruct;
import dev.diorama.render.vk.Transfers;
import dev.diorama.shaders.Shader;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3fc;

/**
 * The path tracer's service to the baker: light measured at points, and plain rays. Each call works
 * in short dispatches, reports its progress between them, and returns pre-exposed light.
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

  /** Only its layout is used. */
  record Segment(Vector3fc origin, Vector3fc direction) implements ShaderStruct {}

  /**
   * A sensor's floats from {@link #paths}: red, green and blue, the squared luminance, and the
   * paths from inside a solid.
   */
  public static final int PATH_FLOATS =
      ScalarLayout.of(PathAccumulator.SensorSums.class).size() / Float.BYTES;

  /** A sensor's floats from {@link #lamps}; see lamps.comp. */
  public static final int LAMP_FLOATS = ScalarLayout.of(LampSums.class).size() / Float.BYTES;

  /** A segment's floats for {@link #cast}: its start, and the way to its end. */
  public static final int SEGMENT_FLOATS = ScalarLayout.of(Segment.class).size() / Float.BYTES;

  /**
   * A segment's floats from {@link #cast}: the normal of the front of what it meets, and the share
   * of it before that.
   */
  public static final int TOUCH_FLOATS = 4;

  /** So many are on the device at a time. */
  private static final int BATCH = 1 << 20;

  private interface BatchRun {
    /** Fills {@code results}, for the batch that begins with the element {@code first}. */
    void run(GpuBuffer inputs, int first, int count, MemorySegment results, Progress progress);
  }

  private interface Constants {
    ShaderStruct of(long scene, long inputs, long outputs, int first, int count);
  }

  private final PathTracer tracer;
  private final View view;
  private final DispatchPacer pathPacer;

  /** Waits for the BVH. Only the view's camera is used, and only to bind one. */
  public SensorTracer(PathTracer tracer, View view, Lighting lighting, Progress progress) {
    this.tracer = tracer;
    this.view = view;
    pathPacer = new DispatchPacer(tracer.gpu);
    while (!tracer.prepare(view, lighting)) {
      progress.reached(0);
    }
  }

  /**
   * The sums of so many paths, of what a white surface sends back of all light but the lamps' and
   * the sun's direct one.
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

  public static void setSegment(float[] segments, int index, Vector3fc start, Vector3fc toEnd) {
    for (int axis = 0; axis < 3; axis++) {
      segments[SEGMENT_FLOATS * index + axis] = start.get(axis);
      segments[SEGMENT_FLOATS * index + 3 + axis] = toEnd.get(axis);
    }
  }

  /** What each segment meets first. The share is 1 where that is nothing. */
  public float[] cast(float[] segments, Progress progress) {
    return map(
        Shader.TRACE_SEGMENTS,
        segments,
        SEGMENT_FLOATS,
        TOUCH_FLOATS,
        progress,
        CastConstants::new);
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

  private void accumulate(PathAccumulator paths, int samples, Progress progress) {
    while (paths.samples() < samples) {
      paths.advance(view, samples);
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
                  view,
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
