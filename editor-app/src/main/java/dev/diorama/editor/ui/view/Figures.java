package dev.diorama.editor.ui.view;

import dev.diorama.assets.light.Light;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.gameplay.Role;
import dev.diorama.editor.gameplay.Shell;
import dev.diorama.editor.gameplay.Wire;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.World;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4x3f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** The lines that go with a pin: a volume's box, a marker's heading, and what a light reaches. */
record Figures(Lines lines, World world, Projection view) {
  private static final List<Wire> BOX = Wire.of(Shell.of(Role.BOX), Integer.MAX_VALUE);
  private static final int CIRCLE_STEPS = 48;

  /** How long a directional light's ray, or a cone without a range, is drawn, in pixels. */
  private static final float RAY = 110;

  private static final float ARROW = 44;

  void box(int volume) {
    Matrix4x3f place = world.matrix(volume, new Matrix4x3f());
    BOX.forEach(wire -> lines.add(wire, place, view));
  }

  /** An arrow along +Z, which is the front of a glTF model. */
  void heading(int marker) {
    Matrix4x3f place = world.matrix(marker, new Matrix4x3f()).normalize3x3();
    place.scale(ARROW * view.pixelSize(view.depth(place.getTranslation(new Vector3f()))));
    Vector3f tip = place.transformPosition(new Vector3f(0, 0, 1));
    for (Vector3f from :
        List.of(new Vector3f(), new Vector3f(0.18f, 0, 0.72f), new Vector3f(-0.18f, 0, 0.72f))) {
      lines.add(place.transformPosition(from), tip, view);
    }
  }

  /** Draws nothing unless the node has a light. */
  void reach(int node) {
    int id = Light.idIn(world.document().nodes().rest(node));
    if (id < 0) {
      return;
    }
    Light light = Light.of(world.document().model().field(Kind.LIGHT, id));
    Vector3fc from = world.origin(node, new Vector3f());
    Vector3fc direction =
        world.matrix(node, new Matrix4x3f()).transformDirection(new Vector3f(0, 0, -1)).normalize();
    float ray = RAY * view.pixelSize(view.depth(from));
    switch (light.type()) {
      case DIRECTIONAL -> lines.add(from, new Vector3f(from).fma(ray, direction), view);
      case POINT -> rim(from, new Vector3f(0, 1, 0), light.range());
      case SPOT -> {
        float length = light.range() > 0 ? light.range() : ray;
        Vector3f centre =
            new Vector3f(from).fma(length * (float) Math.cos(light.outerCone()), direction);
        List<Vector3f> rim = rim(centre, direction, length * (float) Math.sin(light.outerCone()));
        for (int i = 0; i < CIRCLE_STEPS; i += CIRCLE_STEPS / 4) {
          lines.add(from, rim.get(i), view);
        }
      }
    }
  }

  private List<Vector3f> rim(Vector3fc centre, Vector3fc axis, float radius) {
    Quaternionf turn = new Quaternionf().rotationTo(new Vector3f(0, 0, 1), axis);
    List<Vector3f> points =
        IntStream.range(0, CIRCLE_STEPS)
            .mapToObj(i ->
                new Vector3f(radius, 0, 0)
                    .rotateZ((float) (Math.TAU * i / CIRCLE_STEPS))
                    .rotate(turn)
                    .add(centre))
            .toList();
    for (int i = 0; i < CIRCLE_STEPS; i++) {
      lines.add(points.get(i), points.get((i + 1) % CIRCLE_STEPS), view);
    }
    return points;
  }
}
