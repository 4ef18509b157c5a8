package dev.diorama.render.pass;

import static org.lwjgl.vulkan.VK10.*;
import static org.lwjgl.vulkan.VK10.VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;

import dev.diorama.assets.material.Material.AlphaMode;
import dev.diorama.render.scene.DrawBatches;
import dev.diorama.render.scene.DrawState;
import dev.diorama.render.scene.GpuScene;
import dev.diorama.render.scene.ShaderVariant;
import dev.diorama.render.scene.VertexFormat;
import dev.diorama.render.vk.Attachments;
import dev.diorama.render.vk.CommandEncoder;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GraphicsState;
import dev.diorama.render.vk.GraphicsState.BlendMode;
import dev.diorama.render.vk.Pipeline;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.ShaderStruct;
import dev.diorama.shaders.Shader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.joml.Matrix4fc;

/**
 * Multi-draw indirect: draws a filled queue through the graphics pipeline, with one call for each
 * draw state.
 */
record HardwareRasterizer(Gpu gpu, Pipelines pipelines) {
  /**
   * How a pass shades the queue.
   *
   * @param lit whether the fragment shader needs normals
   * @param specialization the fragment shader's own constants
   */
  record Style(
      Shader fragment,
      boolean lit,
      BlendMode blendMode,
      List<Boolean> specialization,
      Attachments.Formats formats,
      Matrix4fc toClip) {}

  record SurfaceConstants(Matrix4fc toClip) implements ShaderStruct {}

  void draw(DrawQueue queue, GpuScene scene, Style style) {
    draw(queue, scene, style, _ -> true);
  }

  /** Draws some of the states. Only a queue that is ordered by batch can leave others out. */
  void draw(DrawQueue queue, GpuScene scene, Style style, Predicate<DrawState> wanted) {
    if (queue.capacity == 0) {
      return;
    }
    gpu.commands()
        .bindGeometry(
            scene.geometry().indices(), scene.geometry().vertices(), queue.instances.current());
    List<DrawBatches.Group> groups =
        scene.batches().groups().stream()
            .filter(
                group -> queue.layers.contains(group.state().layer()) && wanted.test(group.state()))
            .toList();
    switch (queue.order) {
      case BY_BATCH, ANY -> groups.forEach(group -> drawBatches(queue, group, scene, style));
      case BACK_TO_FRONT -> drawRuns(queue, groups, style);
    }
  }

  private void drawBatches(DrawQueue queue, DrawBatches.Group group, GpuScene scene, Style style) {
    CommandEncoder commands = gpu.commands();
    Pipeline pipeline = pipeline(group.state(), false, style);
    boolean oneSided = !group.state().doubleSided() && style.blendMode() != BlendMode.SHADOW_DEPTH;
    for (int mirrored = 0; mirrored < (scene.instances().anyMirrored() ? 2 : 1); mirrored++) {
      commands.bindPipeline(
          pipeline, new SurfaceConstants(style.toClip()), oneSided, mirrored == 1);
      int first = group.firstLod() + mirrored * scene.batches().lodCount();
      commands.drawIndirect(queue.commands.current(), first, group.count());
    }
  }

  /** The runs are of any state, so they take one pipeline that can draw them all. */
  private void drawRuns(DrawQueue queue, List<DrawBatches.Group> groups, Style style) {
    boolean allAttributes = groups.stream().anyMatch(group -> group.state().allAttributes());
    ShaderVariant variant =
        Collections.max(groups.stream().map(group -> group.state().variant()).toList());
    var any =
        new DrawState(
            AlphaMode.BLEND, groups.getFirst().state().topology(), allAttributes, variant, true);
    CommandEncoder commands = gpu.commands();
    commands.bindPipeline(
        pipeline(any, true, style), new SurfaceConstants(style.toClip()), false, false);
    commands.drawIndirect(
        queue.commands.current(), queue.runs.current(), 4L * queue.capacity, queue.capacity);
  }

  /** The surface shaders' specialisation constants, in the order of their ids. */
  static List<Boolean> specialization(
      DrawState state, boolean blended, boolean lavapipe, boolean lit, List<Boolean> own) {
    List<Boolean> specialization = new ArrayList<>(state.specialization(blended, lavapipe, lit));
    specialization.addAll(own);
    return specialization;
  }

  private Pipeline pipeline(DrawState state, boolean blended, Style style) {
    return pipelines.graphics(
        new GraphicsState(
            Shader.SURFACE_VERTEX,
            style.fragment(),
            specialization(
                state, blended, gpu.limits().lavapipe(), style.lit(), style.specialization()),
            List.of(VertexFormat.FORMAT, DrawQueue.FORMAT),
            switch (state.topology()) {
              case POINTS -> VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
              case LINES -> VK_PRIMITIVE_TOPOLOGY_LINE_LIST;
              case TRIANGLES -> VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
            },
            blended && style.fragment() == Shader.SURFACE_COLOUR
                ? BlendMode.PREMULTIPLIED
                : style.blendMode(),
            style.formats()));
  }
}
