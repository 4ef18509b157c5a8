package dev.diorama.render.pass;

import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16G16B16A16_SFLOAT;

import dev.diorama.assets.material.Sampler;
import dev.diorama.render.api.View;
import dev.diorama.render.api.View.Mode;
import dev.diorama.render.pass.DrawQueue.Order;
import dev.diorama.render.pass.FrameLighting.LightData;
import dev.diorama.render.scene.DrawState;
import dev.diorama.render.scene.GpuScene;
import dev.diorama.render.scene.RenderLayer;
import dev.diorama.render.vk.Attachments;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuBuffer;
import dev.diorama.render.vk.GpuImage;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GraphicsState.BlendMode;
import dev.diorama.render.vk.ImageSampler;
import dev.diorama.render.vk.PipelineLayout;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.shaders.Shader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.joml.Matrix4fc;

/**
 * The forward pass: opaque and masked surfaces, SSAO, the grid, transmissive surfaces, then blended
 * ones. The result is linear HDR colour with premultiplied alpha, and no background yet. It is one
 * render pass, unless SSAO or transmission must read what is there so far.
 */
final class ForwardPass implements GpuResource {
  private static final int HDR = VK_FORMAT_R16G16B16A16_SFLOAT;
  private static final Sampler TRILINEAR = Sampler.DEFAULT.clamped();

  private final Gpu gpu;
  private final GpuCulling culling;
  private final HardwareRasterizer rasterizer;
  private final VisibilityBuffer visibility;
  private final GridPass grid;
  private final SsaoPass ssao;
  private final DrawQueue opaqueQueue;
  private final List<DrawQueue> blended;
  private final RenderTarget hdr;
  private final RenderTarget samples;
  private final RenderTarget depth;
  private final RenderTarget depthSamples;
  private final RenderTarget transmissionSource;
  private final ImageSampler transmissionSampler;

  ForwardPass(Gpu gpu, Pipelines pipelines, GpuCulling culling) {
    this.gpu = gpu;
    this.culling = culling;
    rasterizer = new HardwareRasterizer(gpu, pipelines);
    visibility = new VisibilityBuffer(gpu, pipelines);
    grid = new GridPass(gpu, pipelines);
    ssao = new SsaoPass(gpu, pipelines);
    opaqueQueue = new DrawQueue(gpu, List.of(RenderLayer.OPAQUE), Order.BY_BATCH, false);
    blended =
        Arrays.stream(RenderLayer.values())
            .filter(layer -> layer != RenderLayer.OPAQUE)
            .map(layer -> new DrawQueue(gpu, List.of(layer), Order.BACK_TO_FRONT, false))
            .toList();
    hdr = new RenderTarget(gpu);
    samples = new RenderTarget(gpu);
    depth = new RenderTarget(gpu);
    depthSamples = new RenderTarget(gpu);
    transmissionSource = new RenderTarget(gpu);
    transmissionSampler = new ImageSampler(gpu, TRILINEAR, ImageSampler.Usage.EXPLICIT_LOD);
  }

