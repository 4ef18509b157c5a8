package dev.diorama.editor.feature.road;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.feature.curve.Curve;
import dev.diorama.editor.feature.curve.Spline;
import dev.diorama.editor.feature.curve.Station;
import dev.diorama.editor.feature.recipe.InputHash;
import dev.diorama.editor.feature.recipe.MeshBuilder;
import dev.diorama.editor.feature.recipe.Polygon;
import dev.diorama.editor.feature.terrain.Ground;
import dev.diorama.editor.feature.terrain.Terrain;
import dev.diorama.editor.spatial.World;
import java.util.Optional;
import org.joml.Matrix4x3dc;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * A curve on its terrain. Its spline and its heights are in the terrain's space. With no terrain
 * they are in the curve's own space, and all heights are 0.
 *
 * @param toCurve from that space to the curve's own
 */
record CurveGround(Spline spline, @Nullable Ground ground, Matrix4x3dc toCurve) {
  /** Nothing if the node has no curve, or its terrain is gone. */
  static Optional<CurveGround> of(World world, int node, EditContext context) {
    Curve curve = Curve.COMPONENT.get(world.document(), node);
    if (curve == null
        || (curve.over() >= 0
            && !(world.isPresent(curve.over())
                && Terrain.COMPONENT.has(world.document(), curve.over())))) {
      return Optional.empty();
    }
    int space = curve.over() < 0 ? node : curve.over();
    Ground ground = curve.over() < 0 ? null : Ground.of(world, space, context);
    return Optional.of(
            new CurveGround(
                ground == null
                    ? Spline.of(world, node, node)
                    : ground.spline(curve, world.between(node, space)),
                ground,
                world.between(space, node)))
        .filter(found -> found.toCurve.isFinite());
  }

  double height(double x, double z) {
    return ground == null ? 0 : ground.height(x, z);
  }

  Vector3d normal(double x, double z) {
    return ground == null ? new Vector3d(0, 1, 0) : ground.normal(x, z);
  }

  /** Adds the ground under a box, and the curve's place on it, to a hash. */
  InputHash hash(InputHash hash, Bounds box) {
    return hash.with(toCurve).with(ground == null ? 0 : ground.hash(box));
  }

  /**
   * Adds a vertex of the terrain's space to a mesh in the curve's, whose origin lies at {@code
   * origin} there.
   */
  int vertex(
      MeshBuilder mesh, Vector3dc origin, Vector3d position, Vector3d normal, double u, double v) {
    return vertex(
        mesh,
        origin,
        new Polygon.Corner(position, normal, new Vector2d(u, v), Polygon.Corner.WHITE));
  }

  int vertex(MeshBuilder mesh, Vector3dc origin, Polygon.Corner corner) {
    return mesh.vertex(
        toCurve.transformPosition(corner.position(), new Vector3d()).sub(origin),
        toCurve.transformDirection(corner.normal(), new Vector3d()),
        corner.uv().x(),
        corner.uv().y(),
        corner.colour());
  }

  /** A station's point on the ground, in the curve's space. */
  Vector3d pointOf(Station station) {
    return toCurve.transformPosition(
        new Vector3d(station.x(), height(station.x(), station.z()), station.z()));
  }
}
