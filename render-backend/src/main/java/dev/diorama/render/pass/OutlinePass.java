package dev.diorama.render.pass;

import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32_UINT;

import dev.diorama.render.api.View;
import dev.diorama.render.scene.GpuScene;
import dev.diorama.render.scene.RenderLayer;
import dev.diorama.render.vk.Attachments;
import dev.diorama.render.vk.CommandEncoder;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuImage;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GraphicsState;
import dev.diorama.render.vk.GraphicsState.BlendMode;
import dev.diorama.render.vk.Pipeline;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.ShaderStruct;
import dev.diorama.shaders.Shader;
import java.util.List;
import org.joml.Matrix4fc;

/**
 * The selection outline: renders the selected nodes to an id buffer, and draws lines where the id
 * changes. The rest of the scene takes no part, so an outline shows through what hides its node.
 */
final class OutlinePass implements GpuResource {
  record OutlineConstants(int width, int columns, int rows) implements ShaderStruct {}

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final GpuCulling culling;
  private final HardwareRasterizer rasterizer;
  private final VisibilityBuffer visibility;
  private final DrawQueue selected;
  private final RenderTarget idTarget;
  private final RenderTarget depth;

  OutlinePass(Gpu gpu, Pipelines pipelines, GpuCulling culling) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    this.culling = culling;
    rasterizer = new HardwareRasterizer(gpu, pipelines);
    visibility = new VisibilityBuffer(gpu, pipelines);
    selected = new DrawQueue(gpu, List.of(RenderLayer.values()), DrawQueue.Order.BY_BATCH, true);
    idTarget = new RenderTarget(gpu);
    depth = new RenderTarget(gpu);
  }

  void record(GpuScene scene, View view, Matrix4fc toClip, GpuImage picture) {
    if (view.outlineWidth() == 0 || !scene.instances().anySelected()) {
      return;
    }
    GpuImage ids = idTarget.ensure(view, VK_FORMAT_R32_UINT, 1);
    CullView cullView =
        CullView.ofCamera(
            scene, view, toClip, 1, visibility.maxWidth(scene, view.width(), view.height(), 1));
    culling.fill(selected, scene, cullView, null);
    var mask =
        new Attachments(
            ids, depth.ensure(view, RenderTarget.DEPTH, 1), null, !cullView.usesCompute(selected));
    var style =
        new HardwareRasterizer.Style(
            Shader.SURFACE_ID, false, BlendMode.OPAQUE, List.of(), mask.formats(), toClip);
    CommandEncoder commands = gpu.commands();
    Runnable resolveVisibility = visibility.draw(selected, scene, cullView, style, mask);
    commands.render(
        mask,
        () -> {
          resolveVisibility.run();
          rasterizer.draw(selected, scene, style);
        });

    var over = new Attachments(picture, null, null, false);
    Pipeline lines =
        pipelines.graphics(
            GraphicsState.fullscreen(
                Shader.FULLSCREEN_VERTEX, Shader.OUTLINE, BlendMode.PREMULTIPLIED, over));
    commands.bindInput(ids);
    commands.render(
        over,
        () ->
            commands.drawFullscreen(
                lines, new OutlineConstants(view.outlineWidth(), view.width(), view.height())));
  }

  @Override
  public void close() {
    visibility.close();
    selected.close();
    idTarget.close();
    depth.close();
  }
}
