package dev.diorama.render.pass;

import static org.lwjgl.vulkan.VK10.*;

import dev.diorama.render.scene.RenderLayer;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GraphicsState.Attribute;
import dev.diorama.render.vk.GraphicsState.VertexStream;
import dev.diorama.render.vk.GrowableBuffer;
import dev.diorama.render.vk.ShaderStruct;
import java.util.List;
import org.joml.Vector4fc;

/**
 * A draw queue (render list): the instance data and indirect commands that {@link GpuCulling}
 * writes for some render layers, and that both rasterisers read. An item is one primitive of one
 * instance.
 */
final class DrawQueue implements GpuResource {
  /** The order in which items are drawn. Ties go by node. */
  enum Order {
    /**
     * One draw for each LOD of each batch, then the same for mirrored instances, then the compute
     * rasteriser's items.
     */
    BY_BATCH,
    /**
     * The same draws, with their instances in any order. That is quicker, and enough for a depth
     * pass.
     */
    ANY,
    /** One draw for each run of neighbours that are of one batch. */
    BACK_TO_FRONT
  }

  /** An item's instance data: the rows of its matrix, relative to the eye. */
  record DrawInstance(Vector4fc x, Vector4fc y, Vector4fc z, int primitive, int node)
      implements ShaderStruct {}

  /** Vulkan's indexed indirect command. */
  record DrawCommand(
      int indexCount, int instanceCount, int firstIndex, int vertexOffset, int firstInstance)
      implements ShaderStruct {}

  /** A phase of occlusion culling: the addresses of its commands, its jobs and their total. */
  record Phase(long commands, long jobs, long jobCount) {}

  /** {@link DrawInstance} as instance attributes. */
  static final VertexStream FORMAT =
      new VertexStream(
          List.of(
              new Attribute(VK_FORMAT_R32G32B32A32_SFLOAT, 16),
              new Attribute(VK_FORMAT_R32G32B32A32_SFLOAT, 16),
              new Attribute(VK_FORMAT_R32G32B32A32_SFLOAT, 16),
              new Attribute(VK_FORMAT_R32_UINT, 4),
              new Attribute(VK_FORMAT_R32_UINT, 4)));

  final List<RenderLayer> layers;
  final Order order;
  final boolean onlySelected;
  final GrowableBuffer instances;
  final GrowableBuffer commands;

  /** For each item, its row of the LOD table. */
  final GrowableBuffer lods;

  /** For each phase, the first compute rasteriser job of each LOD, and then their total. */
  final GrowableBuffer jobs;

  /** Back to front: the run that each item is in, and after them the number of runs. */
  final GrowableBuffer runs;

  /** An upper bound on the items of the last fill. */
  int capacity;

  /** The last fill's occluders, and then its occludees if the view has occlusion culling. */
  List<Phase> computePhases = List.of();

  /** The address of the counter that the last fill added its triangles to, or 0. */
  long triangles;

  /** The layers must be consecutive. */
  DrawQueue(Gpu gpu, List<RenderLayer> layers, Order order, boolean onlySelected) {
    this.layers = layers;
    this.order = order;
    this.onlySelected = onlySelected;
    instances = new GrowableBuffer(gpu);
    commands = new GrowableBuffer(gpu);
    runs = new GrowableBuffer(gpu);
    lods = new GrowableBuffer(gpu);

    jobs = new GrowableBuffer(gpu);
  }

  @Override
  public void close() {
    instances.close();
    commands.close();
    runs.close();
    lods.close();

    jobs.close();
  }
}
