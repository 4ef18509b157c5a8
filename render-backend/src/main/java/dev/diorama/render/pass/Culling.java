package dev.diorama.render.pass;

import dev.diorama.assets.Refusal;
import dev.diorama.render.pass.DrawQueue.DrawCommand;
import dev.diorama.render.pass.DrawQueue.Drawn;
import dev.diorama.render.pass.RadixSort.Keyed;
import dev.diorama.render.scene.Contents;
import dev.diorama.render.vk.Buffer;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GrowingBuffer;
import dev.diorama.render.vk.Layout;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.Resource;
import dev.diorama.render.vk.Struct;
import dev.diorama.shaders.Shader;
import org.joml.Matrix4fc;
import org.joml.Vector2i;
import org.joml.Vector2ic;
import org.jspecify.annotations.Nullable;

/**
 * Fills draw queues in compute shaders: count the parts in view, list them by node, sort them by a
 * key, and write one command for each key. Every step keeps order, so the result never varies.
 */
final class Culling implements Resource {
  /** Software drivers cut long loops short, so no thread lists more parts than this. */
  private static final int PARTS_PER_THREAD = 4096;

  record CountStep(Matrix4fc toClip, long counts, Vector2ic layers, boolean onlySelected)
      implements Struct {}

  record EmitStep(long starts, long keys, long items, Vector2ic layers, boolean backToFront)
      implements Struct {}

  record GatherStep(
      long itemCount, long items, long drawn, long runEnds, int capacity, boolean markRuns)
      implements Struct {}

  record CommandsStep(
      long itemCount,
      long keys,
      long items,
      long commands,
      long triangles,
      int commandCount,
      boolean countTriangles)
      implements Struct {}

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final PrefixSum prefixSum;
  private final RadixSort sort;
  private final GrowingBuffer counts;

  Culling(Gpu gpu, Pipelines pipelines) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    prefixSum = new PrefixSum(gpu, pipelines);
    sort = new RadixSort(gpu, pipelines, prefixSum);
    counts = new GrowingBuffer(gpu);
  }

  /** Queues what {@code toClip} sees, and adds its triangles to a 64-bit sum if given one. */
  void fill(DrawQueue queue, Contents scene, Matrix4fc toClip, @Nullable Buffer triangles) {
    int capacity = capacity(queue, scene);
    queue.capacity = capacity;
    if (capacity == 0) {
      return;
    }
    boolean byDepth = queue.order == DrawQueue.Order.BACK_TO_FRONT;
    int batches = scene.batches().count() * (scene.instances().anyMirrored() ? 2 : 1);
    int commandCount = byDepth ? capacity : batches;
    int keyBits = Integer.SIZE - (byDepth ? 0 : Integer.numberOfLeadingZeros(batches - 1));

    long itemCount = list(queue, scene, toClip);
    Keyed sorted = sort.record(capacity, itemCount, keyBits);

    long drawn = queue.drawn.scratch(bytes(capacity, Drawn.class)).address();
    long runs = queue.runs.scratch(byDepth ? PrefixSum.bytes(capacity) : 0).address();
    var gather = new GatherStep(itemCount, sorted.items(), drawn, runs, capacity, byDepth);
    run(Shader.GATHER, gather, capacity, 1);
    if (byDepth) {
      prefixSum.record(runs, capacity);
    }
    var commands =
        new CommandsStep(
            itemCount,
            byDepth ? runs : sorted.keys(),
            sorted.items(),
            queue.commands.scratch(bytes(commandCount, DrawCommand.class)).address(),
            triangles == null ? 0 : triangles.address(),
            commandCount,
            triangles != null);
    run(Shader.COMMANDS, commands, commandCount, 1);
  }

  @Override
  public void close() {
    prefixSum.close();
    sort.close();
    counts.close();
  }

  /** Writes the sort's input, and returns the address of its length. */
  private long list(DrawQueue queue, Contents scene, Matrix4fc toClip) {
    int nodes = scene.instances().count();
    var layers = new Vector2i(queue.layers.getFirst().index(), queue.layers.getLast().index() + 1);
    long starts = counts.scratch(PrefixSum.bytes(nodes)).address();
    run(Shader.COUNT, new CountStep(toClip, starts, layers, queue.onlySelected), nodes, 1);
    long itemCount = prefixSum.record(starts, nodes);
    Keyed list = sort.input(queue.capacity);
    boolean byDepth = queue.order == DrawQueue.Order.BACK_TO_FRONT;
    run(
        Shader.EMIT,
        new EmitStep(starts, list.keys(), list.items(), layers, byDepth),
        nodes,
        Math.ceilDiv(scene.meshes().mostParts(), PARTS_PER_THREAD));
    return itemCount;
  }

  private void run(Shader shader, Struct step, int threads, int rows) {
    gpu.commands().compute(pipelines.compute(shader), step, threads, rows);
  }

  private static int capacity(DrawQueue queue, Contents scene) {
    long parts = queue.layers.stream().mapToLong(scene.meshes()::placedParts).sum();
    if (Math.max(parts, scene.instances().count()) > Pipelines.MOST_THREADS) {
      throw new Refusal(
          "The scene is too large to draw: the limit is %,d nodes, and as many placed primitives."
              .formatted(Pipelines.MOST_THREADS));
    }
    return (int) parts;
  }

  private static long bytes(int count, Class<? extends Struct> element) {
    return (long) count * Layout.of(element).size();
  }
}
