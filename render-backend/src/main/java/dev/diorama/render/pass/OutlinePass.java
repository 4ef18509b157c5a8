package dev.diorama.render.pass;

import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32_UINT;

import dev.diorama.render.View;
import dev.diorama.render.scene.Contents;
import dev.diorama.render.scene.Layer;
import dev.diorama.render.vk.Attachments;
import dev.diorama.render.vk.Commands;
import dev.diorama.render.vk.Drawing;
import dev.diorama.render.vk.Drawing.Coverage;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.Image;
import dev.diorama.render.vk.Pipeline;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.Resource;
import dev.diorama.render.vk.Struct;
import dev.diorama.shaders.Shader;
import java.util.List;
import org.joml.Matrix4fc;

/**
 * Draws the selected nodes' numbers, and then lines over the picture where the number changes. The
 * rest of the scene takes no part, so an outline shows through what hides its node.
 */
final class OutlinePass implements Resource {
  record OutlineStep(int width, int columns, int rows) implements Struct {}

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final Culling culling;
  private final Surfaces surfaces;
  private final Specks specks;
  private final DrawQueue selected;
  private final Target nodes;
  private final Target depth;

  OutlinePass(Gpu gpu, Pipelines pipelines, Culling culling) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    this.culling = culling;
    surfaces = new Surfaces(gpu, pipelines);
    specks = new Specks(gpu, pipelines);
    selected = new DrawQueue(gpu, List.of(Layer.values()), DrawQueue.Order.BY_BATCH, true);
    nodes = new Target(gpu);
    depth = new Target(gpu);
  }

  void record(Contents scene, View view, Matrix4fc toClip, Image picture) {
    if (view.outlineWidth() == 0 || !scene.instances().anySelected()) {
      return;
    }
    Image numbers = nodes.fit(view, VK_FORMAT_R32_UINT, 1);
    Sight sight =
        Sight.ofCamera(
            scene, view, toClip, 1, specks.widest(scene, view.width(), view.height(), 1));
    culling.fill(selected, scene, sight, null);
    var mask =
        new Attachments(
            numbers, depth.fit(view, Target.DEPTH, 1), null, !sight.hasSpecks(selected));
    var style =
        new Surfaces.Style(
            Shader.SURFACE_NODE, false, Coverage.SOLID, List.of(), mask.formats(), toClip);
    Commands commands = gpu.commands();
    Runnable addSpecks = specks.draw(selected, scene, sight, style, mask);
    commands.render(
        mask,
        () -> {
          addSpecks.run();
          surfaces.draw(selected, scene, style);
        });

    var over = new Attachments(picture, null, null, false);
    Pipeline lines =
        pipelines.graphics(
            Drawing.screen(Shader.SCREEN_VERTEX, Shader.OUTLINE, Coverage.BLENDED, over));
    commands.bindInput(numbers);
    commands.render(
        over,
        () ->
            commands.drawScreen(
                lines, new OutlineStep(view.outlineWidth(), view.width(), view.height())));
  }

  @Override
  public void close() {
    specks.close();
    selected.close();
    nodes.close();
    depth.close();
  }
}
