package dev.diorama.render.pass;

import dev.diorama.assets.Refusal;
import dev.diorama.render.pass.DrawQueue.DrawCommand;
import dev.diorama.render.pass.DrawQueue.Drawn;
import dev.diorama.render.pass.RadixSort.Keyed;
import dev.diorama.render.scene.Clusters;
import dev.diorama.render.scene.Contents;
import dev.diorama.render.vk.Buffer;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GrowingBuffer;
import dev.diorama.render.vk.Layout;
import dev.diorama.render.vk.Pipeline;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.Resource;
import dev.diorama.render.vk.Struct;
import dev.diorama.shaders.Shader;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4fc;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/**
 * Fills draw queues in compute shaders: count the parts in view among the clusters that the host
 * has left, list them by node, sort them by a key, and write one command for each key. Every step
 * keeps order, so the result never varies, unless a queue asks for any order.
 */
final class Culling implements Resource {
  /** Software drivers cut long loops short, so no thread lists more parts than this. */
  private static final int PARTS_PER_THREAD = 2048;

  /** About how many counters a queue in any order spreads its atomics over. */
  private static final int COUNTERS = 4096;

  record CountStep(
      Matrix4fc toClip,
      long clusters,
      long counts,
      int layers,
      boolean onlySelected,
      Vector2fc size,
      int samples)
      implements Struct {}

  record EmitStep(
      Matrix4fc toClip,
      long clusters,
      long starts,
      long keys,
      long items,
      int layers,
      float height,
      float tolerance,
      float speckWidth,
      int speckTriangles,
      int firstSpeckKey,
      float nearWidth,
      int counters)
      implements Struct {}

  record GatherStep(
      long itemCount,
      long items,
      long drawn,
      long levels,
      long runEnds,
      int capacity,
      boolean markRuns)
      implements Struct {}

  record CommandsStep(
      long itemCount,
      long keys,
      long levels,
      long jobs,
      long commands,
      long triangles,
      int commandCount,
      int firstSpeckKey,
      boolean countTriangles)
      implements Struct {}

  /** Items in the order of their keys, and the address of their number. */
  private record Listed(Keyed items, long count) {}

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final PrefixSum prefixSum;
  private final RadixSort sort;
  private final GrowingBuffer clusters;
  private final GrowingBuffer counts;

