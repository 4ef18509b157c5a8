package dev.diorama.assets.mesh;

import org.joml.Matrix3x2fc;
import org.joml.Vector2f;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Texel density: how UVs scale to a geometry's surface, averaged over its area.
 *
 * @param lengthU how far one unit of U reaches on the surface
 * @param axisU the axis, 0 to 2, that U mostly runs along
 * @param uvs the box around its UVs, with U as X and V as Y
 */
public record UvSpan(float lengthU, float lengthV, int axisU, Bounds uvs) {
  private static final UvSpan UNIT = new UvSpan(1, 1, 0, new Bounds(0, 0, 0, 1, 1, 0));

  /** Measures the first UV set under a transform, on the geometry at a scale. */
  public static UvSpan of(Geometry geometry, Matrix3x2fc transform, Vector3fc scale) {
    float[] uv = geometry.uv0();
    if (uv == null || geometry.topology() != Geometry.Topology.TRIANGLES) {
      return UNIT;
    }
    double area = 0;
    double lengthU = 0;
    double lengthV = 0;
    Vector3f direction = new Vector3f();
    Bounds box = Bounds.EMPTY;
    int[] indices = geometry.indices();
    for (int first = 0; first < indices.length; first += 3) {
      Vector3f[] p = new Vector3f[3];
      Vector2f[] t = new Vector2f[3];
      for (int corner = 0; corner < 3; corner++) {
        int vertex = indices[first + corner];
        p[corner] = geometry.position(vertex, new Vector3f()).mul(scale);
        t[corner] = transform.transformPosition(new Vector2f(uv[2 * vertex], uv[2 * vertex + 1]));
        box = box.union(Bounds.of(new Vector3d(t[corner], 0)));
      }
      Vector3f b = p[1].sub(p[0]);
      Vector3f c = p[2].sub(p[0]);
      Vector2f tb = t[1].sub(t[0]);
      Vector2f tc = t[2].sub(t[0]);
      float inverse = 1 / (tb.x * tc.y - tc.x * tb.y);
      Vector3f alongU = new Vector3f(b).mul(tc.y).fma(-tb.y, c).mul(inverse);
      Vector3f alongV = new Vector3f(c).mul(tb.x).fma(-tc.x, b).mul(inverse);
      if (alongU.isFinite() && alongV.isFinite()) {
        float weight = b.cross(c).length();
        area += weight;
        lengthU += (double) weight * alongU.length();
        lengthV += (double) weight * alongV.length();
        direction.fma(weight, alongU.absolute());
      }
    }
    return lengthU > 0 && lengthV > 0
        ? new UvSpan(
            (float) (lengthU / area), (float) (lengthV / area), direction.maxComponent(), box)
        : UNIT;
  }

  /** The width over the height of the part of the surface that its UVs cover. */
  public float aspect() {
    return (float) (lengthU * uvs.size().x / (lengthV * uvs.size().y));
  }
}
