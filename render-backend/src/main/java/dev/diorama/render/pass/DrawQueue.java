package dev.diorama.render.pass;

import static org.lwjgl.vulkan.VK10.*;

import dev.diorama.render.scene.Layer;
import dev.diorama.render.vk.Drawing.Attribute;
import dev.diorama.render.vk.Drawing.Stream;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GrowingBuffer;
import dev.diorama.render.vk.Resource;
import dev.diorama.render.vk.Struct;
import java.util.List;
import org.joml.Vector4fc;

/** A choice of the scene's parts, which {@link Culling} turns into draws for {@link Surfaces}. */
final class DrawQueue implements Resource {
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
  record Drawn(Vector4fc x, Vector4fc y, Vector4fc z, int part, int node) implements Struct {}

  /** Vulkan's indexed indirect command. */
  record DrawCommand(
      int indexCount, int instanceCount, int firstIndex, int vertexOffset, int firstInstance)
      implements Struct {}

  /**
   * The addresses of the commands and jobs for the near specks or the far ones, and of the jobs'
   * sum.
   */
  record Phase(long commands, long jobs, long jobCount) {}

  /** {@link Drawn} as instance attributes. */
  static final Stream FORMAT =
      new Stream(
          List.of(
              new Attribute(VK_FORMAT_R32G32B32A32_SFLOAT, 16),
              new Attribute(VK_FORMAT_R32G32B32A32_SFLOAT, 16),
              new Attribute(VK_FORMAT_R32G32B32A32_SFLOAT, 16),
              new Attribute(VK_FORMAT_R32_UINT, 4),
              new Attribute(VK_FORMAT_R32_UINT, 4)));

  final List<Layer> layers;
  final Order order;
  final boolean onlySelected;
  final GrowingBuffer drawn;
  final GrowingBuffer commands;

  /** For each item, its row of the level table. */
  final GrowingBuffer levels;

  /**
   * For each phase and level, the first of the jobs that draw its specks, and after them their
   * number.
   */
  final GrowingBuffer jobs;

  /** Back to front: the run that each part is in, and after them the number of runs. */
  final GrowingBuffer runs;

  /** The most parts that the last filling can have queued. */
  int capacity;

  /** Of the last filling: the near specks, and the far ones if its sight has any. */
  List<Phase> speckPhases = List.of();

  /** The address of the sum that the last filling added its triangles to, or 0. */
  long triangles;

  /** The layers must follow each other. */
  DrawQueue(Gpu gpu, List<Layer> layers, Order order, boolean onlySelected) {
    this.layers = layers;
    this.order = order;
    this.onlySelected = onlySelected;
    drawn = new GrowingBuffer(gpu);
    commands = new GrowingBuffer(gpu);
    runs = new GrowingBuffer(gpu);
    levels = new GrowingBuffer(gpu);

    jobs = new GrowingBuffer(gpu);
  }

  @Override
  public void close() {
    drawn.close();
    commands.close();
    runs.close();
    levels.close();

    jobs.close();
  }
}
