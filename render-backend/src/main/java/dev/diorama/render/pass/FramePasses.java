package dev.diorama.render.pass;

import dev.diorama.assets.Refusal;
import dev.diorama.render.api.Lighting;
import dev.diorama.render.api.View;
import dev.diorama.render.scene.GpuScene;
import dev.diorama.render.scene.QueueContent;
import dev.diorama.render.scene.SkinnedMeshes;
import dev.diorama.render.vk.CommandEncoder;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuBuffer;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GrowableBuffer;
import dev.diorama.render.vk.PassBinding;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.ReadbackBuffers;
import dev.diorama.render.vk.ScalarLayout;
import dev.diorama.render.vk.ShaderStruct;
import dev.diorama.shaders.Shader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The passes of a frame in their order, from skinning to the readback copy. Each scene has its own.
 */
public final class FramePasses implements GpuResource {
  /** Shaders may compute the offsets within a buffer in 32 bits. */
  private static final long MAX_BUFFER_BYTES = 1L << 32;

  record TracedPictureConstants(HdrPicture picture, long colours) implements ShaderStruct {}

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final GpuBuffer frameData;
  private final GpuBuffer triangles;
  private final GrowableBuffer visibilityWords;
  private final GrowableBuffer pixels;
  private final GrowableBuffer sampleColours;
  private final RenderTargets targets;
  private final GpuCulling culling;
  private final VisibilityPass visibility;
  private final OcclusionHistory history;
  private final ParticlePass particles;
  private final FrameLighting frameLighting;
  private final SsaoPass ssao;
  private final ForwardPass forward;
  private final BloomPass bloom;
  private final ToneMapPass toneMap;
  private final ReadbackBuffers readback;
  private int opaquePrimitives;

