package dev.diorama.editor.tool;

import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.spatial.World;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Supplier;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Snaps a move: the active node to the grid or a surface, or the selection's vertex to another's.
 */
final class Snapping {
  private final TransformOptions guides;
  private final World world;
  private final Selection selection;
  private final Supplier<SceneIndex> index;
  private @Nullable BitSet moving;
  private @Nullable Vector3dc held;

  Snapping(TransformOptions guides, World world, Selection selection, Supplier<SceneIndex> index) {
    this.guides = guides;
    this.world = world;
    this.selection = selection;
    this.index = index;
  }

  /** The move along the frame's axes, snapped if it should be. */
  Optional<Vector3d> offset(DragProjection travel, boolean local) {
    held = null;
    if (!guides.snaps(travel.to())) {
      return travel.offset();
    }
    Vector3d anchor = world.origin(selection.active(), new Vector3d());
    if (guides.target() == TransformOptions.Target.GRID) {
      // The world's grid means nothing along a node's own axes, so there the steps count from it.
      return travel
          .offset()
          .map(offset ->
              local
                  ? guides.onGrid(offset)
                  : travel.inFrame(guides.onGrid(offset.add(anchor)).sub(anchor)));
    }
    return index
        .get()
        .pick(travel.to().ray(), node -> !moving().get(node))
        .map(hit -> {
          boolean vertex = guides.target() == TransformOptions.Target.VERTEX;
          Vector3dc target = vertex ? hit.vertex() : hit.point();
          held = target;
          return travel.inFrame(
              target.sub(vertex ? nearestVertex(target).orElse(anchor) : anchor, new Vector3d()));
        })
        .or(travel::offset);
  }

  /** The point of another model that the last move snapped to. */
  Optional<Vector3dc> held() {
    return Optional.ofNullable(held);
  }

  private BitSet moving() {
    if (moving == null) {
      moving = selection.withDescendants(world.document());
    }
    return moving;
  }

  /** Of the moving instance whose origin is nearest. */
  private Optional<Vector3d> nearestVertex(Vector3dc target) {
    Nodes nodes = world.document().nodes();
    Vector3d origin = new Vector3d();
    return moving().stream()
        .filter(node -> nodes.mesh(node) >= 0 && world.isShown(node))
        .boxed()
        .min(Comparator.comparingDouble(node -> world.origin(node, origin).distanceSquared(target)))
        .flatMap(node ->
            world
                .solid(nodes.mesh(node))
                .nearestVertex(world.matrix(node, new Matrix4x3d()), target));
  }
}
