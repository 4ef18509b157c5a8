package dev.diorama.assets.mesh;

import org.joml.Matrix4x3dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** An axis-aligned bounding box (AABB). */
public record Bounds(double minX, double minY, double minZ, double maxX, double maxY, double maxZ) {
  private static final double FAR = Double.POSITIVE_INFINITY;

  /** Holds nothing, and leaves any box as it is in a union. */
  public static final Bounds EMPTY = new Bounds(FAR, FAR, FAR, -FAR, -FAR, -FAR);

  /** Around points of three floats each. */
  public static Bounds of(float[] points) {
    Vector3d min = new Vector3d(FAR);
    Vector3d max = new Vector3d(-FAR);
    Vector3d point = new Vector3d();
    for (int i = 0; i < points.length; i += 3) {
      point.set(points[i], points[i + 1], points[i + 2]);
      min.min(point);
      max.max(point);
    }
    return between(min, max);
  }

  public static Bounds of(Vector3dc point) {
    return between(point, point);
  }

  public static Bounds between(Vector3dc min, Vector3dc max) {
    return new Bounds(min.x(), min.y(), min.z(), max.x(), max.y(), max.z());
  }

  /** Grown by {@code level} each way along X and Z, and by {@code upright} each way along Y. */
  public Bounds grown(double level, double upright) {
    return new Bounds(
        minX - level, minY - upright, minZ - level, maxX + level, maxY + upright, maxZ + level);
  }

  public boolean contains(double x, double y, double z) {
    return x >= minX && x <= maxX && z >= minZ && z <= maxZ && y >= minY && y <= maxY;
  }

  public boolean intersects(Bounds other) {
    return minX <= other.maxX
        && other.minX <= maxX
        && minZ <= other.maxZ
        && other.minZ <= maxZ
        && minY <= other.maxY
        && other.minY <= maxY;
  }

  public boolean isEmpty() {
    return minX > maxX;
  }

  public Vector3d min() {
    return new Vector3d(minX, minY, minZ);
  }

  public Vector3d max() {
    return new Vector3d(maxX, maxY, maxZ);
  }

  public Vector3d centre() {
    return min().lerp(max(), 0.5);
  }

  public Vector3d size() {
    return max().sub(minX, minY, minZ);
  }

  /** The distance from the origin to its farthest corner; 0 if it is empty. */
  public double radius() {
    return isEmpty() ? 0 : min().absolute().max(max().absolute()).length();
  }

  public double longestSide() {
    return isEmpty() ? 0 : Math.max(maxX - minX, Math.max(maxY - minY, maxZ - minZ));
  }

  public Bounds union(Bounds other) {
    return new Bounds(
        Math.min(minX, other.minX),
        Math.min(minY, other.minY),
        Math.min(minZ, other.minZ),
        Math.max(maxX, other.maxX),
        Math.max(maxY, other.maxY),
        Math.max(maxZ, other.maxZ));
  }

  /** The box around this one's transformed corners; empty if that is not finite. */
  public Bounds transformed(Matrix4x3dc matrix) {
    // By centre and half-size. JOML's transformAab compares eighteen times, and branches on each.
    double x = (maxX - minX) / 2;
    double y = (maxY - minY) / 2;
    double z = (maxZ - minZ) / 2;
    Vector3d centre = matrix.transformPosition(new Vector3d(minX + x, minY + y, minZ + z));
    double halfX =
        Math.abs(matrix.m00() * x) + Math.abs(matrix.m10() * y) + Math.abs(matrix.m20() * z);
    double halfY =
        Math.abs(matrix.m01() * x) + Math.abs(matrix.m11() * y) + Math.abs(matrix.m21() * z);
    double halfZ =
        Math.abs(matrix.m02() * x) + Math.abs(matrix.m12() * y) + Math.abs(matrix.m22() * z);
    return Double.isFinite(centre.x + centre.y + centre.z + halfX + halfY + halfZ)
        ? new Bounds(
            centre.x - halfX,
            centre.y - halfY,
            centre.z - halfZ,
            centre.x + halfX,
            centre.y + halfY,
            centre.z + halfZ)
        : EMPTY;
  }
}
