package dev.diorama.editor.feature.decal;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.feature.recipe.InputMeshes;
import dev.diorama.editor.feature.recipe.MeshBuilder;
import dev.diorama.editor.feature.recipe.Polygon;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector2d;
import org.joml.Vector3d;

/** Clips the triangles of a decal's surfaces to its box. */
final class DecalMesher {
  /** A face that is turned further away would only get streaks. */
  private static final double MIN_COSINE = 0.15;

  /** How far it lies before its surfaces. */
  private static final double LIFT = 0.008;

  /**
   * The share of the picture that is shown. At its very edge, a repeating sampler would mix in the
   * opposite one.
   */
  private static final double SHOWN = 0.992;

  private DecalMesher() {}

  /** Where it meets nothing it is a flat rectangle, so that it can still be seen and picked. */
  static MeshBuilder project(Decal decal, Model model, List<InputMeshes.Placed> surfaces) {
    Bounds box = decal.box();
    List<Polygon> inside =
        surfaces.stream()
            .sorted(
                Comparator.<InputMeshes.Placed>comparingDouble(each -> each.box().minX())
                    .thenComparingDouble(each -> each.box().minY()))
            .flatMap(surface ->
                model.mesh(surface.mesh()).stream()
                    .flatMap(slot -> Polygon.of(slot.shape(), surface.place(), box).stream()))
            .filter(polygon -> polygon.normal().z > MIN_COSINE)
            .map(polygon ->
                polygon
                    .clipped(0, box.minX(), box.maxX())
                    .clipped(1, box.minY(), box.maxY())
                    .clipped(2, box.minZ(), box.maxZ()))
            .filter(polygon -> !polygon.corners().isEmpty())
            .toList();
    MeshBuilder mesh = new MeshBuilder();
    mesh.polygons(
        inside.isEmpty() ? List.of(rectangle(box)) : inside,
        corner ->
            mesh.vertex(
                corner.position().add(0, 0, LIFT, new Vector3d()),
                corner.normal(),
                0.5 + SHOWN * corner.position().x() / decal.width(),
                0.5 - SHOWN * corner.position().y() / decal.height()));
    return mesh;
  }

  private static Polygon rectangle(Bounds box) {
    return new Polygon(
        Stream.of(
                new Vector3d(-1, -1, 0),
                new Vector3d(1, -1, 0),
                new Vector3d(1, 1, 0),
                new Vector3d(-1, 1, 0))
            .map(at ->
                new Polygon.Corner(
                    at.mul(box.max()), new Vector3d(0, 0, 1), new Vector2d(), Polygon.Corner.WHITE))
            .toList());
  }
}
