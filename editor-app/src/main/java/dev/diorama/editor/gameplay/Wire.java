package dev.diorama.editor.gameplay;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** An edge of a {@link Shell} that is worth drawing, with the normals of the faces beside it. */
public record Wire(Vector3fc from, Vector3fc to, Vector3fc left, Vector3fc right) {
  /** Of more triangles than this, only an even sample is looked at. */
  private static final int MOST_TRIANGLES = 100_000;

  /** The cosine above which two faces are one. */
  private static final float COPLANAR = 0.9999f;

  private record Ends(Vector3fc from, Vector3fc to) {}

  /** The creases and the open borders, those that say most of the shape first. */
  public static List<Wire> of(Shell shell, int most) {
    Map<Ends, Vector3fc> open = new HashMap<>();
    List<Wire> wires = new ArrayList<>();
    int step = 1 + shell.triangleCount() / MOST_TRIANGLES;
    for (int triangle = 0; triangle < shell.triangleCount(); triangle += step) {
      Vector3f normal = shell.normal(triangle).normalize();
      for (int corner = 0; corner < 3 && normal.isFinite(); corner++) {
        // Adding zero turns -0 into 0, so that the two are one place.
        Vector3f from = shell.corner(triangle, corner).add(0, 0, 0);
        Vector3f to = shell.corner(triangle, (corner + 1) % 3).add(0, 0, 0);
        Vector3fc beside = open.remove(new Ends(to, from));
        if (beside == null) {
          open.put(new Ends(from, to), normal);
        } else if (beside.dot(normal) < COPLANAR) {
          wires.add(new Wire(from, to, normal, beside));
        }
      }
    }
    open.forEach((ends, normal) ->
        wires.add(new Wire(ends.from(), ends.to(), normal, normal.negate(new Vector3f()))));
    return wires.stream()
        .sorted(Comparator.comparingDouble(Wire::weight).reversed())
        .limit(most)
        .toList();
  }

  private double weight() {
    return from.distance(to) * left.distance(right);
  }

  /** Whether a face beside it is turned to an eye, which is given in the shell's space. */
  public boolean faces(Vector3fc eye) {
    Vector3f toEye = eye.sub(from, new Vector3f());
    return left.dot(toEye) > 0 || right.dot(toEye) > 0;
  }
}
