package dev.diorama.editor.edit;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.spatial.Hit;
import dev.diorama.editor.spatial.Ray;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.spatial.World;
import java.util.BitSet;
import java.util.Optional;
import org.joml.Matrix4x3f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Stands each selected node on the surface below the middle of its box, or on the ground if there
 * is none.
 *
 * @param recent the index of the draft's document, or of one like it
 * @param leaning whether its up axis is also turned to the surface's normal
 */
public record Settle(SceneIndex recent, boolean leaning) implements Edit.OnSelection {
  private static final Vector3fc UP = new Vector3f(0, 1, 0);
  private static final Vector3fc DOWN = new Vector3f(0, -1, 0);

  @Override
  public String label() {
    return "Drop";
  }

  @Override
  public void apply(Draft draft) {
    Placing placing = new Placing(draft, recent.world());
    World world = placing.world();
    SceneIndex index = recent.update(world);
    BitSet falling = draft.selection().withDescendants(draft.before());
    placing
        .tops()
        .forEach(node -> {
          Matrix4x3f place = world.matrix(node, new Matrix4x3f());
          Matrix4x3f righting = leaning ? righting(place) : new Matrix4x3f();
          Bounds box = box(world, node, righting);
          Vector3f foot = box.centre().setComponent(1, box.minY());
          // From the top, so that what has sunk into a surface comes up out of it.
          float top = box.maxY() + 1e-3f * (1 + Math.abs(box.maxY()));
          Optional<Hit> below =
              index.pick(
                  new Ray(new Vector3f(foot.x, top, foot.z), DOWN), other -> !falling.get(other));
          Vector3f rest =
              new Vector3f(foot.x, below.map(hit -> hit.point().y()).orElse(0f), foot.z);
          if (leaning) {
            Quaternionf lean = new Quaternionf().rotationTo(UP, below.map(Hit::normal).orElse(UP));
            placing.put(
                node,
                new Matrix4x3f()
                    .translation(rest)
                    .rotate(lean)
                    .translate(foot.negate())
                    .mul(righting)
                    .mul(place));
          } else {
            placing.shift(node, rest.sub(foot));
          }
        });
  }

  /** The turn about a node's origin that stands it upright. */
  private static Matrix4x3f righting(Matrix4x3f place) {
    Vector3f origin = place.getTranslation(new Vector3f());
    Quaternionf turn = new Quaternionf().rotationTo(place.getColumn(1, new Vector3f()), UP);
    return new Matrix4x3f().rotationAround(turn, origin.x, origin.y, origin.z);
  }

  /** Around what is shown of a node after a turn; if that is nothing, its origin. */
  private static Bounds box(World world, int top, Matrix4x3f turn) {
    Nodes nodes = world.document().nodes();
    Matrix4x3f place = new Matrix4x3f();
    Bounds[] box = {Bounds.EMPTY};
    nodes.descend(
        Ids.of(top),
        node -> {
          if (world.isShown(node)) {
            box[0] =
                box[0].union(
                    world
                        .meshBounds(nodes.mesh(node))
                        .transformed(turn.mul(world.matrix(node, place), place)));
          }
          return world.isShown(node);
        });
    return box[0].isEmpty() ? Bounds.of(world.origin(top, new Vector3f())) : box[0];
  }
}
