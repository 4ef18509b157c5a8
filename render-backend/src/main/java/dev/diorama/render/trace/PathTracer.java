package dev.diorama.render.trace;

import dev.diorama.assets.material.Material;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.render.api.Lighting;
import dev.diorama.render.api.View;
import dev.diorama.render.scene.DrawState;
import dev.diorama.render.scene.GpuScene;
import dev.diorama.render.scene.SceneContents;
import dev.diorama.render.scene.ShaderVariant;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GrowableBuffer;
import dev.diorama.render.vk.Pipeline;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.ShaderStruct;
import dev.diorama.shaders.Shader;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The path tracer of one scene: it keeps the BVH and the lights on the device up to date, and runs
 * the shaders that trace rays through them. It belongs to the thread that owns the device.
 */
public final class PathTracer implements GpuResource {
  /** The rasteriser's set-up of a frame, which the tracer's shaders share. */
  @FunctionalInterface
  public interface Binder {
    /**
     * Uploads and poses what has changed, and binds the textures, the camera and the environment.
     */
    void bind(View view, Lighting lighting);
  }

  record TracedScene(
      long nodes,
      long instanceOrder,
      long meshes,
      long primitives,
      long lights,
      long groups,
      long sampledEmitters,
      long sky,
      int lightCount,
      int groupCount,
      int skyRows,
      float skyShare)
      implements ShaderStruct {}

  /** The threads of a workgroup, in each shader that traces. */
  static final int TILE = 64;

  /** How long one call waits for the BVH. */
  private static final Duration BUILD_WAIT = Duration.ofMillis(20);

  final Gpu gpu;
  final Pipelines pipelines;
  private final GpuScene scene;
  private final Binder binder;
  private final SceneBvh bvh;
  private final GrowableBuffer lights;
  private final GrowableBuffer groups;
  private final GrowableBuffer emitters;
  private final GrowableBuffer skySums;
  private final GrowableBuffer header;
  private @Nullable Loaded loaded;

  /** What is on the device, and what it was made from. */
  private record Loaded(
      SceneBvh.Build build,
      SceneBvh.Tables tables,
      Lighting lighting,
      TracedLights lights,
      SkyDistribution sky,
      ShaderVariant variant,
      boolean seeThrough) {}

  public PathTracer(Gpu gpu, Pipelines pipelines, GpuScene scene, Binder binder) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    this.scene = scene;
    this.binder = binder;
    bvh = new SceneBvh(gpu, scene);
    lights = new GrowableBuffer(gpu);
    groups = new GrowableBuffer(gpu);
    emitters = new GrowableBuffer(gpu);
    skySums = new GrowableBuffer(gpu);
    header = new GrowableBuffer(gpu);
  }

  /** Starts or briefly awaits the BVH of the scene as it is now, and says whether it is ready. */
  @SuppressWarnings("ReferenceEquality")
  boolean prepare(View view, Lighting lighting) {
    binder.bind(view, lighting);
    gpu.timeline().submit();
    SceneBvh.Build build = bvh.await(BUILD_WAIT).orElse(null);
    if (build != null
        && (loaded == null || loaded.build() != build || !loaded.lighting().equals(lighting))) {
      load(build, lighting);
    }
    return build != null;
  }

  /**
   * Runs one shader that traces, after {@link #prepare}. Its constants are given the address of the
   * scene.
   */
  void dispatch(Shader shader, View view, int workgroups, LongFunction<ShaderStruct> constants) {
    Loaded state = Objects.requireNonNull(loaded);
    binder.bind(view, state.lighting());
    // The geometry's buffers move when they grow, as they do when LODs arrive.
    long address = header.fill(List.of(describe(state))).address();
    gpu.commands().barrier();
    boolean shades = shader == Shader.TRACE_PATHS;
    boolean allAttributes =
        scene.batches().groups().stream().anyMatch(group -> group.state().allAttributes());
    var any =
        new DrawState(
            state.seeThrough() ? Material.AlphaMode.MASK : Material.AlphaMode.OPAQUE,
            Geometry.Topology.TRIANGLES,
            allAttributes && (shades || state.seeThrough()),
            state.variant(),
            true);
    Pipeline pipeline = pipelines.compute(shader, any.specialization(false, shades));
    gpu.commands().dispatchGroups(pipeline, constants.apply(address), workgroups, 1, 1);
  }

  @Override
  public void close() {
    bvh.close();
    List.of(lights, groups, emitters, skySums, header).forEach(GrowableBuffer::close);
  }

  @SuppressWarnings("ReferenceEquality")
  private void load(SceneBvh.Build build, Lighting lighting) {
    Loaded before = loaded;
    loaded = null;
    SceneBvh.Tables tables =
        before != null && before.build() == build ? before.tables() : bvh.upload(build);
    SkyDistribution sky =
        before != null && before.lighting().environment().equals(lighting.environment())
            ? before.sky()
            : SkyDistribution.of(lighting.environment());
    skySums.fill(MemorySegment.ofArray(sky.sums()));
    TracedLights sampled = TracedLights.of(lighting, build);
    lights.fill(sampled.lights());
    groups.fill(sampled.groups());
    emitters.fill(
        MemorySegment.ofArray(
            Arrays.copyOf(
                sampled.sampledEmitters().toLongArray(),
                build.contents().meshOfNode().length / Long.SIZE + 1)));
    List<Material> materials =
        build.contents().meshes().values().stream()
            .flatMap(mesh -> mesh.primitives().stream())
            .map(SceneContents.StoredPrimitive::material)
            .toList();
    loaded =
        new Loaded(
            build,
            tables,
            lighting,
            sampled,
            sky,
            materials.stream()
                .map(ShaderVariant::of)
                .max(Comparator.naturalOrder())
                .orElse(ShaderVariant.BASIC),
            materials.stream().anyMatch(SceneBvh::isSeeThrough));
  }

  private TracedScene describe(Loaded state) {
    float sky = state.sky().excess() * state.lighting().environmentIntensity();
    float sun = TracedLights.luminance(state.lighting().sunlight());
    return new TracedScene(
        state.tables().nodes(),
        state.tables().instanceOrder(),
        state.tables().meshes(),
        state.tables().primitives(),
        lights.current().address(),
        groups.current().address(),
        emitters.current().address(),
        skySums.current().address(),
        state.lights().lights().size(),
        state.lights().groups().size(),
        state.sky().rows(),
        // A faint sky gets no shadow rays. Bounces find it, and the sun's light stays free of
        // noise.
        sky > sun / 8 ? sky / (sky + sun) : 0);
  }
}
