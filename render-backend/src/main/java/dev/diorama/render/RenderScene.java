package dev.diorama.render;

import dev.diorama.assets.Progress;
import dev.diorama.assets.animation.MeshPose;
import dev.diorama.assets.light.BakedLight;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.Lod;
import dev.diorama.render.api.BakeInput;
import dev.diorama.render.api.BakeQuality;
import dev.diorama.render.api.BakeResult;
import dev.diorama.render.api.DepthOfField;
import dev.diorama.render.api.EmitterInstance;
import dev.diorama.render.api.GeometryHandle;
import dev.diorama.render.api.Lighting;
import dev.diorama.render.api.MeshHandle;
import dev.diorama.render.api.PrimitiveDeformation;
import dev.diorama.render.api.RenderPrimitive;
import dev.diorama.render.api.View;
import dev.diorama.render.bake.LightBaker;
import dev.diorama.render.pass.FramePasses;
import dev.diorama.render.pass.TracedSurfaces;
import dev.diorama.render.scene.BindlessTextures;
import dev.diorama.render.scene.GpuScene;
import dev.diorama.render.scene.TextureBudget;
import dev.diorama.render.trace.CameraTracer;
import dev.diorama.render.trace.PathTracer;
import dev.diorama.render.trace.SensorTracer;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuBuffer;
import dev.diorama.render.vk.GpuTimer;
import dev.diorama.render.vk.Pipelines;
import java.util.BitSet;
import java.util.List;
import org.joml.Matrix4x3fc;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * A retained scene: mesh instances at numbered nodes. The picture depends only on what is placed
 * where, never on the order of the changes that led there. A change costs what it touches, and a
 * frame costs the CPU one bounding box for every few hundred nodes.
 */
public final class RenderScene implements AutoCloseable {
  private final Gpu gpu;
  private final BindlessTextures textures;
  private final TextureBudget budget;
  private final GpuScene scene;
  private final FramePasses passes;
  private final PathTracer tracer;
  private Lighting lighting = Lighting.DEFAULT;
  private boolean timed;

  RenderScene(Gpu gpu, BindlessTextures textures, TextureBudget budget, Pipelines pipelines) {
    this.budget = budget;
    this.gpu = gpu;
    this.textures = textures;
    passes = new FramePasses(gpu, pipelines);
    scene = new GpuScene(gpu, textures);
    tracer = new PathTracer(gpu, pipelines, scene, this::bindForTracing);
  }

  /** Uploads geometry, unless the scene holds its equal already. */
  public GeometryHandle add(Geometry geometry) {
    return scene.geometry().add(geometry);
  }

  /** Gives geometry its LODs, from the finest. They are used only after {@link #setLodEnabled}. */
  public void setLods(GeometryHandle geometry, List<Lod> lods) {
    scene.batches().setLods(geometry, lods);
  }

  /** The geometry stays for as long as a mesh uses it. */
  public void free(GeometryHandle geometry) {
    scene.geometry().free(geometry);
  }

  public MeshHandle add(List<RenderPrimitive> primitives) {
    return scene.meshes().add(primitives);
  }

  /** No node may show the mesh any more. */
  public void free(MeshHandle mesh) {
    scene.meshes().free(mesh);
    scene.skinnedMeshes().remove(mesh);
  }

  /** Adds a skinned or morphed copy of {@code rest}, with one deformation for each primitive. */
  public MeshHandle addSkinnedMesh(
      MeshHandle rest, List<PrimitiveDeformation> primitives, MeshPose pose) {
    return scene.skinnedMeshes().add(rest, primitives, pose);
  }

  /** Gives a skinned mesh another pose, at every node that shows it. */
  public void setPose(MeshHandle skinned, MeshPose pose) {
    scene.skinnedMeshes().setPose(skinned, pose);
  }

  /** Replaces the particle emitters, and sets their time in seconds. */
  public void setEmitters(List<EmitterInstance> emitters, double time) {
    scene.emitters().set(emitters, time);
  }

  /** Shows a mesh at a node, instead of what was there. Number nodes densely from 0. */
  public void place(int node, MeshHandle mesh, Matrix4x3fc world) {
    scene.instances().place(node, mesh, world);
  }

  public void clear(int node) {
    scene.instances().clear(node);
  }

  /** Replaces the set of nodes to outline. */
  public void select(BitSet nodes) {
    scene.instances().select(nodes);
  }

  /**
   * Lights the scene by a bake, or by none. {@code origin} is where the scene's origin lies in the
   * world.
   */
  public void setBake(@Nullable BakedLight light, Vector3dc origin) {
    scene.bake().set(light, origin);
  }

  /**
   * Gives a node whose geometry has lightmap UVs its place in the bake's lightmap; -1 lights it by
   * the probes.
   */
  public void setLightmap(int node, int place) {
    scene.bake().setPlace(node, place);
  }

  public void setLighting(Lighting next) {
    lighting = next;
  }

  /**
   * Turns LODs on or off, and with them the culling of what is hidden or falls between the samples.
   * They start off.
   */
  public void setLodEnabled(boolean enabled) {
    scene.setLodEnabled(enabled);
  }

  /** Turns {@link Frame#passTimes} on or off. It starts off, since timestamps cost a little. */
  public void setTimed(boolean on) {
    timed = on && gpu.limits().timestampNanos() > 0;
  }

  /** Announces the next view, so that the texture budget favours what it will show. */
  public void setView(View view) {
    budget.setView(scene, view);
  }

  /** Starts a frame. This waits only if the renderer's last two are both still being drawn. */
  public Frame draw(View view) {
    return draw(view, null);
  }

  /** Begins a path-traced picture of a lit view that has neither MSAA nor shadow maps. */
  public TracedPicture trace(View view, DepthOfField depthOfField) {
    return new TracedPicture(new CameraTracer(tracer, view, lighting, depthOfField), this::draw);
  }

  /**
   * Bakes the light of all that is placed, and waits for that. It does not put the result to use.
   */
  public BakeResult bake(BakeInput input, BakeQuality quality, Progress progress) {
    var sensors = new SensorTracer(tracer, lighting, progress);
    return LightBaker.bake(input, sensors, lighting.exposure(), quality, progress);
  }

  private void bindForTracing(View view, Lighting light) {
    passes.prepare(scene, view, light);
    textures.bind();
    passes.bind(scene, view, light.withLights(List.of()));
  }

  private Frame draw(View view, @Nullable TracedSurfaces traced) {
    setView(view);
    passes.prepare(scene, view, lighting);
    long began = System.nanoTime();
    textures.bind();
    GpuTimer timer = timed ? new GpuTimer(gpu) : null;
    gpu.commands().timeWith(timer);
    GpuBuffer result = passes.record(scene, view, lighting, traced);
    return new Frame(gpu.timeline(), gpu.timeline().submit(), result, passes, began, timer);
  }

  @Override
  public void close() {
    budget.remove(scene);
    tracer.close();
    passes.close();
    scene.close();
  }
}
