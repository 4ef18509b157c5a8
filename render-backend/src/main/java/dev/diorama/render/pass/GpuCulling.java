package dev.diorama.render.pass;

import dev.diorama.render.scene.GpuScene;
import dev.diorama.render.vk.CommandEncoder;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuBuffer;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GrowableBuffer;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.ScalarLayout;
import dev.diorama.render.vk.ShaderStruct;
import dev.diorama.shaders.Shader;
import java.util.List;

/**
 * GPU-driven culling and LOD selection. Compute shaders test each primitive in the clusters that
 * the CPU has left, sort those that pass, and write their draws.
 */
final class GpuCulling implements GpuResource {
  /**
   * A mesh with more primitives than this is culled by several threads, unless the clusters alone
   * make {@link #ENOUGH_GROUPS} workgroups.
   */
  private static final int PRIMITIVES_PER_THREAD = 16;

  private static final int ENOUGH_GROUPS = 1024;

  /** About how many counters the atomics are spread over. */
  private static final int COUNTERS = 1024;

  /** See culling.glsl. */
  record CullConstants(
      long clusters,
      long entries,
      long sorted,
      long counters,
      long commands,
      long jobs,
      long groups,
      long triangles,
      long hiZ,
      long lastSeen,
      int lastSeenMask,
      int lastFrame,
      int stripes,
      int minRows,
      int content,
      int phase,
      boolean stable,
      boolean cullsSmall,
      float lodError,
      float maxComputeWidth,
      float occluderWidth)
      implements ShaderStruct {}

  record RunConstants(long sorted, long commands, long triangles, int itemCount)
      implements ShaderStruct {}

  record DrawCommand(int vertexCount, int instanceCount, int firstVertex, int firstInstance)
      implements ShaderStruct {}

  record IndexedDrawCommand(
      int indexCount, int instanceCount, int firstIndex, int vertexOffset, int firstInstance)
      implements ShaderStruct {}

  record RowStart(int job, int entry) implements ShaderStruct {}

  /**
   * Which of a queue's items are wanted. The hardware takes the wide ones, and the compute
   * rasteriser the rest, at once or in two phases.
   */
  enum Phase {
    HARDWARE,
    COMPUTE,
    OCCLUDERS,
    /** What {@link #OCCLUDERS} has deferred. No other culling may come between the two. */
    OCCLUDEES
  }

  /**
   * How a queue's items are shared among the phases.
   *
   * @param maxComputeWidth in pixels
   * @param hiZ the address of the occluders' pyramid
   * @param triangles the address of a 64-bit sum of what passes, or 0
   */
  record Split(float maxComputeWidth, OcclusionHistory.Table history, long hiZ, long triangles) {}

  /**
   * The draws of the items that passed culling. They are valid until the next culling.
   *
   * @param sorted the address of the keys and items
   * @param commands a draw for each row of the LOD table, or for each item of the forward queue
   * @param jobs the address of each row's {@link RowStart}
   * @param groups the size of the compute rasteriser's dispatch
   */
  record Draws(long sorted, GpuBuffer commands, long jobs, GpuBuffer groups) {}

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final RadixSort sort;
  private final GrowableBuffer entries;
  private final GrowableBuffer sorted;
  private final GrowableBuffer counters;
  private final GrowableBuffer drawCommands;
  private final GrowableBuffer jobs;
  private final GrowableBuffer groups;

