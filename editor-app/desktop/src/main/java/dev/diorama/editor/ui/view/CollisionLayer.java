package dev.diorama.editor.ui.view;

import dev.diorama.editor.document.Selection;
import dev.diorama.editor.feature.gameplay.NearBodies;
import dev.diorama.editor.feature.gameplay.WireEdge;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.LatestTask;
import java.util.List;
import java.util.Map;
import javafx.scene.Group;
import javafx.scene.Node;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * The edges of collision shapes. A worker chooses which, and they are put where each picture has
 * their nodes, so they never lag behind it.
 */
final class CollisionLayer {
  /** The shapes after these, which are farther away, are drawn faintly. */
  private static final int STRONG = 12;

  private record Shown(World world, Selection selection, Projection view) {}

  private final Editor editor;
  private final NearBodies bodies = new NearBodies();
  private final LatestTask finding = new LatestTask();
  private final WorldLines lines = new WorldLines("solid");
  private final WorldLines faint = new WorldLines("solid", "far");
  private final Group group = new Group(faint.node(), lines.node());
  private Map<Integer, List<WireEdge>> found = Map.of();
  private @Nullable Shown shown;

  CollisionLayer(Editor editor) {
    this.editor = editor;
    group.setManaged(false);
    group.visibleProperty().bind(editor.collisionShown());
    editor.onOpen(_ -> found = Map.of());
  }

  Node node() {
    return group;
  }

  void show(World world, Selection selection, Projection view) {
    Shown next = group.isVisible() ? new Shown(world, selection, view) : null;
    if (next == null) {
      found = Map.of();
    } else if (!next.equals(shown)) {
      SceneIndex recent = editor.session().recentIndex();
      World atRest = editor.session().world();
      finding.run(
          () -> bodies.find(recent.update(atRest), selection, view),
          wires -> {
            found = wires;
            draw();
          });
    } else {
      return;
    }
    shown = next;
    draw();
  }

  private void draw() {
    if (shown instanceof Shown(World world, _, Projection view)) {
      int rank = 0;
      for (var shape : found.entrySet()) {
        WorldLines target = rank++ < STRONG ? lines : faint;
        if (world.isShown(shape.getKey())) {
          Matrix4x3d place = world.matrix(shape.getKey(), new Matrix4x3d());
          Vector3d eye =
              place.invert(new Matrix4x3d()).transformPosition(view.camera().eye(), new Vector3d());
          shape.getValue().stream()
              .filter(wire -> wire.faces(eye))
              .forEach(wire -> target.add(wire, place, view));
        }
      }
    }
    lines.show();
    faint.show();
  }
}
