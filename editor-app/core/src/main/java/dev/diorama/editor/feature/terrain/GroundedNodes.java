package dev.diorama.editor.feature.terrain;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.feature.curve.Curve;
import dev.diorama.editor.feature.recipe.Recipe;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.spatial.WorldCache;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Keeps what was set on a terrain on it, as the ground rises and falls. */
final class GroundedNodes {
  /**
   * Beyond the mesh's error, how far above or below the ground a thing may be and still stand on
   * it, or on its road.
   */
  private static final double CONTACT = 0.1;

  private final Draft draft;
  private final Document document;
  private final int root;
  private final World old;
  private final World world;
  private final Ground was;
  private final Ground now;
  private final Matrix4x3d toTerrain;

  private GroundedNodes(Draft draft, int root, World old, World world) {
    this.draft = draft;
    this.root = root;
    this.old = old;
    this.world = world;
    document = draft.before();
    was = Ground.of(old, root, draft.context());
    now = Ground.of(draft, root);
    toTerrain = world.matrix(root, new Matrix4x3d()).invert();
  }

  /**
   * Looks inside plain groups, and leaves alone scatters, curves and what the edit itself has
   * moved. Nothing follows a terrain that was moved as a whole.
   */
  static void follow(Document before, Draft draft, int root) {
    World old = WorldCache.of(draft.context()).world(before);
    World world = World.of(draft);
    if (old.isPresent(root)
        && world.isPresent(root)
        && Terrain.COMPONENT.has(before, root)
        && world.matrix(root, new Matrix4x3d()).equals(old.matrix(root, new Matrix4x3d()))) {
      new GroundedNodes(draft, root, old, world).moveAll();
    }
  }

  private void moveAll() {
    if (!was.equals(now) && toTerrain.isFinite()) {
      document.nodes().descend(document.roots(), this::visit);
    }
  }

  /** Returns whether to go on to the node's children. */
  private boolean visit(int node) {
    if (!old.isPresent(node)
        || !world.isPresent(node)
        || document.is(Flag.GENERATED, node)
        || Curve.COMPONENT.has(document, node)) {
      return false;
    }
    if (node == root || isPlainGroup(node)) {
      return true;
    }
    if (!Recipes.RESULTS.has(document, node) || standsOnGround(Recipes.of(document, node))) {
      move(node);
    }
    return false;
  }

  private boolean isPlainGroup(int node) {
    return document.template(node) < 0
        && document.nodes().mesh(node) < 0
        && !Recipes.RESULTS.has(document, node)
        && !document.children(node).isEmpty();
  }

  private static boolean standsOnGround(@Nullable Recipe recipe) {
    return recipe != null && recipe.standsOnGround();
  }

  /** By as much as the ground under its origin has risen, if it stood on that. */
  private void move(int node) {
    Vector3d origin = world.origin(node, new Vector3d());
    Vector3d at = toTerrain.transformPosition(origin, new Vector3d());
    double height = was.height(at.x, at.z);
    double rise = now.height(at.x, at.z) - height;
    if (rise == 0
        || !now.terrain().covers(at.x, at.z)
        || !origin.equals(old.origin(node, new Vector3d()))
        || document.nodes().isWithin(root, node)) {
      return;
    }
    double base =
        toTerrain.transformPosition(new Vector3d(origin.x, world.extent(node).minY(), origin.z)).y;
    double contact = CONTACT + was.terrain().error();
    // Its base may be sunk into the ground, as a rock's is.
    if (height >= Math.min(base, at.y) - contact && height <= Math.max(base, at.y) + contact) {
      Vector3d offset =
          world
              .between(root, document.nodes().parent(node))
              .transformDirection(new Vector3d(0, rise, 0));
      if (offset.isFinite()) {
        draft
            .nodes()
            .setTranslation(node, document.nodes().translation(node, new Vector3d()).add(offset));
      }
    }
  }
}
