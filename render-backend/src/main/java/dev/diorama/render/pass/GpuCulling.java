package dev.diorama.render.pass;

import dev.diorama.assets.Refusal;
import dev.diorama.render.pass.DrawQueue.DrawCommand;
import dev.diorama.render.pass.DrawQueue.DrawInstance;
import dev.diorama.render.pass.RadixSort.KeyedItems;
import dev.diorama.render.scene.GpuScene;
import dev.diorama.render.scene.InstanceClusters;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuBuffer;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GrowableBuffer;
import dev.diorama.render.vk.Pipeline;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.ScalarLayout;
import dev.diorama.render.vk.ShaderStruct;
import dev.diorama.shaders.Shader;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4fc;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/**
 * GPU-driven frustum culling and LOD selection, which fill a {@link DrawQueue}. Compute shaders
 * count the visible primitives in the clusters that the CPU has left, list them by node, sort them
 * by a key, and write one indirect command for each key. Every step is stable, so the result is
 * deterministic unless a queue asks for any order.
 */
final class GpuCulling implements GpuResource {
  /** Software drivers cut long loops short, so no thread lists more primitives than this. */
  private static final int PRIMITIVES_PER_THREAD = 2048;

  /** About how many counters the counting sort spreads its atomics over. */
  private static final int COUNTERS = 4096;

  record CountConstants(
      Matrix4fc toClip,
      long clusters,
      long counts,
      int layers,
      boolean onlySelected,
      Vector2fc size,
      int samples)
      implements ShaderStruct {}

  record EmitConstants(
      Matrix4fc toClip,
      long clusters,
      long starts,
      long keys,
      long items,
      int layers,
      float height,
      float lodError,
      float maxComputeWidth,
      int maxComputeTriangles,
      int firstComputeKey,
      float occluderWidth,
      int counters)
      implements ShaderStruct {}

  record GatherConstants(
      long itemCount,
      long items,
      long instances,
      long lods,
      long runEnds,
      int capacity,
      boolean markRuns)
      implements ShaderStruct {}

  record DrawCommandConstants(
      long itemCount,
      long keys,
      long lods,
      long jobs,
      long commands,
      long triangles,
      int commandCount,
      int firstComputeKey,
      boolean countTriangles)
      implements ShaderStruct {}

  /** Items in the order of their keys, and the address of their number. */
  private record SortedItems(KeyedItems items, long count) {}

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final PrefixSum prefixSum;
  private final RadixSort sort;
  private final GrowableBuffer clusters;
  private final GrowableBuffer counts;

