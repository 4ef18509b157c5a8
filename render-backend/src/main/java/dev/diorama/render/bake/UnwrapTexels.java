package dev.diorama.render.bake;

import dev.diorama.assets.mesh.LightmapUvs;
import dev.diorama.render.trace.Sensors;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.joml.Matrix3f;
import org.joml.Matrix4x3fc;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The texels of an unwrap that bilinear filtering can read, each with its point on the mesh. They
 * are found once, and then placed for each instance.
 */
final class UnwrapTexels {
  /** The farthest, in texels, that a texel's centre is from a point which reads it. */
  private static final float REACH = (float) Math.sqrt(2);

  /**
   * A point keeps so far from its triangle's edges, in texels, since a wall may stand right on
   * them.
   */
  private static final float INSET = 0.02f;

  /**
   * In texels. On a level's grid a whole row can lie in a wall's face, and rounding would put some
   * inside it.
   */
  private static final float NUDGE = 0.007f;

  private final MeshUnwrap unwrap;

  /** By texel of the unwrap's rectangle; the triangle is -1 where there is none. */
  private final int[] triangles;

  private final int[] charts;
  private final float[] weights;
  private final float[] costs;
  private final int[] used;

  UnwrapTexels(MeshUnwrap unwrap) {
    this.unwrap = unwrap;
    int count = unwrap.packing().width() * unwrap.packing().height();
    triangles = new int[count];
    charts = new int[count];
    weights = new float[3 * count];
    costs = new float[count];
    Arrays.fill(triangles, -1);
    int[] uvs = unwrap.cornerUvs();
    for (int i = 0; i < unwrap.charts().size(); i++) {
      int chart = i;
      unwrap.charts().get(chart).triangles().forEach(triangle -> rasterise(chart, triangle, uvs));
    }
    used = IntStream.range(0, count).filter(texel -> triangles[texel] >= 0).toArray();
  }

  int count() {
    return used.length;
  }

  int column(int texel) {
    return used[texel] % unwrap.packing().width();
  }

  int row(int texel) {
    return used[texel] / unwrap.packing().width();
  }

  int chart(int texel) {
    return charts[used[texel]];
  }

  /** Writes one instance's sensors, from {@code first} on. */
  void place(Matrix4x3fc world, Sensors sensors, int first) {
    MeshTriangles mesh = unwrap.group().mesh();
    Matrix3f toNormal = world.normal(new Matrix3f());
    Vector3f point = new Vector3f();
    Vector3f normal = new Vector3f();
    Vector3f face = new Vector3f();
    Vector3f scratch = new Vector3f();
    float magnitude = world.getTranslation(scratch).length() + (float) unwrap.group().length();
    for (int i = 0; i < used.length; i++) {
      int triangle = triangles[used[i]];
      point.zero();
      normal.zero();
      for (int corner = 0; corner < 3; corner++) {
        point.fma(weights[3 * used[i] + corner], mesh.position(3 * triangle + corner, scratch));
        normal.fma(weights[3 * used[i] + corner], mesh.normal(3 * triangle + corner, scratch));
      }
      mesh.face(triangle, face).normalize().mul(toNormal).normalize();
      sensors.set(first + i, Sensors.Part.FACE, face);
      sensors.set(
          first + i,
          Sensors.Part.NORMAL,
          normal.mul(toNormal).normalize().dot(face) > 0.2f ? normal : face);
      Chart chart = unwrap.charts().get(charts[used[i]]);
      world.transformPosition(point);
      sensors.set(
          first + i,
          Sensors.Part.U,
          step(
              chart.u(), chart.size().x() / chart.columns(unwrap.density()), world, face, scratch));
      point.fma(NUDGE, scratch);
      sensors.set(
          first + i,
          Sensors.Part.V,
          step(chart.v(), chart.size().y() / chart.rows(unwrap.density()), world, face, scratch));
      // Clear of the surface by more than rounding.
      sensors.set(
          first + i,
          Sensors.Part.POSITION,
          point.fma(0.7f * NUDGE, scratch).fma(4e-6f * magnitude + 2e-3f / unwrap.density(), face));
    }
  }

