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
    /** One draw for each batch, and then one for the mirrored instances of each. */
    BY_BATCH,
    /** One draw for each run of neighbours that are of one batch. */
    BACK_TO_FRONT
  }

  /** One part of one instance: the rows of its matrix, relative to the eye. */
  record Drawn(Vector4fc x, Vector4fc y, Vector4fc z, int part, int node) implements Struct {}

  /** Vulkan's indexed indirect command. */
  record DrawCommand(
      int indexCount, int instanceCount, int firstIndex, int vertexOffset, int firstInstance)
      implements Struct {}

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

  /** Back to front: the run that each part is in, and after them the number of runs. */
  final GrowingBuffer runs;

  /** The most parts that the last filling can have queued. */
  int capacity;

  /** The layers must follow each other. */
  DrawQueue(Gpu gpu, List<Layer> layers, Order order, boolean onlySelected) {
    this.layers = layers;
    this.order = order;
    this.onlySelected = onlySelected;
    drawn = new GrowingBuffer(gpu);
    commands = new GrowingBuffer(gpu);
    runs = new GrowingBuffer(gpu);
  }

  @Override
  public void close() {
    drawn.close();
    commands.close();
    runs.close();
  }
}
