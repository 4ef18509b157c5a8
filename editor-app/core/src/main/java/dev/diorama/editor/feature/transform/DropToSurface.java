package dev.diorama.editor.feature.transform;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.spatial.PickResult;
import dev.diorama.editor.spatial.Placing;
import dev.diorama.editor.spatial.Ray;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.value.Doc;
import java.util.BitSet;
import java.util.Optional;
import org.joml.Matrix4x3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;

@Doc(
    "Stands each node on the surface below the middle of its box, or on the ground if there is none.")
public record DropToSurface(
    Targets nodes,
    @Doc("Whether its up axis is also turned to the surface's normal.") boolean leaning)
    implements Edit {
  private static final Vector3dc UP = new Vector3d(0, 1, 0);
  private static final Vector3dc DOWN = new Vector3d(0, -1, 0);

  @Override
  public void apply(Draft draft) {
    Placing placing = new Placing(draft);
    World world = placing.world();
    SceneIndex index = SceneIndex.of(draft);
    BitSet falling = draft.before().subtrees(nodes.in(draft));
    nodes
        .topsIn(draft)
        .forEach(node -> {
          Matrix4x3d place = world.matrix(node, new Matrix4x3d());
          Matrix4x3d uprightRotation = leaning ? uprightRotation(place) : new Matrix4x3d();
          Bounds box = box(world, node, uprightRotation);
          Vector3d foot = box.centre().setComponent(1, box.minY());
          // From the top, so that what has sunk into a surface comes up out of it.
          double top = box.maxY() + 1e-3;
          Optional<PickResult> below =
              index.pick(
                  new Ray(new Vector3d(foot.x, top, foot.z), DOWN), other -> !falling.get(other));
          Vector3d rest =
              new Vector3d(foot.x, below.map(hit -> hit.point().y()).orElse(0.0), foot.z);
          if (leaning) {
            Quaterniond lean =
                new Quaterniond().rotationTo(UP, below.map(PickResult::normal).orElse(UP));
            placing.put(
                node,
                new Matrix4x3d()
                    .translation(rest)
                    .rotate(lean)
                    .translate(foot.negate())
                    .mul(uprightRotation)
                    .mul(place));
          } else {
            placing.shift(node, rest.sub(foot));
          }
        });
  }

  /** The turn about a node's origin that stands it upright. */
  private static Matrix4x3d uprightRotation(Matrix4x3d place) {
    Vector3d origin = place.getTranslation(new Vector3d());
    Quaterniond turn = new Quaterniond().rotationTo(place.getColumn(1, new Vector3d()), UP);
    return new Matrix4x3d().rotationAround(turn, origin.x, origin.y, origin.z);
  }

  /** Around what is shown of a node after a turn; if that is nothing, its origin. */
  private static Bounds box(World world, int top, Matrix4x3d turn) {
    Nodes nodes = world.document().nodes();
    Matrix4x3d place = new Matrix4x3d();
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
    return box[0].isEmpty() ? Bounds.of(world.origin(top, new Vector3d())) : box[0];
  }
}