  public FramePasses(Gpu gpu, Pipelines pipelines) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    frameData = new GpuBuffer(gpu, GpuBuffer.Usage.DEVICE, ScalarLayout.of(FrameData.class).size());
    triangles = new GpuBuffer(gpu, GpuBuffer.Usage.DEVICE, Long.BYTES);
    visibilityWords = new GrowableBuffer(gpu);
    pixels = new GrowableBuffer(gpu);
    sampleColours = new GrowableBuffer(gpu);
    targets = new RenderTargets(gpu);
    culling = new GpuCulling(gpu, pipelines);
    visibility = new VisibilityPass(gpu, pipelines, culling, targets);
    history = new OcclusionHistory(gpu);
    particles = new ParticlePass(gpu, pipelines);
    frameLighting = new FrameLighting(gpu, visibility);
    ssao = new SsaoPass(gpu, pipelines);
    forward = new ForwardPass(gpu, pipelines, culling, targets);
    bloom = new BloomPass(gpu, pipelines);
    toneMap = new ToneMapPass(gpu, pipelines);
    readback = new ReadbackBuffers(gpu);
  }

  /**
   * Uploads the scene's changes and the environment, and refuses a picture or a scene that is too
   * large. Uploading may submit, so this comes before anything is bound.
   */
  public void prepare(GpuScene scene, View view, Lighting lighting) {
    scene.flush();
    checkSizes(scene, view);
    frameLighting.load(lighting.environment());
  }

  /**
   * Begins a frame: poses what moves, draws the shadow maps, and binds the camera and the lights.
   * That is all that the path tracer needs of one.
   */
  public void bind(GpuScene scene, View view, Lighting lighting) {
    FrameData frame = FrameData.of(scene.tables(), view);
    CommandEncoder commands = gpu.commands();
    commands.barrier();
    commands.write(frameData, frame);
    commands.zero(triangles, Long.BYTES);
    commands.barrier();
    commands.bind(PassBinding.FRAME, frameData);
    scene.skinnedMeshes().takeDispatch().ifPresent(this::skin);
    commands.endPass("animation");
    frameLighting.record(scene, view, frame, lighting);
    scene.changes().clear();
    commands.endPass("shadows");
  }

  /** Returns a buffer that will hold the pixels, and then the count of triangles. */
  public GpuBuffer record(
      GpuScene scene, View view, Lighting lighting, @Nullable TracedSurfaces traced) {
    bind(scene, view, lighting);
    FrameData frame = FrameData.of(scene.tables(), view);
    CommandEncoder commands = gpu.commands();
    particles.advance(scene.emitters());
    commands.endPass("animation");

    long area = (long) view.width() * view.height();
    int samples = traced == null ? samplesThatFit(view) : 1;
    GpuBuffer words = visibilityWords.scratch(Long.BYTES * area * samples);
    boolean forwardSurfaces = traced == null && ForwardPass.hasSurfaces(scene, frame);
    boolean hasForward = forwardSurfaces || !scene.emitters().all().isEmpty();
    var picture =
        new HdrPicture(
            pixels.scratch(Long.BYTES * area).address(),
            hasForward ? sampleColours.scratch(Long.BYTES * area * samples).address() : 0);
    var camera =
        CullView.of(
            frame,
            traced == null
                ? DepthTarget.ofVisibility(words, view.width(), view.height(), samples, scene)
                : DepthTarget.ofDepths(traced.depths(), view.width(), view.height()),
            view.mode() == View.Mode.WIREFRAME);
    if (traced == null) {
      drawOpaque(scene, view, camera, picture);
    }

    DrawQueue.Contents rest =
        forward.open(scene, camera, forwardSurfaces ? QueueContent.FORWARD : QueueContent.NOTHING);
    if (traced != null) {
      commands.dispatchPixels(
          pipelines.compute(Shader.TRACED_PICTURE),
          new TracedPictureConstants(picture, traced.colours().address()),
          view.width(),
          view.height());
    }
    new GridPass(gpu, pipelines).record(view, picture);
    commands.endPass("overlays");
    if (hasForward) {
      forward.record(
          rest,
          view,
          picture,
          pixels.current(),
          triangles.address(),
          on -> particles.draw(scene.emitters(), frame, on));
      commands.endPass("forward");
    }
    BloomPass.BloomLevel glow = bloom.record(view, picture, lighting.atmosphere().bloom());
    commands.endPass("bloom");
    new OutlinePass(gpu, pipelines, visibility).record(scene, view, frame, words, picture);
    commands.endPass("overlays");
    GpuBuffer bytes = toneMap.record(view, picture, glow, lighting.toneMapped());
    commands.endPass("tone mapping");

    return readBack(bytes, 4 * area);
  }

  /** How many shadow maps were drawn, whole or in part, since the last call. */
  public int takeShadowMapsDrawn() {
    return visibility.takeShadowMapsDrawn();
  }

  /** Takes back what {@link #record} returned, once the device is done with it. */
  public void recycle(GpuBuffer result) {
    readback.recycle(result);
  }

  /** How many opaque primitives were in the instance clusters that the last frame did not cull. */
  public int opaquePrimitives() {
    return opaquePrimitives;
  }

  @Override
  public void close() {
    List.of(
            readback,
            toneMap,
            bloom,
            forward,
            ssao,
            frameLighting,
            particles,
            history,
            visibility,
            culling,
            targets,
            sampleColours,
            pixels,
            visibilityWords)
        .forEach(GpuResource::close);
    gpu.timeline().retire(triangles);
    gpu.timeline().retire(frameData);
  }

  private void skin(SkinnedMeshes.SkinningConstants constants) {
    int rows = Math.ceilDiv(constants.groupCount(), Pipelines.MAX_GROUPS);
    int columns = Math.ceilDiv(constants.groupCount(), rows);
    gpu.commands().dispatchGroups(pipelines.compute(Shader.SKINNING), constants, columns, rows, 1);
  }

  private void drawOpaque(GpuScene scene, View view, CullView camera, HdrPicture picture) {
    OcclusionHistory.Table seen = history.next(scene);
    opaquePrimitives =
        visibility.draw(
            scene,
            camera,
            visibilityWords.current(),
            QueueContent.OPAQUE,
            seen,
            triangles.address());
    gpu.timeline().submitPartial();
    if (opaquePrimitives == 0 && picture.samples() == 0) {
      gpu.commands().zero(pixels.current(), (long) Long.BYTES * view.width() * view.height());
      gpu.commands().barrier();
      return;
    }
    long occlusion = view.shadowed() ? ssao.record(view) : 0;
    gpu.commands().endPass("ambient occlusion");
    new ShadingPass(gpu, pipelines).record(scene, view, picture, occlusion, seen);
    gpu.commands().endPass("shading");
  }

  /** A picture of over a hundred megapixels does without multisampling. */
  private int samplesThatFit(View view) {
    long bytes = (long) Long.BYTES * view.width() * view.height() * view.samples();
    return bytes > Math.min(gpu.limits().bufferBytes(), MAX_BUFFER_BYTES) ? 1 : view.samples();
  }

  private GpuBuffer readBack(GpuBuffer encoded, long bytes) {
    GpuBuffer result = readback.take(bytes + Long.BYTES);
    CommandEncoder commands = gpu.commands();
    commands.copy(encoded, 0, result, 0, bytes);
    commands.copy(triangles, 0, result, bytes, Long.BYTES);
    commands.barrier();
    commands.endPass("readback");
    return result;
  }

  private void checkSizes(GpuScene scene, View view) {
    gpu.limits().checkImageSize(view.width(), view.height());
    if (Math.max(scene.meshes().placedPrimitives(), scene.instances().count())
        > Pipelines.MAX_THREADS) {
      throw new Refusal(
          "The scene is too large to draw: the limit is %,d nodes, and as many placed primitives."
              .formatted(Pipelines.MAX_THREADS));
    }
  }
}