  /** {@code last} draws over all the rest, within the render pass. */
  GpuImage record(
      GpuScene scene,
      View view,
      LightData lighting,
      Matrix4fc toClip,
      GpuBuffer triangles,
      Consumer<Attachments> last) {
    boolean shaded = view.lit() || view.mode() == Mode.UNLIT;
    float maxComputeWidth =
        shaded ? visibility.maxWidth(scene, view.width(), view.height(), view.samples()) : 0;
    CullView cullView = CullView.ofCamera(scene, view, toClip, view.samples(), maxComputeWidth);
    culling.fill(opaqueQueue, scene, cullView, triangles);
    blended.forEach(queue -> culling.fill(queue, scene, cullView, triangles));

    gpu.commands().endPass("culling");
    GpuImage result = hdr.ensure(view, HDR, 1);
    GpuImage depths = depth.ensure(view, RenderTarget.DEPTH, 1);
    var targets =
        view.samples() == 1
            ? new Attachments(result, depths, null, true)
            : new Attachments(
                samples.ensure(view, HDR, view.samples()),
                depthSamples.ensure(view, RenderTarget.DEPTH, view.samples()),
                null,
                true);
    var pending = new PendingDraws(targets, !cullView.usesCompute(opaqueQueue));
    var opaque = style(view, lighting, view.shadowed(), targets, toClip);
    var style = style(view, lighting, false, targets, toClip);

    pending.add(visibility.draw(opaqueQueue, scene, cullView, opaque, targets));
    pending.add(
        () -> rasterizer.draw(opaqueQueue, scene, opaque, state -> !state.isTransmissive()));
    if (view.shadowed()) {
      pending.flushInto(depths);
      gpu.commands().endPass("forward");
      ssao.compute(view, depths);
      gpu.commands().endPass("ambient occlusion");
      pending.add(() -> ssao.apply(targets));
    }
    pending.add(() -> grid.draw(view, targets));
    if (view.lit()
        && scene.batches().groups().stream().anyMatch(group -> group.state().isTransmissive())) {
      pending.flushInto(result);
      copyForTransmission(view, result);
    }
    pending.add(() -> rasterizer.draw(opaqueQueue, scene, style, DrawState::isTransmissive));
    pending.add(() -> blended.forEach(queue -> rasterizer.draw(queue, scene, style)));
    pending.add(() -> last.accept(targets));
    pending.flushInto(result);
    return result;
  }

  int opaquePrimitives() {
    return opaqueQueue.capacity;
  }

  @Override
  public void close() {
    visibility.close();
    opaqueQueue.close();
    blended.forEach(DrawQueue::close);
    ssao.close();
    List.of(hdr, samples, depth, depthSamples, transmissionSource).forEach(RenderTarget::close);
    gpu.timeline().retire(transmissionSampler);
  }

  private void copyForTransmission(View view, GpuImage picture) {
    int levels = Integer.SIZE - Integer.numberOfLeadingZeros(view.width() | view.height());
    GpuImage copy = transmissionSource.ensure(view.width(), view.height(), HDR, levels);
    copy.blitWithMips(picture);
    gpu.commands().bind(PipelineLayout.Sampled.TRANSMISSION, copy, transmissionSampler);
  }

  /** The specialisation constants are in the order of their ids in the fragment shader. */
  private static HardwareRasterizer.Style style(
      View view, LightData light, boolean ambientInAlpha, Attachments on, Matrix4fc toClip) {
    Mode mode = view.mode();
    return switch (mode) {
      case LIT, UNLIT ->
          new HardwareRasterizer.Style(
              Shader.SURFACE_COLOUR,
              view.lit(),
              BlendMode.OPAQUE,
              List.of(
                  light.shadows().count() > 0,
                  light.punctual().grid().w() > 0,
                  ambientInAlpha,
                  view.background() instanceof View.Background.Sky),
              on.formats(),
              toClip);
      case WIREFRAME, NORMALS, UV_CHECKER ->
          new HardwareRasterizer.Style(
              Shader.SURFACE_DEBUG,
              true,
              mode == Mode.WIREFRAME ? BlendMode.WIREFRAME : BlendMode.OPAQUE,
              List.of(mode == Mode.NORMALS, mode == Mode.UV_CHECKER),
              on.formats(),
              toClip);
    };
  }

  /** Draws that wait to share a render pass. */
  private final class PendingDraws {
    private final Attachments on;
    private final List<Runnable> waiting = new ArrayList<>();
    private boolean clear;

    PendingDraws(Attachments on, boolean clear) {
      this.clear = clear;
      this.on = on;
    }

    void add(Runnable draws) {
      waiting.add(draws);
    }

    /** Runs the draws, and leaves the colour or the depth resolved in {@code wanted}. */
    void flushInto(GpuImage wanted) {
      GpuImage resolved = on.formats().samples() > 1 ? wanted : null;
      gpu.commands()
          .render(
              new Attachments(on.colour(), on.depth(), resolved, clear),
              () -> waiting.forEach(Runnable::run));
      waiting.clear();
      clear = false;
    }
  }
}
