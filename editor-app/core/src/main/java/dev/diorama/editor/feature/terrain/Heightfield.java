package dev.diorama.editor.feature.terrain;

import dev.diorama.assets.exr.Heightmap;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.feature.recipe.InputHash;
import dev.diorama.editor.spatial.Ray;
import java.util.Optional;
import org.joml.Intersectiond;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Heights on a terrain's grid, in the terrain's space. Each cell is two triangles, as in its finest
 * mesh. Beyond its edges, it goes on level.
 */
public abstract class Heightfield {
  final Terrain terrain;

  Heightfield(Terrain terrain) {
    this.terrain = terrain;
  }

  /** A node's heights as they were sculpted. */
  static Heightfield sculpted(Terrain terrain, TileMap heights) {
    return new Heightfield(terrain) {
      @Override
      float sample(int i, int j) {
        return heights.getFloat(i, j);
      }

      @Override
      long hash(GridRange range) {
        return heights.hash(range);
      }
    };
  }

  abstract float sample(int i, int j);

  abstract long hash(GridRange range);

  public final Terrain terrain() {
    return terrain;
  }

  /** Differs when a height under the box does, or one beside it that its slopes go by. */
  public final long hash(Bounds box) {
    return InputHash.START
        .with(terrain.size().x())
        .with(terrain.size().y())
        .with(hash(terrain.under(box).grown(1).within(terrain.points())))
        .value();
  }

  public final double height(double x, double z) {
    double u = Math.clamp(terrain.i(x), 0, terrain.columns());
    double v = Math.clamp(terrain.j(z), 0, terrain.rows());
    int i = Math.min((int) u, terrain.columns() - 1);
    int j = Math.min((int) v, terrain.rows() - 1);
    // The diagonals alternate, so every other cell is mirrored.
    int near = i + (i + j) % 2;
    int far = 2 * i + 1 - near;
    double across = Math.abs(u - near);
    double down = v - j;
    double corner = across > down ? sample(far, j) : sample(near, j + 1);
    return corner
        + (1 - Math.max(across, down)) * (sample(near, j) - corner)
        + Math.min(across, down) * (sample(far, j + 1) - corner);
  }

  /** A unit long, and smooth from cell to cell. */
  public final Vector3d normal(double x, double z) {
    double dx = terrain.cellX() / 2;
    double dz = terrain.cellZ() / 2;
    return new Vector3d(
            (height(x - dx, z) - height(x + dx, z)) / (2 * dx),
            1,
            (height(x, z - dz) - height(x, z + dz)) / (2 * dz))
        .normalize();
  }

  /** A new copy of all its heights, in metres. */
  public final Heightmap image() {
    GridRange all = terrain.points();
    float[] heights = new float[all.size()];
    all.forEach((i, j) -> heights[all.index(i, j)] = sample(i, j));
    return new Heightmap(terrain.columns() + 1, terrain.rows() + 1, heights);
  }

  /** Where a ray first goes down through it, found by marching a cell at a time. */
  public final Optional<Vector3d> raycast(Ray ray) {
    Vector2d span = new Vector2d();
    Vector3d corner = new Vector3d(terrain.size().x() / 2, 1e5, terrain.size().y() / 2);
    if (!Intersectiond.intersectRayAab(
        ray.origin(), ray.direction(), corner.negate(new Vector3d()), corner, span)) {
      return Optional.empty();
    }
    double start = Math.max(span.x, 0);
    double level = Vector2d.length(ray.direction().x(), ray.direction().z());
    int steps =
        Math.clamp((long) ((span.y - start) * level / terrain.cell()), 1, 2 * Terrain.MAX_CELLS);
    for (int step = 0; step < steps; step++) {
      double near = start + (span.y - start) * step / steps;
      double far = start + (span.y - start) * (step + 1) / steps;
      if (!isAbove(ray.at(far)) && isAbove(ray.at(near))) {
        for (int i = 0; i < 40; i++) {
          double middle = (near + far) / 2;
          if (isAbove(ray.at(middle))) {
            near = middle;
          } else {
            far = middle;
          }
        }
        return Optional.of(ray.at(far));
      }
    }
    return Optional.empty();
  }

  private boolean isAbove(Vector3dc point) {
    return point.y() > height(point.x(), point.z());
  }
}