  Culling(Gpu gpu, Pipelines pipelines) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    prefixSum = new PrefixSum(gpu, pipelines);
    sort = new RadixSort(gpu, pipelines, prefixSum);
    clusters = new GrowingBuffer(gpu);
    counts = new GrowingBuffer(gpu);
  }

  /** Queues what is in sight, and adds its triangles to a 64-bit sum if given one. */
  void fill(DrawQueue queue, Contents scene, Sight sight, @Nullable Buffer triangles) {
    checkSize(queue, scene);
    Clusters.Chosen chosen =
        scene.clusters().inSight(sight.toClip(), sight.eye(), queue.layers, queue.onlySelected);
    int capacity = chosen.parts();
    queue.capacity = capacity;
    if (capacity == 0) {
      return;
    }
    gpu.commands().barrier();
    clusters.fill(chosen.clusters().stream().toArray());
    gpu.commands().barrier();
    int nodes = chosen.clusters().size() * Clusters.NODES;
    boolean byDepth = queue.order == DrawQueue.Order.BACK_TO_FRONT;
    int levelCount = scene.batches().levelCount();
    int drawKeys = levelCount * (scene.instances().anyMirrored() ? 2 : 1);
    int firstSpeckKey = byDepth ? capacity : drawKeys;
    int phases = !sight.hasSpecks(queue) ? 0 : sight.nearWidth() > 0 ? 2 : 1;
    int keys = drawKeys + phases * levelCount;
    int commandCount = byDepth ? capacity : keys;
    Listed listed =
        queue.order == DrawQueue.Order.ANY
            ? scatter(queue, scene, sight, nodes, firstSpeckKey, keys)
            : sort(queue, scene, sight, nodes, firstSpeckKey, keys);
    long itemCount = listed.count();
    Keyed sorted = listed.items();
    queue.triangles = triangles == null ? 0 : triangles.address();

    long drawn = queue.drawn.scratch(bytes(capacity, Drawn.class)).address();
    long runs = queue.runs.scratch(byDepth ? PrefixSum.bytes(capacity) : 0).address();
    long levels = queue.levels.scratch(4L * capacity).address();
    var gather = new GatherStep(itemCount, sorted.items(), drawn, levels, runs, capacity, byDepth);
    run(Shader.GATHER, gather, capacity, 1);
    if (byDepth) {
      prefixSum.record(runs, capacity);
    }
    var commands =
        new CommandsStep(
            itemCount,
            byDepth ? runs : sorted.keys(),
            levels,
            queue.jobs.scratch(phases * PrefixSum.bytes(levelCount)).address(),
            queue.commands.scratch(bytes(commandCount, DrawCommand.class)).address(),
            queue.triangles,
            commandCount,
            firstSpeckKey,
            triangles != null);
    run(Shader.COMMANDS, commands, commandCount, 1);
    List<DrawQueue.Phase> specks = new ArrayList<>();
    for (int phase = 0; phase < phases; phase++) {
      long first =
          commands.commands() + bytes(firstSpeckKey + phase * levelCount, DrawCommand.class);
      long jobs = commands.jobs() + phase * PrefixSum.bytes(levelCount);
      specks.add(new DrawQueue.Phase(first, jobs, prefixSum.record(jobs, levelCount)));
    }
    queue.speckPhases = specks;
  }

  @Override
  public void close() {
    prefixSum.close();
    sort.close();
    clusters.close();
    counts.close();
  }

  private Listed sort(
      DrawQueue queue, Contents scene, Sight sight, int nodes, int firstSpeckKey, int keys) {
    long starts = counts.scratch(PrefixSum.bytes(nodes)).address();
    Keyed list = sort.input(queue.capacity);
    EmitStep emit = emitting(queue, sight, starts, list, firstSpeckKey, 1);
    run(
        Shader.COUNT,
        new CountStep(
            sight.toClip(),
            emit.clusters(),
            starts,
            emit.layers(),
            queue.onlySelected,
            new Vector2f(sight.width(), sight.height()),
            sight.speckWidth() > 0 ? sight.samples() : 0),
        nodes,
        1);
    long itemCount = prefixSum.record(starts, nodes);
    boolean byDepth = queue.order == DrawQueue.Order.BACK_TO_FRONT;
    gpu.commands()
        .compute(
            pipelines.compute(Shader.EMIT, byDepth ? 1 : 0), emit, nodes, threadsPerNode(scene));
    int keyBits = Integer.SIZE - (byDepth ? 0 : Integer.numberOfLeadingZeros(keys - 1));
    return new Listed(sort.record(list, queue.capacity, itemCount, keyBits), itemCount);
  }

  private Listed scatter(
      DrawQueue queue, Contents scene, Sight sight, int nodes, int firstSpeckKey, int keys) {
    int counters = Math.ceilDiv(COUNTERS, keys);
    long bytes = PrefixSum.bytes(keys * counters);
    Buffer starts = counts.scratch(bytes);
    Keyed list = sort.input(queue.capacity);
    Pipeline scatter = pipelines.compute(Shader.SCATTER, 0);
    EmitStep counting =
        emitting(queue, sight, starts.address(), new Keyed(0, 0), firstSpeckKey, counters);
    EmitStep placing = emitting(queue, sight, starts.address(), list, firstSpeckKey, counters);
    gpu.commands().zero(starts, bytes);
    gpu.commands().barrier();
    gpu.commands().compute(scatter, counting, nodes, threadsPerNode(scene));
    long itemCount = prefixSum.record(starts.address(), keys * counters);
    gpu.commands().compute(scatter, placing, nodes, threadsPerNode(scene));
    return new Listed(list, itemCount);
  }

  private EmitStep emitting(
      DrawQueue queue, Sight sight, long starts, Keyed list, int firstSpeckKey, int counters) {
    return new EmitStep(
        sight.toClip(),
        clusters.current().address(),
        starts,
        list.keys(),
        list.items(),
        queue.layers.stream().mapToInt(layer -> 1 << layer.index()).sum(),
        sight.height(),
        sight.tolerance(),
        sight.speckWidth(),
        1 << SpeckRaster.triangleBits(queue),
        firstSpeckKey,
        sight.nearWidth(),
        counters);
  }

  private static int threadsPerNode(Contents scene) {
    return Math.ceilDiv(scene.meshes().mostParts(), PARTS_PER_THREAD);
  }

  private void run(Shader shader, Struct step, int threads, int rows) {
    gpu.commands().compute(pipelines.compute(shader), step, threads, rows);
  }

  private static void checkSize(DrawQueue queue, Contents scene) {
    long parts = queue.layers.stream().mapToLong(scene.meshes()::placedParts).sum();
    if (Math.max(parts, scene.instances().count()) > Pipelines.MOST_THREADS) {
      throw new Refusal(
          "The scene is too large to draw: the limit is %,d nodes, and as many placed primitives."
              .formatted(Pipelines.MOST_THREADS));
    }
  }

  private static long bytes(int count, Class<? extends Struct> element) {
    return (long) count * Layout.of(element).size();
  }
}
