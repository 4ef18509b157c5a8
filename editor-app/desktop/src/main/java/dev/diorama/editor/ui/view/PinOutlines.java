package dev.diorama.editor.ui.view;

import dev.diorama.assets.light.Light;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Role;
import dev.diorama.editor.feature.gameplay.CollisionMesh;
import dev.diorama.editor.feature.gameplay.WireEdge;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.World;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4x3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The lines that go with a pin: a volume's box, a marker's heading, and what a light reaches. */
record PinOutlines(WorldLines lines, World world, Projection view) {
  private static final List<WireEdge> BOX =
      WireEdge.of(CollisionMesh.of(Role.BOX), Integer.MAX_VALUE);
  private static final int CIRCLE_STEPS = 48;

  /** How long a directional light's ray, or a cone without a range, is drawn, in pixels. */
  private static final double RAY = 110;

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
    int id = Light.idIn(world.document().nodes().rest(node));
    if (id < 0) {
      return;
    }
    Light light = Light.of(world.document().model().field(Kind.LIGHT, id));
    Vector3dc from = world.origin(node, new Vector3d());
    Vector3dc direction =
        world.matrix(node, new Matrix4x3d()).transformDirection(new Vector3d(0, 0, -1)).normalize();
    double ray = RAY * view.pixelSize(view.depth(from));
    switch (light.type()) {
      case DIRECTIONAL -> lines.add(from, new Vector3d(from).fma(ray, direction), view);
      case POINT -> circle(from, new Vector3d(0, 1, 0), light.range());
      case SPOT -> {
        double length = light.range() > 0 ? light.range() : ray;
        Vector3d centre = new Vector3d(from).fma(length * Math.cos(light.outerCone()), direction);
        List<Vector3d> circle = circle(centre, direction, length * Math.sin(light.outerCone()));
        for (int i = 0; i < CIRCLE_STEPS; i += CIRCLE_STEPS / 4) {
          lines.add(from, circle.get(i), view);
        }
      }
    }
  }

  private List<Vector3d> circle(Vector3dc centre, Vector3dc axis, double radius) {
    Quaterniond turn = new Quaterniond().rotationTo(new Vector3d(0, 0, 1), axis);
    List<Vector3d> points =
        IntStream.range(0, CIRCLE_STEPS)
            .mapToObj(i ->
                new Vector3d(radius, 0, 0)
                    .rotateZ((Math.TAU * i / CIRCLE_STEPS))
                    .rotate(turn)
                    .add(centre))
            .toList();
    for (int i = 0; i < CIRCLE_STEPS; i++) {
      lines.add(points.get(i), points.get((i + 1) % CIRCLE_STEPS), view);
    }
    return points;
  }
}
