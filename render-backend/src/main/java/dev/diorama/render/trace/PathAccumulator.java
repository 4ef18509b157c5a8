package dev.diorama.render.trace;

import dev.diorama.render.api.DepthOfField;
import dev.diorama.render.api.View;
import dev.diorama.render.vk.GpuBuffer;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.ScalarLayout;
import dev.diorama.render.vk.ShaderStruct;
import dev.diorama.shaders.Shader;
import java.util.Arrays;
import org.joml.Vector2i;
import org.joml.Vector2ic;
import org.joml.Vector3fc;
import org.joml.Vector4fc;

/** The sums of the paths of some pixels or sensors, which grow by one short dispatch at a time. */
final class PathAccumulator implements GpuResource {
  record PathConstants(
      long scenes,
      long sums,
      long sensors,
      int source,
      Vector2ic size,
      int firstTile,
      int tileStride,
      int tileCount,
      int firstSample,
      int endSample,
      int seed,
      float aperture,
      float focusDistance,
      boolean skyBackground)
      implements ShaderStruct {}

  /** Only its layout is used. */
  record PixelSums(
      Vector4fc direct,
      Vector4fc indirect,
      Vector4fc emitted,
      Vector3fc albedo,
      Vector3fc normal,
      Vector3fc position,
      float surfaces,
      float depth)
      implements ShaderStruct {}

  /** Only its layout is used. */
  record SensorSums(Vector4fc light, float inside) implements ShaderStruct {}

  /** Where paths begin; see path.comp. */
  enum Source {
    CAMERA(0),
    PANORAMAS(1),
    IRRADIANCE(2);
    private final int code;

    Source(int code) {
      this.code = code;
    }
  }

  /**
   * What is traced. {@code seed} tells apart the random numbers of sensors that have the same
   * index.
   */
  record Job(
      Source source, int width, int height, long sensors, int seed, DepthOfField depthOfField) {}

  /**
   * The most paths that a thread follows in one dispatch. More keep the lanes busier, but make the
   * shortest possible dispatch longer.
   */
  private static final int MAX_PASS = 8;

  /** Tiles are visited in steps of a prime that does not divide their count; see path.comp. */
  private static final int[] STRIDES = {251, 241, 239, 233};

  final GpuBuffer sums;
  private final PathTracer tracer;
  private final Job job;
  private final DispatchPacer pacer;
  private final int tiles;
  private int samples;
  private int passEnd;
  private int nextTile;

  PathAccumulator(PathTracer tracer, Job job, DispatchPacer pacer) {
    this.tracer = tracer;
    this.job = job;
    this.pacer = pacer;
    boolean pixels = job.source() != Source.IRRADIANCE;
    tiles =
        pixels
            ? Math.ceilDiv(job.width(), 8) * Math.ceilDiv(job.height(), 8)
            : Math.ceilDiv(job.width(), PathTracer.TILE);
    long bytes = ScalarLayout.of(pixels ? PixelSums.class : SensorSums.class).size();
    sums = new GpuBuffer(tracer.gpu, GpuBuffer.Usage.DEVICE, bytes * job.width() * job.height());
  }

  /** The paths that every pixel has. Some have more, unless a pass has just ended. */
  int samples() {
    return samples;
  }

  /** The paths of the average pixel. */
  double meanSamples() {
    return samples + (double) (passEnd - samples) * nextTile / tiles;
  }

  /** Runs one dispatch towards so many paths for each, and waits for it. */
  void advance(View view, int wanted) {
    if (nextTile == 0) {
      passEnd = Math.min(samples + MAX_PASS, wanted);
    }
    int count = pacer.groups(tiles - nextTile, passEnd - samples);
    int stride =
        Arrays.stream(STRIDES).filter(prime -> tiles % prime != 0).findFirst().orElseThrow();
    tracer.dispatch(
        Shader.TRACE_PATHS,
        view,
        count,
        scene ->
            new PathConstants(
                scene,
                sums.address(),
                job.sensors(),
                job.source().code,
                new Vector2i(job.width(), job.height()),
                nextTile,
                stride,
                tiles,
                samples,
                passEnd,
                job.seed(),
                job.depthOfField().aperture(),
                job.depthOfField().focusDistance(),
                view.background() instanceof View.Background.Sky));
    pacer.run(count, passEnd - samples);
    nextTile = (nextTile + count) % tiles;
    samples = nextTile == 0 ? passEnd : samples;
  }

  @Override
  public void close() {
    tracer.gpu.timeline().retire(sums);
  }
}
