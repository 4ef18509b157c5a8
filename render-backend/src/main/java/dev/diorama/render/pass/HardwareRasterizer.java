package dev.diorama.render.pass;

import dev.diorama.render.scene.DrawBatches;
import dev.diorama.render.scene.DrawState;
import dev.diorama.render.scene.QueueContent;
import dev.diorama.render.scene.RenderLayer;
import dev.diorama.render.vk.Attachments;
import dev.diorama.render.vk.CommandEncoder;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GraphicsState.BlendMode;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.ShaderStruct;
import dev.diorama.shaders.Shader;

/**
 * Draws depths and ids through the graphics pipeline, with one multi-draw indirect call for each
 * draw state, and copies them to a view's target.
 */
final class HardwareRasterizer {
  record ImportConstants(int firstRow, int lastRow) implements ShaderStruct {}

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final RenderTargets targets;

  HardwareRasterizer(Gpu gpu, Pipelines pipelines, RenderTargets targets) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    this.targets = targets;
  }

  /** Replaces what the queue's target holds. */
  void draw(DrawQueue.Contents queue, GpuCulling.Draws draws) {
    CullView view = queue.view();
    boolean shadow = view.target().isDepthOnly();
    BlendMode blendMode =
        shadow ? BlendMode.SHADOW_DEPTH : view.wireframe() ? BlendMode.WIREFRAME : BlendMode.OPAQUE;
    Attachments on = targets.attachments(view.target(), !shadow);
    var surfaces = new SurfacePipelines(gpu, pipelines);
    CommandEncoder commands = gpu.commands();
    commands.render(
        on,
        true,
        () -> {
          for (DrawBatches.Group group : queue.scene().batches().groups()) {
            if (queue.content() == QueueContent.SELECTED
                || group.state().layer() == RenderLayer.OPAQUE) {
              DrawState state = group.state().coverageOnly();
              surfaces.bind(
                  shadow ? Shader.SURFACE_DEPTH : Shader.SURFACE_ID,
                  state.specialization(false, false),
                  state,
                  blendMode,
                  on,
                  draws,
                  !shadow && !state.doubleSided());
              commands.drawIndirect(draws.commands(), group.firstLod(), group.count());
            }
          }
        });
    commands.bindInputs(on);
    Shader copy =
        view.target().samples() > 1
            ? Shader.VISIBILITY_IMPORT_MULTISAMPLED
            : Shader.VISIBILITY_IMPORT;
    commands.dispatchPixels(
        pipelines.compute(copy),
        new ImportConstants(view.firstRow(), view.lastRow()),
        view.width(),
        view.lastRow() - view.firstRow() + 1);
  }
}
