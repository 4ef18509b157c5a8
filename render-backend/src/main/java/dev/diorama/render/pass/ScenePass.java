package dev.diorama.render.pass;

import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16G16B16A16_SFLOAT;

import dev.diorama.render.View;
import dev.diorama.render.pass.DrawQueue.Order;
import dev.diorama.render.scene.Contents;
import dev.diorama.render.scene.Layer;
import dev.diorama.render.vk.Attachments;
import dev.diorama.render.vk.Buffer;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.Image;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.Resource;
import dev.diorama.shaders.Shader;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.joml.Matrix4fc;

/**
 * All that is tested against the scene's depth: opaque and masked surfaces, the grid, then blended
 * ones. The result is linear light with premultiplied alpha, and no background yet.
 */
final class ScenePass implements Resource {
  private static final int LIGHT = VK_FORMAT_R16G16B16A16_SFLOAT;

  private final Gpu gpu;
  private final Culling culling;
  private final Surfaces surfaces;
  private final GridPass grid;
  private final DrawQueue solid;
  private final List<DrawQueue> blended;
  private final Target light;
  private final Target samples;
  private final Target depth;

  ScenePass(Gpu gpu, Pipelines pipelines, Culling culling) {
    this.gpu = gpu;
    this.culling = culling;
    surfaces = new Surfaces(gpu, pipelines);
    grid = new GridPass(gpu, pipelines);
    solid = new DrawQueue(gpu, List.of(Layer.SOLID), Order.BY_BATCH, false);
    blended =
        Arrays.stream(Layer.values())
            .filter(layer -> layer != Layer.SOLID)
            .map(layer -> new DrawQueue(gpu, List.of(layer), Order.BACK_TO_FRONT, false))
            .toList();
    light = new Target(gpu);
    samples = new Target(gpu);
    depth = new Target(gpu);
  }

  Image record(
      Contents scene,
      View view,
      Matrix4fc toClip,
      Buffer triangles,
      Consumer<Attachments> particles) {
    Image result = light.fit(view, LIGHT, 1);
    Image depths = depth.fit(view, Target.DEPTH, view.samples());
    Attachments targets =
        view.samples() == 1
            ? new Attachments(result, depths, null, true)
            : new Attachments(samples.fit(view, LIGHT, view.samples()), depths, result, true);

    culling.fill(solid, scene, toClip, triangles);
    blended.forEach(queue -> culling.fill(queue, scene, toClip, triangles));

    var style = new Surfaces.Style(Shader.SURFACE_COLOUR, view.lit(), targets.formats(), toClip);
    gpu.commands()
        .render(
            targets,
            () -> {
              surfaces.draw(solid, scene, style);
              grid.draw(view, targets);
              blended.forEach(queue -> surfaces.draw(queue, scene, style));
              particles.accept(targets);
            });
    return result;
  }

  @Override
  public void close() {
    solid.close();
    blended.forEach(DrawQueue::close);
    light.close();
    samples.close();
    depth.close();
  }
}
