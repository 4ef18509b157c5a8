package dev.diorama.render.pass;

import static org.lwjgl.vulkan.VK10.*;
import static org.lwjgl.vulkan.VK10.VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;

import dev.diorama.assets.material.Material.AlphaMode;
import dev.diorama.assets.mesh.Geometry.Topology;
import dev.diorama.render.scene.Batches;
import dev.diorama.render.scene.Contents;
import dev.diorama.render.scene.DrawState;
import dev.diorama.render.scene.Finish;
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
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.joml.Matrix4fc;

/** Draws filled queues, with one call for each draw state. */
record Surfaces(Gpu gpu, Pipelines pipelines) {
  /**
   * What a pass makes of the surfaces.
   *
   * @param lit whether the fragment shader needs normals
   * @param switches the fragment shader's own constants
   */
  record Style(
      Shader fragment,
      boolean lit,
      Coverage coverage,
      List<Boolean> switches,
      Attachments.Formats formats,
      Matrix4fc toClip) {}

  record SurfaceStep(Matrix4fc toClip) implements Struct {}

  void draw(DrawQueue queue, Contents scene, Style style) {
    draw(queue, scene, style, _ -> true);
  }

  /** Draws some of the states. Only a queue that is ordered by batch can leave others out. */
  void draw(DrawQueue queue, Contents scene, Style style, Predicate<DrawState> wanted) {
    if (queue.capacity == 0) {
      return;
    }
    gpu.commands()
        .bindGeometry(
            scene.geometry().indices(), scene.geometry().vertices(), queue.drawn.current());
    List<Batches.Group> groups =
        scene.batches().groups().stream()
            .filter(
                group -> queue.layers.contains(group.state().layer()) && wanted.test(group.state()))
            .toList();
    switch (queue.order) {
      case BY_BATCH, ANY -> groups.forEach(group -> drawBatches(queue, group, scene, style));
      case BACK_TO_FRONT -> drawRuns(queue, groups, style);
    }
  }

  private void drawBatches(DrawQueue queue, Batches.Group group, Contents scene, Style style) {
    Commands commands = gpu.commands();
    Pipeline pipeline = pipeline(group.state(), false, style);
    boolean oneSided = !group.state().doubleSided() && style.coverage() != Coverage.SHADOW;
    for (int mirrored = 0; mirrored < (scene.instances().anyMirrored() ? 2 : 1); mirrored++) {
      commands.use(pipeline, new SurfaceStep(style.toClip()), oneSided, mirrored == 1);
      int first = group.firstRank() + mirrored * scene.batches().levelCount();
      commands.drawIndirect(queue.commands.current(), first, group.count());
    }
  }

  /** The runs are of any state, so they take one pipeline that can draw them all. */
  private void drawRuns(DrawQueue queue, List<Batches.Group> groups, Style style) {
    boolean rich = groups.stream().anyMatch(group -> group.state().rich());
    Finish finish = Collections.max(groups.stream().map(group -> group.state().finish()).toList());
    var any =
        new DrawState(AlphaMode.BLEND, groups.getFirst().state().topology(), rich, finish, true);
    Commands commands = gpu.commands();
    commands.use(pipeline(any, true, style), new SurfaceStep(style.toClip()), false, false);
    commands.drawIndirect(
        queue.commands.current(), queue.runs.current(), 4L * queue.capacity, queue.capacity);
  }

  /** In the order of their constants' ids. */
  static List<Boolean> switches(
      DrawState state, boolean blended, boolean lavapipe, boolean lit, List<Boolean> own) {
    List<Boolean> switches =
        new ArrayList<>(
            List.of(
                lit,
                state.alphaMode() == AlphaMode.MASK,
                blended,
                state.rich(),
                state.topology() == Topology.POINTS,
                lavapipe,
                lit && state.finish().includes(Finish.MAPPED),
                lit && state.finish().includes(Finish.LAYERED)));
    switches.addAll(own);
    return switches;
  }

  private Pipeline pipeline(DrawState state, boolean blended, Style style) {
    return pipelines.graphics(
        new Drawing(
            Shader.SURFACE_VERTEX,
            style.fragment(),
            switches(state, blended, gpu.limits().lavapipe(), style.lit(), style.switches()),
            List.of(Vertices.FORMAT, DrawQueue.FORMAT),
            switch (state.topology()) {
              case POINTS -> VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
              case LINES -> VK_PRIMITIVE_TOPOLOGY_LINE_LIST;
              case TRIANGLES -> VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
            },
            blended && style.fragment() == Shader.SURFACE_COLOUR
                ? Coverage.BLENDED
                : style.coverage(),
            style.formats()));
  }
}
