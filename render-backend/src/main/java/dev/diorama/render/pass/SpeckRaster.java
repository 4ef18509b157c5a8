package dev.diorama.render.pass;

import dev.diorama.render.scene.Contents;
import dev.diorama.render.scene.DrawState;
import dev.diorama.render.scene.Vertices;
import dev.diorama.render.vk.Buffer;
import dev.diorama.render.vk.Commands;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GrowingBuffer;
import dev.diorama.render.vk.Layout;
import dev.diorama.render.vk.Pipeline;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.Resource;
import dev.diorama.render.vk.Struct;
import dev.diorama.shaders.Shader;
import java.util.List;
import org.joml.Matrix4fc;
import org.joml.Vector2i;
import org.joml.Vector2ic;

/**
 * Finds the nearest triangle of a queue's specks at each sample. The near ones go first, and the
 * far ones that they hide are left out. That takes nothing from earlier frames, so nothing comes
 * late.
 */
final class SpeckRaster implements Resource {
  /** How many large triangles' bands are shared out. Further ones are drawn by one thread each. */
  private static final int BAND_ROOM = 1 << 21;

  record SpeckStep(
      Matrix4fc toClip,
      long list,
      long hits,
      long bands,
      long colours,
      long vertices,
      long indices,
      Vector2ic size,
      int vertexWords,
      int triangleBits)
      implements Struct {}

  record SpeckList(
      long drawn,
      long levels,
      long commands,
      long jobs,
      long nearJobs,
      long pyramid,
      long triangles,
      int pyramidLevels,
      int bandRoom,
      boolean countTriangles)
      implements Struct {}

  record LaunchStep(long count, long groups, int most, int threadsEach, int fewestRows)
      implements Struct {}

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final DepthPyramid pyramid;
  private final GrowingBuffer list;
  private final GrowingBuffer hits;
  private final GrowingBuffer bands;
  private final GrowingBuffer groups;

  SpeckRaster(Gpu gpu, Pipelines pipelines) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    pyramid = new DepthPyramid(gpu, pipelines);
    list = new GrowingBuffer(gpu);
    hits = new GrowingBuffer(gpu);
    bands = new GrowingBuffer(gpu);
    groups = new GrowingBuffer(gpu);
  }

  /** What a hit has left for the triangle's number. A level with more is left to the rasteriser. */
  static int triangleBits(DrawQueue queue) {
    return Math.min(3 + Integer.numberOfLeadingZeros(queue.capacity), 24);
  }

  /** How many rows to deal a dispatch out to. See rows.glsl. */
  int rows() {
    return gpu.limits().lavapipe() ? Runtime.getRuntime().availableProcessors() : 1;
  }

  /** Nothing but depths, as floats, for a sight that has no far specks. */
  Buffer depths(DrawQueue queue, Contents scene, Sight sight) {
    SpeckStep step = begin(queue, scene, sight, Float.BYTES, 0);
    if (sight.hasSpecks(queue)) {
      phase(queue, step, queue.speckPhases.getFirst(), 0, switches(scene, false, true));
    } else {
      gpu.commands().barrier();
    }
    return hits.current();
  }

  /** Returns the constants by which later shaders read the hits, and reach {@code colours}. */
  SpeckStep hits(DrawQueue queue, Contents scene, Sight sight, int samples, long colours) {
    SpeckStep step = begin(queue, scene, sight, Long.BYTES * samples, colours);
    List<Boolean> switches = switches(scene, samples > 1, false);
    DrawQueue.Phase near = queue.speckPhases.getFirst();
    DrawQueue.Phase far = queue.speckPhases.getLast();
    phase(queue, step, near, 0, switches);
    long depths = pyramid.build(step.hits(), step.size(), samples, near.jobCount(), far.jobCount());
    phase(queue, step, far, depths, switches);
    return step;
  }

  @Override
  public void close() {
    pyramid.close();
    List.of(list, hits, bands, groups).forEach(GrowingBuffer::close);
  }

  private List<Boolean> switches(Contents scene, boolean multisampled, boolean shadow) {
    DrawState any = DrawState.anySpeck(scene.batches().groups());
    return Surfaces.switches(
        any, false, gpu.limits().lavapipe(), false, List.of(multisampled, shadow));
  }

  private SpeckStep begin(
      DrawQueue queue, Contents scene, Sight sight, int pixelBytes, long colours) {
    long bytes = (long) pixelBytes * sight.width() * sight.height();
    gpu.commands().barrier();
    gpu.commands().zero(hits.scratch(bytes), bytes);
    return new SpeckStep(
        sight.toClip(),
        list.scratch(Layout.of(SpeckList.class).size()).address(),
        hits.current().address(),
        bands.scratch(Long.BYTES * (BAND_ROOM + 1L)).address(),
        colours,
        scene.geometry().vertices().address(),
        scene.geometry().indices().address(),
        new Vector2i(sight.width(), sight.height()),
        Vertices.FORMAT.stride() / Integer.BYTES,
        triangleBits(queue));
  }

  /** {@code depths} is the pyramid to test against, or 0. */
  private void phase(
      DrawQueue queue, SpeckStep step, DrawQueue.Phase phase, long depths, List<Boolean> switches) {
    Commands commands = gpu.commands();
    commands.write(
        list.current(),
        new SpeckList(
            queue.drawn.current().address(),
            queue.levels.current().address(),
            phase.commands(),
            phase.jobs(),
            queue.speckPhases.getFirst().jobCount(),
            depths,
            queue.triangles,
            depths == 0 ? 0 : DepthPyramid.LEVELS,
            BAND_ROOM,
            queue.triangles != 0));
    commands.zero(bands.current(), Long.BYTES);
    commands.barrier();

    launch(
        pipelines.compute(Shader.SPECK_RASTER, switches),
        step,
        phase.jobCount(),
        Integer.MAX_VALUE,
        1);
    int lanes = gpu.limits().lavapipe() ? 8 : 32;
    launch(
        pipelines.compute(Shader.SPECK_BANDS, switches, lanes),
        step,
        step.bands(),
        BAND_ROOM,
        lanes);
  }

  /** Runs so many threads for each of the things that the device has counted. */
  private void launch(Pipeline pipeline, SpeckStep step, long count, int most, int threadsEach) {
    Buffer size = groups.scratch(3 * Integer.BYTES);
    var launch = new LaunchStep(count, size.address(), most, threadsEach, rows());
    gpu.commands().compute(pipelines.compute(Shader.SPECK_LAUNCH), launch, 1, 1);
    gpu.commands().compute(pipeline, step, size);
  }
}
