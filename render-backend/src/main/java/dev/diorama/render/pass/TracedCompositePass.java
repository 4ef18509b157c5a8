package dev.diorama.render.pass;

import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16G16B16A16_SFLOAT;

import dev.diorama.render.api.View;
import dev.diorama.render.vk.Attachments;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuImage;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.Pipelines;
import java.util.function.Consumer;

/**
 * Stands in for the forward pass under a traced picture, and draws over it what is not traced: the
 * grid and particles.
 */
final class TracedCompositePass implements GpuResource {
  private final Gpu gpu;
  private final GridPass grid;
  private final RenderTarget hdr;
  private final RenderTarget depth;

  TracedCompositePass(Gpu gpu, Pipelines pipelines) {
    this.gpu = gpu;
    grid = new GridPass(gpu, pipelines);
    hdr = new RenderTarget(gpu);
    depth = new RenderTarget(gpu);
  }

  GpuImage record(TracedSurfaces traced, View view, Consumer<Attachments> last) {
    GpuImage colours = hdr.ensure(view, VK_FORMAT_R16G16B16A16_SFLOAT, 1);
    GpuImage depths = depth.ensure(view, RenderTarget.DEPTH, 1);
    colours.upload(traced.colours(), 0, view.width());
    depths.upload(traced.depths(), 0, view.width());
    var targets = new Attachments(colours, depths, null, false);
    gpu.commands()
        .render(
            targets,
            () -> {
              grid.draw(view, targets);
              last.accept(targets);
            });
    return colours;
  }

  @Override
  public void close() {
    hdr.close();
    depth.close();
  }
}