  /** So many metres along a chart's axis, in the world and on the surface. */
  private Vector3f step(
      Vector3fc axis, float metres, Matrix4x3fc world, Vector3fc face, Vector3f dest) {
    Vector3fc stretch = unwrap.group().stretch();
    world.transformDirection(dest.set(axis).div(stretch).div(stretch).mul(metres));
    return dest.fma(-dest.dot(face), face);
  }

  /**
   * A texel takes the nearest triangle, but prefers a wide one: a bevel's light must not run over a
   * whole texel.
   */
  private void rasterise(int chart, int triangle, int[] uvs) {
    Vector2f[] corners = new Vector2f[3];
    Arrays.setAll(
        corners,
        i ->
            new Vector2f(uvs[3 * triangle + i] & 0xffff, uvs[3 * triangle + i] >>> 16)
                .div(LightmapUvs.STEPS));
    Vector2f low = corners[0].min(corners[1], new Vector2f()).min(corners[2]).floor();
    Vector2f high = corners[0].max(corners[1], new Vector2f()).max(corners[2]).ceil();
    float area = edgeFunction(corners[0], corners[1], corners[2].x, corners[2].y);
    float[] heights = new float[3];
    for (int i = 0; i < 3; i++) {
      heights[i] =
          area == 0 ? 0 : Math.abs(area) / corners[(i + 1) % 3].distance(corners[(i + 2) % 3]);
    }
    float width = Math.min(Math.min(heights[0], heights[1]), Math.min(heights[2], 1));
    float[] nearest = new float[3];
    for (int y = (int) low.y; y <= high.y; y++) {
      for (int x = (int) low.x; x <= high.x; x++) {
        int texel = y * unwrap.packing().width() + x;
        float distance = nearestPoint(corners, area, x, y, nearest);
        if (distance < REACH && (triangles[texel] < 0 || distance - width < costs[texel])) {
          triangles[texel] = triangle;
          charts[texel] = chart;
          costs[texel] = distance - width;
          for (int i = 0; i < 3; i++) {
            nearest[i] = Math.max(nearest[i], Math.min(INSET / heights[i], 0.1f));
          }
          for (int i = 0; i < 3; i++) {
            weights[3 * texel + i] = nearest[i] / (nearest[0] + nearest[1] + nearest[2]);
          }
        }
      }
    }
  }

  /**
   * Returns the distance from a point to a triangle, and gives the barycentrics of the nearest
   * place on it.
   */
  private static float nearestPoint(
      Vector2fc[] corners, float area, float x, float y, float[] barycentrics) {
    for (int i = 0; i < 3; i++) {
      barycentrics[i] = edgeFunction(corners[(i + 1) % 3], corners[(i + 2) % 3], x, y) / area;
    }
    if (area != 0 && barycentrics[0] >= 0 && barycentrics[1] >= 0 && barycentrics[2] >= 0) {
      return 0;
    }
    float least = Float.POSITIVE_INFINITY;
    for (int i = 0; i < 3; i++) {
      Vector2fc a = corners[i];
      float dx = corners[(i + 1) % 3].x() - a.x();
      float dy = corners[(i + 1) % 3].y() - a.y();
      float along =
          Math.clamp(
              ((x - a.x()) * dx + (y - a.y()) * dy) / Math.max(dx * dx + dy * dy, 1e-9f), 0, 1);
      float distance = Vector2f.distance(x, y, a.x() + along * dx, a.y() + along * dy);
      if (distance < least) {
        least = distance;
        barycentrics[i] = 1 - along;
        barycentrics[(i + 1) % 3] = along;
        barycentrics[(i + 2) % 3] = 0;
      }
    }
    return least;
  }

  private static float edgeFunction(Vector2fc a, Vector2fc b, float x, float y) {
    return (b.x() - a.x()) * (y - a.y()) - (b.y() - a.y()) * (x - a.x());
  }
}
