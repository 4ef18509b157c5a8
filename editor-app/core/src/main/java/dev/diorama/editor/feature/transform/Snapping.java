package dev.diorama.editor.feature.transform;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.tool.TransformOptions;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Snaps a move: the active node to the grid or a surface, or the selection's vertex or box to
 * another's.
 */
final class Snapping {
  /** How near a face must come to another to be drawn to it. */
  private static final double FACE_PIXELS = 24;

  private final TransformOptions transformOptions;
  private final World world;
  private final Selection selection;
  private final Supplier<SceneIndex> index;
  private @Nullable BitSet moving;
  private @Nullable Bounds startBox;
  private @Nullable Vector3dc snappedTo;

  Snapping(
      TransformOptions transformOptions,
      World world,
      Selection selection,
      Supplier<SceneIndex> index) {
    this.transformOptions = transformOptions;
    this.world = world;
    this.selection = selection;
    this.index = index;
  }

  /** The move along the frame's axes, snapped if it should be. */
  Optional<Vector3d> offset(DragProjection drag, boolean local) {
    snappedTo = null;
    if (!transformOptions.snaps(drag.to())) {
      return drag.offset();
    }
    Vector3d anchor = world.origin(selection.active(), new Vector3d());
    if (transformOptions.target() == TransformOptions.SnapTarget.GRID) {
      // The world's grid means nothing along a node's own axes, so there the steps count from it.
      return drag.offset()
          .map(offset ->
              local
                  ? transformOptions.onGrid(offset)
                  : drag.inFrame(transformOptions.onGrid(offset.add(anchor)).sub(anchor)));
    }
    if (transformOptions.target() == TransformOptions.SnapTarget.FACE) {
      return drag.offset().map(offset -> snappedToFaces(drag, offset));
    }
    return index
        .get()
        .pick(drag.to().ray(), node -> !moving().get(node))
        .map(hit -> {
          boolean vertex = transformOptions.target() == TransformOptions.SnapTarget.VERTEX;
          Vector3dc target = vertex ? hit.vertex() : hit.point();
          snappedTo = target;
          return drag.inFrame(
              target.sub(vertex ? nearestVertex(target).orElse(anchor) : anchor, new Vector3d()));
        })
        .or(drag::offset);
  }

  /**
   * Snaps along each of the world's axes by itself: to meshHit the nearest box that faces the moved
   * one, or else to be flush with the side of a box nearby.
   */
  private Vector3d snappedToFaces(DragProjection drag, Vector3d offset) {
    startBox = startBox == null ? world.bounds(moving().stream()) : startBox;
    if (startBox.isEmpty()) {
      return offset;
    }
    Bounds box =
        startBox.transformed(
            new Matrix4x3d().translation(drag.frame().transformDirection(offset, new Vector3d())));
    double reach = FACE_PIXELS * drag.to().view().pixelSize(drag.to().view().depth(box.centre()));
    double[] gaps = {reach, reach, reach};
    double[] flush = {reach, reach, reach};
    index
        .get()
        .forEachIntersecting(
            box.grown(reach, reach),
            node -> {
              Bounds other = world.bounds(node);
              for (int axis = 0; axis < 3 && !moving().get(node); axis++) {
                if (overlap(box, other, (axis + 1) % 3) && overlap(box, other, (axis + 2) % 3)) {
                  gaps[axis] =
                      shortest(
                          gaps[axis],
                          other.min().get(axis) - box.max().get(axis),
                          other.max().get(axis) - box.min().get(axis));
                }
                flush[axis] =
                    shortest(
                        flush[axis],
                        other.min().get(axis) - box.min().get(axis),
                        other.max().get(axis) - box.max().get(axis));
              }
            });
    Vector3d shift = new Vector3d();
    for (int axis = 0; axis < 3; axis++) {
      shift.setComponent(
          axis, gaps[axis] != reach ? gaps[axis] : flush[axis] != reach ? flush[axis] : 0);
    }
    return offset.add(drag.inFrame(shift));
  }

  private static boolean overlap(Bounds a, Bounds b, int axis) {
    return a.min().get(axis) < b.max().get(axis) - 1e-6
        && b.min().get(axis) < a.max().get(axis) - 1e-6;
  }

  private static double shortest(double... distances) {
    return DoubleStream.of(distances)
        .reduce((a, b) -> Math.abs(b) < Math.abs(a) ? b : a)
        .orElseThrow();
  }

  /** The point of another model that the last move snapped to. */
  Optional<Vector3dc> snappedTo() {
    return Optional.ofNullable(snappedTo);
  }

  private BitSet moving() {
    if (moving == null) {
      moving = selection.withDescendants(world.document());
    }
    return moving;
  }

  /** The nearest vertex of that moving instance whose origin is nearest to the target. */
  private Optional<Vector3d> nearestVertex(Vector3dc target) {
    Nodes nodes = world.document().nodes();
    Vector3d origin = new Vector3d();
    return moving().stream()
        .filter(node -> nodes.mesh(node) >= 0 && world.isShown(node))
        .boxed()
        .min(Comparator.comparingDouble(node -> world.origin(node, origin).distanceSquared(target)))
        .flatMap(node ->
            world
                .meshBvh(nodes.mesh(node))
                .nearestVertex(world.matrix(node, new Matrix4x3d()), target));
  }
}
