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
 * A choice of the scene's parts, which {@link GpuCulling} turns into draws for {@link
 * HardwareRasterizer}.
 */
final class DrawQueue implements GpuResource {
  /** The order in which parts are drawn. Ties go by node. */
  enum Order {
    /** One draw for each level of each batch, then the same for mirrored instances, then specks. */
    BY_BATCH,
    /** The same draws, with their instances in any order. That is quicker, and does for depth. */
    ANY,
    /** One draw for each run of neighbours that are of one batch. */
    BACK_TO_FRONT
  }

  /** One part of one instance: the rows of its matrix, relative to the eye. */
  record DrawInstance(Vector4fc x, Vector4fc y, Vector4fc z, int primitive, int node)
      implements ShaderStruct {}

  /** Vulkan's indexed indirect command. */
  record DrawCommand(
      int indexCount, int instanceCount, int firstIndex, int vertexOffset, int firstInstance)
      implements ShaderStruct {}

  /**
   * The addresses of the commands and jobs for the near specks or the far ones, and of the jobs'
   * sum.
   */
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

  /** For each item, its row of the level table. */
  final GrowableBuffer lods;

  /**
   * For each phase and level, the first of the jobs that draw its specks, and after them their
   * number.
   */
  final GrowableBuffer jobs;

  /** Back to front: the run that each part is in, and after them the number of runs. */
  final GrowableBuffer runs;

  /** The most parts that the last filling can have queued. */
  int capacity;

  /** Of the last filling: the near specks, and the far ones if its sight has any. */
  List<Phase> computePhases = List.of();

  /** The address of the sum that the last filling added its triangles to, or 0. */
  long triangles;

  /** The layers must follow each other. */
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