  GpuCulling(Gpu gpu, Pipelines pipelines) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    sort = new RadixSort(gpu, pipelines);
    entries = new GrowableBuffer(gpu);
    sorted = new GrowableBuffer(gpu);
    counters = new GrowableBuffer(gpu);
    drawCommands = new GrowableBuffer(gpu);
    jobs = new GrowableBuffer(gpu);
    groups = new GrowableBuffer(gpu);
  }

  /**
   * Groups a phase's items by LOD. Where the order of drawing would show, each group is in the
   * order of its nodes.
   */
  Draws byLod(DrawQueue.Contents queue, Phase phase, Split split) {
    int lodCount = queue.scene().batches().lodCount();
    boolean stable = phase == Phase.HARDWARE && !queue.view().target().isDepthOnly();
    int clusters = queue.visible().clusters();
    int stripes = Math.min(Math.ceilDiv(COUNTERS, lodCount), clusters);
    long counterBytes = (long) Integer.BYTES * lodCount * stripes;
    CommandEncoder commands = gpu.commands();
    commands.zero(counters.scratch(counterBytes), counterBytes);
    commands.barrier();
    drawCommands.scratch(bytes(lodCount, DrawCommand.class));
    jobs.scratch(bytes(lodCount + 1, RowStart.class));
    groups.scratch(3 * Integer.BYTES);

    CullConstants constants = cull(queue, phase, split, stripes, stable);
    commands.dispatchGroups(pipelines.compute(Shader.CULL_DRAW_COMMANDS), constants, 1, 1, 1);
    if (stable) {
      // The key of what is culled is all ones, and so sorts last.
      return draws(
          sort.record(
              constants.entries(),
              constants.sorted(),
              queue.visible().items(),
              Integer.SIZE - Integer.numberOfLeadingZeros(lodCount)));
    }
    commands.dispatchGroups(
        pipelines.compute(Shader.CULL_COUNTING_SORT), constants, clusters, 1, 1);
    return draws(constants.sorted());
  }

  /** Sorts the forward queue by layer, and blended layers back to front. Ties go by node. */
  Draws byLayer(DrawQueue.Contents queue, long triangles) {
    int items = queue.visible().items();
    drawCommands.scratch(bytes(items, IndexedDrawCommand.class));
    CullConstants constants =
        cull(
            queue,
            Phase.HARDWARE,
            new Split(0, OcclusionHistory.Table.NONE, 0, triangles),
            1,
            true);
    long ordered = sort.record(constants.entries(), constants.sorted(), items, Integer.SIZE);
    gpu.commands()
        .dispatch(
            pipelines.compute(Shader.CULL_DRAW_RUNS),
            new RunConstants(ordered, constants.commands(), triangles, items),
            items,
            1);
    return draws(ordered);
  }

  @Override
  public void close() {
    sort.close();
    List.of(entries, sorted, counters, drawCommands, jobs, groups).forEach(GrowableBuffer::close);
  }

  @SuppressWarnings("EnumOrdinal")
  private CullConstants cull(
      DrawQueue.Contents queue, Phase phase, Split split, int stripes, boolean stable) {
    GpuScene scene = queue.scene();
    int items = queue.visible().items();
    boolean resumes = phase == Phase.OCCLUDEES;
    var constants =
        new CullConstants(
            queue.clusters(),
            (resumes ? entries.current() : entries.scratch((long) Long.BYTES * items)).address(),
            sorted.scratch((long) Long.BYTES * items).address(),
            counters.current().address(),
            drawCommands.current().address(),
            jobs.current().address(),
            groups.current().address(),
            split.triangles(),
            split.hiZ(),
            split.history().address(),
            split.history().mask(),
            split.history().lastFrame(),
            stripes,
            gpu.limits().dispatchRows(),
            queue.content().ordinal(),
            phase.ordinal(),
            stable,
            scene.isLodEnabled() && !queue.view().wireframe(),
            scene.isLodEnabled() ? queue.view().lodError() : 0,
            split.maxComputeWidth(),
            split.history().occluderShare() * queue.view().height());
    int clusters = queue.visible().clusters();
    int threadsPerNode =
        Math.min(
            Math.ceilDiv(scene.meshes().maxPrimitives(), PRIMITIVES_PER_THREAD),
            Math.ceilDiv(ENOUGH_GROUPS, clusters));
    gpu.commands()
        .dispatchGroups(
            pipelines.compute(resumes ? Shader.CULL_OCCLUSION : Shader.CULL),
            constants,
            clusters,
            threadsPerNode,
            1);
    return constants;
  }

  private Draws draws(long ordered) {
    return new Draws(ordered, drawCommands.current(), jobs.current().address(), groups.current());
  }

  private static long bytes(int count, Class<? extends ShaderStruct> element) {
    return (long) count * ScalarLayout.of(element).size();
  }
}
