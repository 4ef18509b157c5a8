package dev.diorama.editor.viewport;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.Rig;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.viewport.Shared.Use;
import dev.diorama.editor.viewport.Wardrobe.Choice;
import dev.diorama.editor.viewport.Wardrobe.Outfit;
import dev.diorama.render.Frame;
import dev.diorama.render.Renderer;
import dev.diorama.render.Scene;
import dev.diorama.render.View;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3f;
import org.jspecify.annotations.Nullable;

/** Keeps a renderer's scene like a world, by redoing the rows that differ from the last one. */
final class Stage implements AutoCloseable {
  private final Scene scene;
  private final Textures textures;
  private final Geometries geometries;

  private final Wardrobe wardrobe;
  private final LightRig rig;
  private final Troupe troupe;
  private final Emitters emitters;
  private final List<@Nullable Use<Choice, Outfit>> worn = new ArrayList<>();
  private final Matrix4x3d inWorld = new Matrix4x3d();
  private final Matrix4x3f inScene = new Matrix4x3f();
  private FloatingOrigin origin = FloatingOrigin.ZERO;
  private World world = World.EMPTY;
  private Selection selection = Selection.EMPTY;
  private Document selectedIn = world.document();

  Stage(Renderer renderer, Decoders decoders, LodMode detail, Consumer<String> warnings) {
    textures = new Textures(renderer, decoders, warnings);
    scene = renderer.newScene();
    scene.setSimplified(detail == LodMode.VIEWPORT);
    rig = new LightRig(warnings);
    geometries = new Geometries(scene, decoders, detail);
    wardrobe = new Wardrobe(scene, geometries, textures, warnings);
    troupe = new Troupe(scene, warnings);
    emitters = new Emitters(scene, textures, warnings);
  }

  Textures textures() {
    return textures;
  }

  Geometries geometries() {
    return geometries;
  }

  /** Whether no texture and no detail level is still to come. */
  boolean isComplete() {
    return textures.areLoaded() && geometries.areSimplified();
  }

  /** Shows a world to a camera, with each node in the row of its id. */
  void show(World next, Camera camera) {
    Document was = world.document();
    Document now = next.document();
    BitSet redressed = new BitSet();
    if (wardrobe.follow(now)) {
      for (int row = 0; row < worn.size(); row++) {
        Use<Choice, Outfit> outfit = worn.get(row);
        redressed.set(row, outfit != null && outfit.isOutdated());
      }
    }
    world.states().forEachChange(next.states(), redressed::set);
    was.nodes().meshes().forEachChange(now.nodes().meshes(), redressed::set);
    was.looks().forEachChange(now.looks(), redressed::set);
    BitSet moved = next.bentSince(world);
    world.versions().forEachChange(next.versions(), moved::set);
    FloatingOrigin before = origin;
    origin = origin.following(camera);
    if (!origin.equals(before)) {
      moved.set(0, worn.size());
    }
    redressed.stream().forEach(node -> dress(node, next, node));
    moved.andNot(redressed);
    moved.stream().forEach(node -> place(node, next, node));
    troupe.settle(next);
    emitters.show(next, origin);
    world = next;
    wardrobe.sweep();
  }

  /**
   * Shows a few of a world's nodes in the first rows, so that their ids cost nothing. A stage is
   * used either this way or through {@link #show}.
   */
  void showOnly(World next, int[] nodes, Camera camera) {
    origin = origin.following(camera);
    wardrobe.follow(next.document());
    for (int row = 0; row < Math.max(nodes.length, worn.size()); row++) {
      dress(row, next, row < nodes.length ? nodes[row] : -1);
    }
    troupe.settle(next);
    wardrobe.sweep();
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

  /** Comes before waiting for textures, which keep the mipmaps that this view needs most. */
  View aim(RenderSettings settings, Overlays overlays, View.Encoding encoding) {
    View view = settings.view(origin, overlays, encoding);
    scene.aim(view);
    return view;
  }

  Frame draw(View view) {
    // After showOnly the world is empty, so a thumbnail has the built-in light.
    scene.light(rig.of(world, origin, view.shadowed()));
    return scene.draw(view);
  }

  @Override
  public void close() {
    geometries.close();
    scene.close();
    textures.close();
  }

  private void dress(int row, World next, int node) {
    Document document = next.document();
    int mesh = node >= 0 && next.isShown(node) ? document.nodes().mesh(node) : -1;
    while (worn.size() <= row) {
      worn.add(null);
    }
    var before = worn.set(row, mesh < 0 ? null : wardrobe.take(mesh, document.look(node)));
    if (before != null) {
      wardrobe.give(before);
    }
    place(row, next, node);
  }

  private void place(int row, World next, int node) {
    Use<Choice, Outfit> outfit = row < worn.size() ? worn.get(row) : null;
    Rig bends = next.rig(node);
    if (outfit != null && bends != null) {
      troupe.enter(row, outfit, bends, next, origin);
      return;
    }
    troupe.leave(row);
    if (outfit == null) {
      scene.clear(row);
    } else {
      scene.place(row, outfit.value.mesh(), origin.toScene(next.matrix(node, inWorld), inScene));
    }
  }
}
