package dev.diorama.render.pass;

import static org.lwjgl.vulkan.VK10.*;

import dev.diorama.assets.material.Material.AlphaMode;
import dev.diorama.assets.mesh.Geometry.Topology;
import dev.diorama.render.scene.Batches;
import dev.diorama.render.scene.Contents;
import dev.diorama.render.scene.DrawState;
import dev.diorama.render.scene.Vertices;
import dev.diorama.render.vk.Attachments;
import dev.diorama.render.vk.Commands;
import dev.diorama.render.vk.Drawing;
import dev.diorama.render.vk.Drawing.Coverage;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.Pipeline;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.Struct;
import dev.diorama.shaders.Shader;
import java.util.List;
import org.joml.Matrix4fc;

/** Draws filled queues, with one call for each draw state. */
record Surfaces(Gpu gpu, Pipelines pipelines) {
  /** What a pass makes of the surfaces. */
  record Style(Shader fragment, boolean lit, Attachments.Formats formats, Matrix4fc toClip) {}

  record SurfaceStep(Matrix4fc toClip) implements Struct {}

  void draw(DrawQueue queue, Contents scene, Style style) {
    if (queue.capacity == 0) {
      return;
    }
    gpu.commands()
        .bindGeometry(
            scene.geometry().indices(), scene.geometry().vertices(), queue.drawn.current());
    List<Batches.Group> groups =
        scene.batches().groups().stream()
            .filter(group -> queue.layers.contains(group.state().layer()))
            .toList();
    switch (queue.order) {
      case BY_BATCH -> groups.forEach(group -> drawBatches(queue, group, scene, style));
      case BACK_TO_FRONT -> drawRuns(queue, groups, style);
    }
  }

  private void drawBatches(DrawQueue queue, Batches.Group group, Contents scene, Style style) {
    Commands commands = gpu.commands();
    Pipeline pipeline = pipeline(group.state(), Coverage.SOLID, style);
    for (int mirrored = 0; mirrored < (scene.instances().anyMirrored() ? 2 : 1); mirrored++) {
      commands.use(
          pipeline, new SurfaceStep(style.toClip()), !group.state().doubleSided(), mirrored == 1);
      int first = group.firstRank() + mirrored * scene.batches().count();
      commands.drawIndirect(queue.commands.current(), first, group.count());
    }
  }

  /** The runs are of any state, so they take one pipeline that can draw them all. */
  private void drawRuns(DrawQueue queue, List<Batches.Group> groups, Style style) {
    boolean rich = groups.stream().anyMatch(group -> group.state().rich());
    var any = new DrawState(AlphaMode.BLEND, groups.getFirst().state().topology(), rich, true);
    Commands commands = gpu.commands();
    commands.use(
        pipeline(any, Coverage.BLENDED, style), new SurfaceStep(style.toClip()), false, false);
    commands.drawIndirect(
        queue.commands.current(), queue.runs.current(), 4L * queue.capacity, queue.capacity);
  }

  private Pipeline pipeline(DrawState state, Coverage coverage, Style style) {
    return pipelines.graphics(
        new Drawing(
            Shader.SURFACE_VERTEX,
            style.fragment(),
            // In the order of the constants in surface.glsl.
            List.of(
                style.lit(),
                state.alphaMode() == AlphaMode.MASK,
                coverage == Coverage.BLENDED,
                state.rich(),
                state.topology() == Topology.POINTS,
                gpu.limits().lavapipe()),
            List.of(Vertices.FORMAT, DrawQueue.FORMAT),
            switch (state.topology()) {
              case POINTS -> VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
              case LINES -> VK_PRIMITIVE_TOPOLOGY_LINE_LIST;
              case TRIANGLES -> VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
            },
            coverage,
            style.formats()));
  }
}
