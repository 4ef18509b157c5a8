package dev.diorama.editor.feature.road;

import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.feature.curve.Curve;
import dev.diorama.editor.feature.curve.Spline;
import dev.diorama.editor.feature.curve.Station;
import dev.diorama.editor.feature.terrain.Ground;
import dev.diorama.editor.feature.terrain.Terrain;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.tool.OverlayShape;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;

/**
 * A curve as its tool shows it: on the ground, in the world.
 *
 * @param toWorld from the spline's space
 * @param heights from X and Z in that space
 */
record CurveView(Spline spline, Matrix4x3dc toWorld, DoubleBinaryOperator heights) {
  /** An outline has a corner at about so many stations, however long it is. */
  private static final int MAX_CORNERS = 300;

  static Optional<CurveView> of(World world, int node, EditContext context) {
    return node < 0 || !world.isPresent(node)
        ? Optional.empty()
        : CurvePoints.path(world.document(), node)
            .map(path ->
                new CurveView(
                    new Spline(
                        CurvePoints.curve(world.document(), node).orElseThrow(), new Matrix4x3d()),
                    world.matrix(node, new Matrix4x3d()),
                    (x, z) -> CurvePoints.height(path, x, z)))
            .or(() ->
                Optional.ofNullable(Curve.COMPONENT.get(world.document(), node))
                    .map(curve -> of(world, curve, world.matrix(node, new Matrix4x3d()), context)));
  }

  /** {@code place} is that of the curve's node. */
  static CurveView of(World world, Curve curve, Matrix4x3dc place, EditContext context) {
    if (curve.over() < 0
        || !world.isPresent(curve.over())
        || !Terrain.COMPONENT.has(world.document(), curve.over())) {
      return new CurveView(new Spline(curve, new Matrix4x3d()), place, (_, _) -> 0);
    }
    Matrix4x3d terrain = world.matrix(curve.over(), new Matrix4x3d());
    return new CurveView(
        new Spline(curve, terrain.invert(new Matrix4x3d()).mul(place)),
        terrain,
        Ground.of(world, curve.over(), context)::height);
  }

  private Vector3d inWorld(Station station, double side) {
    Vector3d at = station.beside(side * station.halfWidth());
    return toWorld.transformPosition(at.setComponent(1, heights.applyAsDouble(at.x, at.z)));
  }

  /** One for each of the curve's points. */
  List<Vector3d> points() {
    Stream<Station> last =
        Stream.of(spline.spans().getLast().stations().getLast())
            .filter(_ -> !spline.curve().isLoop());
    return Stream.concat(spline.spans().stream().map(span -> span.stations().getFirst()), last)
        .map(station -> inWorld(station, 0))
        .toList();
  }

  /** One for each span. */
  List<Vector3d> middles() {
    return spline.spans().stream().map(span -> inWorld(span.at(span.end() / 2), 0)).toList();
  }

  /** Its edges, in short pieces, since one that reaches behind the camera is left out. */
  Stream<OverlayShape> outline(Projection view, OverlayShape.Colour colour) {
    int stride = (int) (spline.stations().count() / MAX_CORNERS) + 1;
    return DoubleStream.of(spline.curve().width() > 0 ? new double[] {-1, 1} : new double[] {0})
        .boxed()
        .flatMap(side ->
            spline.sections().stream()
                .flatMap(section -> {
                  int last = section.stations().size() - 1;
                  return OverlayShape.inWorld(
                      OverlayShape.Style.THIN_LINE,
                      colour,
                      view,
                      IntStream.rangeClosed(0, Math.ceilDiv(last, stride))
                          .mapToObj(i ->
                              inWorld(section.stations().get(Math.min(i * stride, last)), side))
                          .toList());
                }));
  }
}
