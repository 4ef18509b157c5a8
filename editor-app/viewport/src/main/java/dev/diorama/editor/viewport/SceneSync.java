package dev.diorama.editor.viewport;

import dev.diorama.assets.Progress;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.Rig;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.viewport.MeshMaterialCache.CachedMesh;
import dev.diorama.editor.viewport.MeshMaterialCache.MeshLook;
import dev.diorama.editor.viewport.RefCountedCache.Ref;
import dev.diorama.render.Frame;
import dev.diorama.render.RenderScene;
import dev.diorama.render.Renderer;
import dev.diorama.render.TracedPicture;
import dev.diorama.render.api.BakeInput;
import dev.diorama.render.api.BakeQuality;
import dev.diorama.render.api.BakeResult;
import dev.diorama.render.api.DepthOfField;
import dev.diorama.render.api.View;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3f;
import org.jspecify.annotations.Nullable;

/**
 * Incremental scene synchronisation: keeps a {@link RenderScene} equal to a world by updating only
 * the rows that differ from the last one.
 */
final class SceneSync implements AutoCloseable {
  private final RenderScene scene;
  private final TextureLoader textures;
  private final GeometryLoader geometries;

  private final MeshMaterialCache meshes;
  private final LightingSync lighting;
  private final BakeSync bake;
  private final SkinnedInstances skinned;
  private final EmitterSync emitters;
  private final List<@Nullable Ref<MeshLook, CachedMesh>> meshByRow = new ArrayList<>();
  private final Matrix4x3d inWorld = new Matrix4x3d();
  private final Matrix4x3f inScene = new Matrix4x3f();
  private FloatingOrigin origin = FloatingOrigin.ZERO;
  private World world = World.EMPTY;
  private Selection selection = Selection.EMPTY;
  private Document selectedIn = world.document();

  SceneSync(Renderer renderer, AsyncLoader loader, LodMode lodMode, Consumer<String> warnings) {
    textures = new TextureLoader(renderer, loader, warnings);
    scene = renderer.newScene();
    scene.setLodEnabled(lodMode == LodMode.VIEWPORT);
    lighting = new LightingSync(warnings);
    bake = new BakeSync(scene, warnings);
    geometries = new GeometryLoader(scene, loader, lodMode);
    meshes = new MeshMaterialCache(scene, geometries, textures, warnings);
    skinned = new SkinnedInstances(scene, warnings);
    emitters = new EmitterSync(scene, textures, warnings);
  }

  void setTimed(boolean on) {
    scene.setTimed(on);
  }

  PendingLoads<?> textureLoads() {
    return textures.loads();
  }

  PendingLoads<?> lodLoads() {
    return geometries.loads();
  }

  /** Whether all textures and LODs have loaded. */
  boolean isComplete() {
    return textureLoads().isEmpty() && lodLoads().isEmpty();
  }

  /** See {@link TextureLoader#rebalance}. */
  void rebalanceTextures() {
    textures.rebalance();
  }

  /** Synchronises the whole world. Each node gets the instance row of its id. */
  void update(World next, Camera camera) {
    Document was = world.document();
    Document now = next.document();
    BitSet meshChanged = new BitSet();
    if (meshes.update(now)) {
      for (int row = 0; row < meshByRow.size(); row++) {
        Ref<MeshLook, CachedMesh> mesh = meshByRow.get(row);
        meshChanged.set(row, mesh != null && mesh.isInvalid());
      }
    }
    world.states().forEachChange(next.states(), meshChanged::set);
    was.nodes().meshes().forEachChange(now.nodes().meshes(), meshChanged::set);
    was.looks().forEachChange(now.looks(), meshChanged::set);
    BitSet moved = next.deformedSince(world);
    world.versions().forEachChange(next.versions(), moved::set);
    FloatingOrigin before = origin;
    origin = origin.following(camera);
    if (!origin.equals(before)) {
      moved.set(0, meshByRow.size());
    }
    if (bake.update(now, origin)) {
      meshChanged.set(0, meshByRow.size());
    }
    if (bake.isInUse()) {
      // A node that moves loses its lightmap, and with it its unwrapped mesh.
      meshChanged.or(moved);
    }
    meshChanged.stream().forEach(node -> assignMesh(node, next, node));
    moved.andNot(meshChanged);
    moved.stream().forEach(node -> place(node, next, node));
    skinned.flush(next, origin);
    emitters.update(next, origin);
    world = next;
    meshes.sweep();
  }

  /**
   * Synchronises a few of a world's nodes into the first rows, so that high ids cost nothing. Use
   * either this or {@link #update}, never both.
   */
  void updateSubset(World next, int[] nodes, Camera camera) {
    origin = origin.following(camera);
    meshes.update(next.document());
    for (int row = 0; row < Math.max(nodes.length, meshByRow.size()); row++) {
      assignMesh(row, next, row < nodes.length ? nodes[row] : -1);
    }
    skinned.flush(next, origin);
    meshes.sweep();
  }

  /** Outlines these nodes of the shown world, and all below them. */
  @SuppressWarnings("ReferenceEquality")
  void select(Selection next) {
    Document document = world.document();
    if (next != selection
        || document.nodes().childLists() != selectedIn.nodes().childLists()
        || document.flags() != selectedIn.flags()) {
      scene.select(next.withDescendants(document));
    }
    selection = next;
    selectedIn = document;
  }

  /**
   * Call it before waiting for textures, so that they keep the mipmaps that this view needs most.
   */
  View setView(RenderSettings settings, Overlays overlays, View.Encoding encoding) {
    View view = settings.view(origin, overlays, encoding);
    scene.setView(view);
    return view;
  }

  Frame draw(View view) {
    // After updateSubset the world is empty, so a thumbnail has the built-in light.
    scene.setLighting(lighting.of(world, origin, bake::isLive));
    return scene.draw(view);
  }

  /** The path tracer makes no use of a bake, so it gets every lamp. */
  TracedPicture trace(View view, DepthOfField depthOfField) {
    scene.setLighting(lighting.of(world, origin, _ -> true));
    return scene.trace(view, depthOfField);
  }

  BakeResult bake(
      Function<FloatingOrigin, BakeInput> input, BakeQuality quality, Progress progress) {
    scene.setLighting(lighting.of(world, origin, _ -> true));
    return scene.bake(input.apply(origin), quality, progress);
  }

  @Override
  public void close() {
    geometries.close();
    scene.close();
    textures.close();
  }

  private void assignMesh(int row, World next, int node) {
    Document document = next.document();
    int mesh = node >= 0 && next.isShown(node) ? document.nodes().mesh(node) : -1;
    while (meshByRow.size() <= row) {
      meshByRow.add(null);
    }
    var lightmapUvs = bake.assign(row, next, mesh < 0 ? -1 : node);
    var before =
        meshByRow.set(
            row, mesh < 0 ? null : meshes.acquire(mesh, document.look(node), lightmapUvs));
    if (before != null) {
      meshes.release(before);
    }
    place(row, next, node);
  }

  private void place(int row, World next, int node) {
    Ref<MeshLook, CachedMesh> mesh = row < meshByRow.size() ? meshByRow.get(row) : null;
    Rig rig = next.rig(node);
    if (mesh != null && rig != null) {
      skinned.assign(row, mesh, rig);
      return;
    }
    skinned.unassign(row);
    if (mesh == null) {
      scene.clear(row);
    } else {
      scene.place(row, mesh.value.mesh(), origin.toScene(next.matrix(node, inWorld), inScene));
    }
  }
}
