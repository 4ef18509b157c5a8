package dev.diorama.editor.feature.terrain;

import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.spatial.Ray;
import dev.diorama.editor.spatial.World;
import java.util.Comparator;
import java.util.Optional;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A point on a terrain's ground, in the terrain's space. */
public record TerrainPoint(int node, Ground ground, Matrix4x3dc toWorld, Vector3dc point) {
  /**
   * The first that a ray of the world meets, on a terrain that is shown. It needs no index of
   * triangles.
   */
  public static Optional<TerrainPoint> along(World world, Ray ray, EditContext context) {
    return Terrain.all(world)
        .filter(world::isShown)
        .boxed()
        .flatMap(node ->
            on(node, Ground.of(world, node, context), world.matrix(node, new Matrix4x3d()), ray)
                .stream())
        .min(Comparator.comparingDouble(hit -> hit.inWorld().distance(ray.origin())));
  }

  private static Optional<TerrainPoint> on(int node, Ground ground, Matrix4x3dc toWorld, Ray ray) {
    return Optional.of(toWorld.invert(new Matrix4x3d()))
        .filter(Matrix4x3d::isFinite)
        .flatMap(back -> ground.raycast(ray.transformed(back)))
        .map(point -> new TerrainPoint(node, ground, toWorld, point));
  }

  /** Where another ray meets the same ground, as that was. */
  Optional<TerrainPoint> next(Ray ray) {
    return on(node, ground, toWorld, ray);
  }

  public Vector3d inWorld() {
    return toWorld.transformPosition(point, new Vector3d());
  }

  /** To a centimetre, which keeps a script's lines short. */
  Vector2dc plan() {
    return new Vector2d(Math.rint(point.x() * 100) / 100, Math.rint(point.z() * 100) / 100);
  }
}
