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

  private GroundedNodes() {}

  /**
   * It goes through plain groups, and leaves alone scatters, curves and what the edit itself has
   * moved.
   */
  static void follow(Document before, Draft draft, int root) {
    Document document = draft.before();
    World old = WorldCache.of(draft.context()).world(before);
    World world = World.of(draft);
    if (!old.isPresent(root) || !world.isPresent(root) || !Terrain.COMPONENT.has(before, root)) {
      return;
    }
    Ground was = Ground.of(old, root, draft.context());
    Ground now = Ground.of(draft, root);
    Matrix4x3d toWorld = world.matrix(root, new Matrix4x3d());
    Matrix4x3d toTerrain = toWorld.invert(new Matrix4x3d());
    if (was.equals(now)
        || !toTerrain.isFinite()
        || !toWorld.equals(old.matrix(root, new Matrix4x3d()))) {
      return;
    }
    document
        .nodes()
        .descend(
            document.roots(),
            node -> {
              if (!old.isPresent(node)
                  || !world.isPresent(node)
                  || document.is(Flag.GENERATED, node)
                  || Curve.COMPONENT.has(document, node)
                  || (node != root
                      && Recipes.RESULTS.has(document, node)
                      && !isPlaced(Recipes.of(document, node)))) {
                return false;
              }
              if (node == root
                  || (document.template(node) < 0
                      && document.nodes().mesh(node) < 0
                      && !Recipes.RESULTS.has(document, node)
                      && !document.children(node).isEmpty())) {
                return true;
              }
              Vector3d origin = world.origin(node, new Vector3d());
              Vector3d at = toTerrain.transformPosition(origin, new Vector3d());
              double height = was.height(at.x, at.z);
              double rise = now.height(at.x, at.z) - height;
              if (rise != 0
                  && now.terrain().covers(at.x, at.z)
                  && origin.equals(old.origin(node, new Vector3d()))
                  && !document.nodes().isWithin(root, node)) {
                double foot =
                    toTerrain.transformPosition(
                            new Vector3d(origin.x, world.extent(node).minY(), origin.z))
                        .y;
                double contact = CONTACT + was.terrain().error();
                // Its foot may be sunk into the ground, as a rock's is.
                if (height >= Math.min(foot, at.y) - contact
                    && height <= Math.max(foot, at.y) + contact) {
                  Vector3d way =
                      world
                          .between(root, document.nodes().parent(node))
                          .transformDirection(new Vector3d(0, rise, 0));
                  if (way.isFinite()) {
                    draft
                        .nodes()
                        .setTranslation(
                            node, document.nodes().translation(node, new Vector3d()).add(way));
                  }
                }
              }
              return false;
            });
  }

  private static boolean isPlaced(@Nullable Recipe recipe) {
    return recipe != null && recipe.standsOnGround();
  }
}
