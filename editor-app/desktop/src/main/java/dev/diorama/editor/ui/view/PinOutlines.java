package dev.diorama.editor.ui.view;

import dev.diorama.editor.document.Role;
import dev.diorama.editor.feature.gameplay.CollisionMesh;
import dev.diorama.editor.feature.gameplay.WireEdge;
import dev.diorama.editor.feature.lighting.LightOutline;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.World;
import java.util.List;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;

/** The lines that go with a pin: a volume's box, a marker's heading, and what a light reaches. */
record PinOutlines(WorldLines lines, World world, Projection view) {
  private static final List<WireEdge> BOX =
      WireEdge.of(CollisionMesh.of(Role.BOX), Integer.MAX_VALUE);

  private static final double ARROW = 44;

  void box(int volume) {
    Matrix4x3d place = world.matrix(volume, new Matrix4x3d());
    BOX.forEach(wire -> lines.add(wire, place, view));
  }

  /** An arrow along +Z, which is the front of a glTF model. */
  void heading(int marker) {
    Matrix4x3d place = world.matrix(marker, new Matrix4x3d()).normalize3x3();
    place.scale(ARROW * view.pixelSize(view.depth(place.getTranslation(new Vector3d()))));
    Vector3d tip = place.transformPosition(new Vector3d(0, 0, 1));
    for (Vector3d from :
        List.of(new Vector3d(), new Vector3d(0.18, 0, 0.72), new Vector3d(-0.18, 0, 0.72))) {
      lines.add(place.transformPosition(from), tip, view);
    }
  }

  /** Draws nothing unless the node has a light. */
  void lightRange(int node) {
    LightOutline.lightAt(world, node).stream()
        .flatMap(lamp -> LightOutline.of(lamp, view).stream())
        .forEach(points -> {
          for (int i = 1; i < points.size(); i++) {
            lines.add(points.get(i - 1), points.get(i), view);
          }
        });
  }
}
