package dev.diorama.editor.ui.view;

import dev.diorama.assets.column.IntList;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.ui.common.Controls;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.shape.Circle;
import org.joml.Matrix4x3d;
import org.joml.Vector2d;
import org.joml.Vector3d;

/**
 * Shows a selection where the renderer's outline cannot: a dot on the active node's origin, and a
 * line for each flat mesh that is seen edge-on and so covers no pixel.
 */
final class SelectionMarks {
  /** No more nodes than this are looked at, however large the selection. */
  private static final int MAX_SHOWN = 256;

  /** A mesh is flat if it is thinner than this share of its longest side. */
  private static final double FLAT = 1e-3;

  /** The sine of the angle to its plane within which it is seen edge-on. */
  private static final double EDGE_ON = 0.02;

  private final WorldLines edges = new WorldLines("chosen", "edge-on");
  private final Circle origin = Controls.styled(new Circle(3), "origin-dot");
  private final Group group = new Group(edges.node(), origin);

  SelectionMarks() {
    group.setManaged(false);
    group.setMouseTransparent(true);
    origin.setVisible(false);
  }

  Node node() {
    return group;
  }

  void show(World world, Selection selection, Projection view) {
    showOrigin(world, selection.active(), view);
    Nodes nodes = world.document().nodes();
    IntList queue = new IntList();
    selection.stream().limit(MAX_SHOWN).forEach(queue::add);
    for (int at = 0; at < queue.size(); at++) {
      int node = queue.get(at);
      if (world.isShown(node)) {
        addIfEdgeOn(world, node, view);
        nodes.children(node).stream().limit(MAX_SHOWN - queue.size()).forEach(queue::add);
      }
    }
    edges.show();
  }

  private void showOrigin(World world, int node, Projection view) {
    origin.setVisible(false);
    if (node >= 0 && world.isShown(node)) {
      Vector3d point = world.origin(node, new Vector3d());
      Vector2d at = view.project(point);
      origin.setCenterX(at.x);
      origin.setCenterY(at.y);
      origin.setVisible(view.faces(point));
    }
  }

  private void addIfEdgeOn(World world, int node, Projection view) {
    Bounds box = world.meshBounds(world.document().nodes().mesh(node));
    int thinnest = box.size().minComponent();
    if (box.isEmpty() || box.size().get(thinnest) > FLAT * box.longestSide()) {
      return;
    }
    Matrix4x3d place = world.matrix(node, new Matrix4x3d());
    List<Vector3d> corners =
        Stream.of(
                box.min(),
                box.min().setComponent((thinnest + 1) % 3, box.max().get((thinnest + 1) % 3)),
                box.max(),
                box.min().setComponent((thinnest + 2) % 3, box.max().get((thinnest + 2) % 3)))
            .map(place::transformPosition)
            .toList();
    Vector3d normal = place.normal().transformDirection(new Vector3d().setComponent(thinnest, 1));
    if (Math.abs(normal.angleCos(view.towards(corners.getFirst()))) < EDGE_ON) {
      for (int at = 0; at < corners.size(); at++) {
        edges.add(corners.get(at), corners.get((at + 1) % corners.size()), view);
      }
    }
  }
}