  GpuCulling(Gpu gpu, Pipelines pipelines) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    prefixSum = new PrefixSum(gpu, pipelines);
    sort = new RadixSort(gpu, pipelines, prefixSum);
    clusters = new GrowableBuffer(gpu);
    counts = new GrowableBuffer(gpu);
  }

  /** Queues what is visible, and adds its triangles to a 64-bit counter if given one. */
  void fill(DrawQueue queue, GpuScene scene, CullView cullView, @Nullable GpuBuffer triangles) {
    checkSize(queue, scene);
    InstanceClusters.Visible visible =
        scene
            .clusters()
            .inFrustum(cullView.toClip(), cullView.eye(), queue.layers, queue.onlySelected);
    int capacity = visible.primitives();
    queue.capacity = capacity;
    if (capacity == 0) {
      return;
    }
    gpu.commands().barrier();
    clusters.fill(visible.clusters().stream().toArray());
    gpu.commands().barrier();
    int nodes = visible.clusters().size() * InstanceClusters.NODES;
    boolean byDepth = queue.order == DrawQueue.Order.BACK_TO_FRONT;
    int lodCount = scene.batches().lodCount();
    int drawKeys = lodCount * (scene.instances().anyMirrored() ? 2 : 1);
    int firstComputeKey = byDepth ? capacity : drawKeys;
    int phases = !cullView.usesCompute(queue) ? 0 : cullView.occluderWidth() > 0 ? 2 : 1;
    int keys = drawKeys + phases * lodCount;
    int commandCount = byDepth ? capacity : keys;
    SortedItems ordered =
        queue.order == DrawQueue.Order.ANY
            ? countingSort(queue, scene, cullView, nodes, firstComputeKey, keys)
            : sort(queue, scene, cullView, nodes, firstComputeKey, keys);
    long itemCount = ordered.count();
    KeyedItems sorted = ordered.items();
    queue.triangles = triangles == null ? 0 : triangles.address();

    long instances = queue.instances.scratch(bytes(capacity, DrawInstance.class)).address();
    long runs = queue.runs.scratch(byDepth ? PrefixSum.bytes(capacity) : 0).address();
    long lods = queue.lods.scratch(4L * capacity).address();
    var gather =
        new GatherConstants(itemCount, sorted.items(), instances, lods, runs, capacity, byDepth);
    run(Shader.CULL_GATHER, gather, capacity, 1);
    if (byDepth) {
      prefixSum.record(runs, capacity);
    }
    var commands =
        new DrawCommandConstants(
            itemCount,
            byDepth ? runs : sorted.keys(),
            lods,
            queue.jobs.scratch(phases * PrefixSum.bytes(lodCount)).address(),
            queue.commands.scratch(bytes(commandCount, DrawCommand.class)).address(),
            queue.triangles,
            commandCount,
            firstComputeKey,
            triangles != null);
    run(Shader.CULL_DRAW_COMMANDS, commands, commandCount, 1);
    List<DrawQueue.Phase> computePhases = new ArrayList<>();
    for (int phase = 0; phase < phases; phase++) {
      long first =
          commands.commands() + bytes(firstComputeKey + phase * lodCount, DrawCommand.class);
      long jobs = commands.jobs() + phase * PrefixSum.bytes(lodCount);
      computePhases.add(new DrawQueue.Phase(first, jobs, prefixSum.record(jobs, lodCount)));
    }
    queue.computePhases = computePhases;
  }

  @Override
  public void close() {
    prefixSum.close();
    sort.close();
    clusters.close();
    counts.close();
  }

  private SortedItems sort(
      DrawQueue queue,
      GpuScene scene,
      CullView cullView,
      int nodes,
      int firstComputeKey,
      int keys) {
    long starts = counts.scratch(PrefixSum.bytes(nodes)).address();
    KeyedItems list = sort.input(queue.capacity);
    EmitConstants emit = emitConstants(queue, cullView, starts, list, firstComputeKey, 1);
    run(
        Shader.CULL_COUNT,
        new CountConstants(
            cullView.toClip(),
            emit.clusters(),
            starts,
            emit.layers(),
            queue.onlySelected,
            new Vector2f(cullView.width(), cullView.height()),
            cullView.maxComputeWidth() > 0 ? cullView.samples() : 0),
        nodes,
        1);
    long itemCount = prefixSum.record(starts, nodes);
    boolean byDepth = queue.order == DrawQueue.Order.BACK_TO_FRONT;
    gpu.commands()
        .compute(
            pipelines.compute(Shader.CULL_EMIT, byDepth ? 1 : 0),
            emit,
            nodes,
            threadsPerNode(scene));
    int keyBits = Integer.SIZE - (byDepth ? 0 : Integer.numberOfLeadingZeros(keys - 1));
    return new SortedItems(sort.record(list, queue.capacity, itemCount, keyBits), itemCount);
  }

  private SortedItems countingSort(
      DrawQueue queue,
      GpuScene scene,
      CullView cullView,
      int nodes,
      int firstComputeKey,
      int keys) {
    int counters = Math.ceilDiv(COUNTERS, keys);
    long bytes = PrefixSum.bytes(keys * counters);
    GpuBuffer starts = counts.scratch(bytes);
    KeyedItems list = sort.input(queue.capacity);
    Pipeline scatter = pipelines.compute(Shader.CULL_COUNTING_SORT, 0);
    EmitConstants counting =
        emitConstants(
            queue, cullView, starts.address(), new KeyedItems(0, 0), firstComputeKey, counters);
    EmitConstants placing =
        emitConstants(queue, cullView, starts.address(), list, firstComputeKey, counters);
    gpu.commands().zero(starts, bytes);
    gpu.commands().barrier();
    gpu.commands().compute(scatter, counting, nodes, threadsPerNode(scene));
    long itemCount = prefixSum.record(starts.address(), keys * counters);
    gpu.commands().compute(scatter, placing, nodes, threadsPerNode(scene));
    return new SortedItems(list, itemCount);
  }

  private EmitConstants emitConstants(
      DrawQueue queue,
      CullView cullView,
      long starts,
      KeyedItems list,
      int firstComputeKey,
      int counters) {
    return new EmitConstants(
        cullView.toClip(),
        clusters.current().address(),
        starts,
        list.keys(),
        list.items(),
        queue.layers.stream().mapToInt(layer -> 1 << layer.index()).sum(),
        cullView.height(),
        cullView.lodError(),
        cullView.maxComputeWidth(),
        1 << ComputeRasterizer.triangleBits(queue),
        firstComputeKey,
        cullView.occluderWidth(),
        counters);
  }

  private static int threadsPerNode(GpuScene scene) {
    return Math.ceilDiv(scene.meshes().maxPrimitives(), PRIMITIVES_PER_THREAD);
  }

  private void run(Shader shader, ShaderStruct constants, int threads, int rows) {
    gpu.commands().compute(pipelines.compute(shader), constants, threads, rows);
  }

  private static void checkSize(DrawQueue queue, GpuScene scene) {
    long primitives = queue.layers.stream().mapToLong(scene.meshes()::placedPrimitives).sum();
    if (Math.max(primitives, scene.instances().count()) > Pipelines.MAX_THREADS) {
      throw new Refusal(
          "The scene is too large to draw: the limit is %,d nodes, and as many placed primitives."
              .formatted(Pipelines.MAX_THREADS));
    }
  }

  private static long bytes(int count, Class<? extends ShaderStruct> element) {
    return (long) count * ScalarLayout.of(element).size();
  }
}
