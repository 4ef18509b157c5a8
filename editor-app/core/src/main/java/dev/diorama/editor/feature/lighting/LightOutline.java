package dev.diorama.editor.feature.lighting;

import dev.diorama.assets.light.Light;
import dev.diorama.editor.spatial.Lights;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.tool.OverlayShape;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The lines that show what a light reaches: its ray, its range, its cone or its rectangle. */
public final class LightOutline {
  /** How long a directional light's ray, or a light without a range, is drawn, in pixels. */
  private static final double RAY = 110;

  private LightOutline() {}

  /** A node's light, if it has one. */
  public static Optional<Lights.Placed> lightAt(World world, int node) {
    return Optional.ofNullable(NodeAttachment.LIGHT.get(world.document(), node))
        .map(light -> Lights.Placed.of(world, node, light));
  }

  /** Polylines in the world. */
  public static List<List<? extends Vector3dc>> of(Lights.Placed placed, Projection view) {
    Light light = placed.light();
    Vector3dc from = placed.position();
    double length = length(placed, view);
    List<Vector3dc> axis = List.of(from, from.fma(length, placed.direction(), new Vector3d()));
    return switch (light.type()) {
      case DIRECTIONAL -> List.of(axis);
      case POINT -> List.of(circle(from, new Vector3d(0, 1, 0), light.range(), view));
      case SPOT -> {
        List<Vector3d> rim = rim(placed, light.outerCone(), length, view);
        int quarter = rim.size() / 4;
        yield List.of(
            axis,
            rim,
            rim(placed, light.innerCone(), length / 2, view),
            List.of(rim.getFirst(), from, rim.get(2 * quarter)),
            List.of(rim.get(quarter), from, rim.get(3 * quarter)));
      }
      case AREA ->
          List.of(
              axis,
              IntStream.of(0, 1, 3, 2, 0)
                  .mapToObj(corner ->
                      new Vector3d(from)
                          .fma((corner % 2 - 0.5) * light.width(), placed.across())
                          .fma(((corner >> 1) - 0.5) * light.height(), placed.up()))
                  .toList());
    };
  }

  /** How far from the light its outline goes. */
  static double length(Lights.Placed placed, Projection view) {
    return placed.light().range() > 0 && placed.light().type() != Light.Type.DIRECTIONAL
        ? placed.light().range()
        : RAY * view.pixelSize(Math.abs(view.depth(placed.position())));
  }

  /** A direction that is square to an axis and lies in the picture's plane. */
  static Vector3d sideways(Vector3dc axis, Projection view) {
    Vector3d side = view.forward().cross(axis);
    return side.length() > 1e-6
        ? side.normalize()
        : side.set(1, 0, 0).rotate(view.camera().orientation());
  }

  private static List<Vector3d> rim(
      Lights.Placed placed, double angle, double length, Projection view) {
    return circle(
        placed.position().fma(length * Math.cos(angle), placed.direction(), new Vector3d()),
        placed.direction(),
        length * Math.sin(angle),
        view);
  }

  private static List<Vector3d> circle(
      Vector3dc centre, Vector3dc axis, double radius, Projection view) {
    return OverlayShape.arc(axis, sideways(axis, view).mul(radius), Math.PI).stream()
        .map(point -> point.add(centre))
        .toList();
  }
}
