package dev.diorama.editor.feature.gameplay;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * An edge of a {@link CollisionMesh} that is worth drawing, with the normals of the faces beside
 * it.
 */
public record WireEdge(Vector3dc from, Vector3dc to, Vector3dc left, Vector3dc right) {
  /** Of more triangles than this, only an even sample is looked at. */
  private static final int MAX_TRIANGLES = 100_000;

  /** The cosine above which two faces are one. */
  private static final float COPLANAR = 0.9999f;

  private record Ends(Vector3dc from, Vector3dc to) {}

  /** The creases and the open borders, the longest and sharpest first. */
  public static List<WireEdge> of(CollisionMesh shell, int most) {
    Map<Ends, Vector3dc> open = new HashMap<>();
    List<WireEdge> wires = new ArrayList<>();
    int step = 1 + shell.triangleCount() / MAX_TRIANGLES;
    for (int triangle = 0; triangle < shell.triangleCount(); triangle += step) {
      Vector3d normal = shell.normal(triangle).normalize();
      for (int corner = 0; corner < 3 && normal.isFinite(); corner++) {
        // Adding zero turns -0 into 0, so that the two are one place.
        Vector3d from = shell.corner(triangle, corner).add(0, 0, 0);
        Vector3d to = shell.corner(triangle, (corner + 1) % 3).add(0, 0, 0);
        Vector3dc beside = open.remove(new Ends(to, from));
        if (beside == null) {
          open.put(new Ends(from, to), normal);
        } else if (beside.dot(normal) < COPLANAR) {
          wires.add(new WireEdge(from, to, normal, beside));
        }
      }
    }
    open.forEach((ends, normal) ->
        wires.add(new WireEdge(ends.from(), ends.to(), normal, normal.negate(new Vector3d()))));
    return wires.stream()
        .sorted(Comparator.comparingDouble(WireEdge::weight).reversed())
        .limit(most)
        .toList();
  }

  private double weight() {
    return from.distance(to) * left.distance(right);
  }

  /** Whether a face beside it is turned to an eye, which is given in the shell's space. */
  public boolean faces(Vector3dc eye) {
    Vector3d toEye = eye.sub(from, new Vector3d());
    return left.dot(toEye) > 0 || right.dot(toEye) > 0;
  }
}
