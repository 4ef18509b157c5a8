package dev.diorama.render.pass;

import static org.lwjgl.vulkan.VK13.*;

import dev.diorama.assets.material.Sampler;
import dev.diorama.render.api.View;
import dev.diorama.render.scene.DrawState;
import dev.diorama.render.scene.GpuScene;
import dev.diorama.render.scene.QueueContent;
import dev.diorama.render.scene.RenderLayer;
import dev.diorama.render.vk.Attachments;
import dev.diorama.render.vk.CommandEncoder;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuBuffer;
import dev.diorama.render.vk.GpuImage;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GraphicsState.BlendMode;
import dev.diorama.render.vk.ImageSampler;
import dev.diorama.render.vk.PassBinding;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.ShaderStruct;
import dev.diorama.shaders.Shader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The forward pass: what cannot go through the visibility buffer. Lines, points, transmissive and
 * blended surfaces and particles are drawn into a clear attachment, and composited over the opaque
 * surfaces sample by sample.
 */
final class ForwardPass implements GpuResource {
  private static final Sampler TRILINEAR = Sampler.DEFAULT.clamped();
  private static final int MIPMAPPED_USAGE =
      VK_IMAGE_USAGE_SAMPLED_BIT
          | VK_IMAGE_USAGE_TRANSFER_SRC_BIT
          | VK_IMAGE_USAGE_TRANSFER_DST_BIT
          | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;

  record CompositeConstants(HdrPicture picture) implements ShaderStruct {}

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final GpuCulling culling;
  private final RenderTargets targets;
  private final DrawQueue queue;
  private final ImageSampler transmissionSampler;
  private @Nullable GpuImage transmissionSource;

  ForwardPass(Gpu gpu, Pipelines pipelines, GpuCulling culling, RenderTargets targets) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    this.culling = culling;
    this.targets = targets;
    queue = new DrawQueue(gpu);
    transmissionSampler = new ImageSampler(gpu, TRILINEAR, ImageSampler.Usage.EXPLICIT_LOD);
  }

  /** Whether any of its primitives may be in the frustum. */
  static boolean hasSurfaces(GpuScene scene, FrameData frame) {
    return scene.batches().groups().stream()
            .anyMatch(group -> group.state().layer() != RenderLayer.OPAQUE)
        && scene.clusters().inFrustum(frame.toClip(), frame.eye(), QueueContent.FORWARD).items()
            > 0;
  }

  /** Opens its queue, and binds the camera's view. */
  DrawQueue.Contents open(GpuScene scene, CullView camera, QueueContent content) {
    return queue.open(scene, camera, content);
  }

  /**
   * Draws the queue's layers, and composites them over the picture.
   *
   * @param pixels the picture's buffer, which transmission copies
   * @param triangles the address of the frame's count of triangles
   * @param last draws over all the rest, in the same render pass
   */
  void record(
      DrawQueue.Contents contents,
      View view,
      HdrPicture picture,
      GpuBuffer pixels,
      long triangles,
      Consumer<Attachments> last) {
    GpuScene scene = contents.scene();
    Attachments on = targets.attachments(contents.view().target(), true);
    List<Runnable> pending = new ArrayList<>();
    boolean clear = true;
    if (!contents.isEmpty()) {
      GpuCulling.Draws draws = culling.byLayer(contents, triangles);
      boolean sourceCopied = !view.lit();
      int end = 0;
      for (RenderLayer layer : RenderLayer.values()) {
        int first = end;
        int count = contents.visible().itemsPerLayer()[layer.index()];
        end += count;
        if (count > 0) {
          DrawState state = scene.batches().stateOf(layer).orElseThrow();
          if (state.isTransmissive() && !sourceCopied) {
            if (!pending.isEmpty()) {
              flush(pending, on, clear, picture);
              clear = false;
            }
            copyForTransmission(view, pixels);
            sourceCopied = true;
          }
          pending.add(() -> {
            bind(state, view, scene.bake().isInUse(), on, draws);
            gpu.commands()
                .drawIndexedIndirect(scene.geometry().indices(), draws.commands(), first, count);
          });
        }
      }
    }
    pending.add(() -> last.accept(on));
    flush(pending, on, clear, picture);
  }

  @Override
  public void close() {
    queue.close();
    retireTransmissionSource();
    gpu.timeline().retire(transmissionSampler);
  }

  private void bind(
      DrawState state, View view, boolean baked, Attachments on, GpuCulling.Draws draws) {
    boolean wireframe = view.mode() == View.Mode.WIREFRAME;
    boolean blended = state.layer().isBlended() && (view.lit() || view.mode() == View.Mode.UNLIT);
    List<Boolean> specialization =
        new ArrayList<>(state.specialization(true, view.mode() != View.Mode.UNLIT));
    specialization.add(baked && view.lit());
    specialization.add(blended);
    BlendMode blendMode =
        wireframe ? BlendMode.WIREFRAME : blended ? BlendMode.PREMULTIPLIED : BlendMode.OPAQUE;
    new SurfacePipelines(gpu, pipelines)
        .bind(Shader.SURFACE_COLOUR, specialization, state, blendMode, on, draws, false);
  }

  /** Runs the draws in one render pass, and composites all that has been drawn. */
  private void flush(List<Runnable> draws, Attachments on, boolean clear, HdrPicture picture) {
    CommandEncoder commands = gpu.commands();
    commands.render(on, clear, () -> draws.forEach(Runnable::run));
    draws.clear();
    commands.bindInputs(on);
    Shader composite =
        on.formats().samples() > 1 ? Shader.COMPOSITE_MULTISAMPLED : Shader.COMPOSITE;
    commands.dispatchPixels(
        pipelines.compute(composite), new CompositeConstants(picture), on.width(), on.height());
  }

  private void copyForTransmission(View view, GpuBuffer pixels) {
    int levels = Integer.SIZE - Integer.numberOfLeadingZeros(view.width() | view.height());
    var wanted =
        new GpuImage.Description(
            view.width(), view.height(), RenderTargets.HDR, levels, 1, MIPMAPPED_USAGE);
    if (transmissionSource == null || !transmissionSource.description().equals(wanted)) {
      retireTransmissionSource();
      transmissionSource = new GpuImage(gpu, wanted);
    }
    transmissionSource.uploadWithMips(pixels);
    gpu.commands().bind(PassBinding.TRANSMISSION, transmissionSource, transmissionSampler);
  }

  private void retireTransmissionSource() {
    if (transmissionSource != null) {
      gpu.timeline().retire(transmissionSource);
      transmissionSource = null;
    }
  }
}
