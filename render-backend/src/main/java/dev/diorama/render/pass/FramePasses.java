package dev.diorama.render.pass;

import dev.diorama.render.api.Lighting;
import dev.diorama.render.api.View;
import dev.diorama.render.scene.GpuScene;
import dev.diorama.render.vk.Attachments;
import dev.diorama.render.vk.CommandEncoder;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuBuffer;
import dev.diorama.render.vk.GpuImage;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.ScalarLayout;
import dev.diorama.shaders.Shader;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The passes of a frame in their order, from skinning to the readback copy. Each scene has its own.
 */
public final class FramePasses implements GpuResource {
  private final Gpu gpu;
  private final GpuBuffer frameData;
  private final GpuBuffer triangles;
  private final Pipelines pipelines;
  private final GpuCulling culling;
  private final ParticlePass particles;
  private final FrameLighting frameLighting;
  private final ForwardPass forward;
  private final TracedCompositePass composite;
  private final OutlinePass outline;
  private final ToneMapPass toneMap;

  public FramePasses(Gpu gpu, Pipelines pipelines) {
    this.gpu = gpu;
    frameData = new GpuBuffer(gpu, GpuBuffer.Usage.DEVICE, ScalarLayout.of(FrameData.class).size());
    triangles = new GpuBuffer(gpu, GpuBuffer.Usage.DEVICE, Long.BYTES);
    this.pipelines = pipelines;
    culling = new GpuCulling(gpu, pipelines);
    particles = new ParticlePass(gpu, pipelines);
    frameLighting = new FrameLighting(gpu, pipelines, culling);
    forward = new ForwardPass(gpu, pipelines, culling);
    composite = new TracedCompositePass(gpu, pipelines);
    outline = new OutlinePass(gpu, pipelines, culling);
    toneMap = new ToneMapPass(gpu, pipelines);
  }

  /** Uploads what {@link #record} needs. That may submit, so it comes before anything is bound. */
  public void prepare(Lighting lighting) {
    frameLighting.load(lighting.environment());
  }

  /**
   * As much of a frame as the path tracer needs: posed meshes, and the bound camera and
   * environment.
   */
  public void bind(GpuScene scene, View view, Lighting lighting) {
    frameLighting.record(scene, view, begin(scene, view), lighting);
  }

  private FrameData begin(GpuScene scene, View view) {
    FrameData frame = FrameData.of(scene.tables(), view);
    CommandEncoder commands = gpu.commands();
    commands.barrier();
    commands.write(frameData, frame);
    commands.zero(triangles, Long.BYTES);
    commands.barrier();
    commands.bindFrame(frameData);
    for (var constants : scene.skinnedMeshes().dispatches()) {
      commands.compute(pipelines.compute(Shader.SKINNING), constants, constants.vertexCount(), 1);
    }
    return frame;
  }

  /** Returns a new buffer that will hold the pixels, and then the count of triangles. */
  public GpuBuffer record(
      GpuScene scene, View view, Lighting lighting, @Nullable TracedSurfaces traced) {
    FrameData frame = begin(scene, view);
    CommandEncoder commands = gpu.commands();
    particles.advance(scene.emitters());
    commands.endPass("animation");

    var lightData = frameLighting.record(scene, view, frame, lighting);
    commands.endPass("shadows");
    Consumer<Attachments> last = targets -> particles.draw(scene.emitters(), frame, targets);
    GpuImage hdr =
        traced != null
            ? composite.record(traced, view, last)
            : forward.record(scene, view, lightData, frame.toClip(), triangles, last);
    commands.endPass("forward");
    outline.record(scene, view, frame.toClip(), hdr);
    commands.endPass("outline");
    GpuBuffer picture = toneMap.record(view, hdr, lighting.toneMapped());

    commands.endPass("tone mapping");
    long pixelBytes = 4L * view.width() * view.height();
    GpuBuffer result = new GpuBuffer(gpu, GpuBuffer.Usage.READBACK, pixelBytes + Long.BYTES);
    commands.copy(picture, 0, result, 0, pixelBytes);
    commands.copy(triangles, 0, result, pixelBytes, Long.BYTES);
    commands.barrier();
    commands.endPass("readback");
    return result;
  }

  /** In the instance clusters that passed the last frame's frustum culling. */
  public int opaquePrimitives() {
    return forward.opaquePrimitives();
  }

  @Override
  public void close() {
    toneMap.close();
    outline.close();
    forward.close();
    composite.close();
    frameLighting.close();
    particles.close();
    culling.close();
    gpu.timeline().retire(triangles);
    gpu.timeline().retire(frameData);
  }
}
