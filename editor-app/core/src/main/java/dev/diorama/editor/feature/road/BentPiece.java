package dev.diorama.editor.feature.road;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.model.WorldTransformWalk;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.SlotLook;
import dev.diorama.editor.feature.curve.SplineSection;
import dev.diorama.editor.feature.curve.Station;
import dev.diorama.editor.feature.recipe.GeneratedMeshes;
import dev.diorama.editor.feature.recipe.InputHash;
import dev.diorama.editor.feature.recipe.MeshBuilder;
import dev.diorama.editor.feature.recipe.Polygon;
import dev.diorama.editor.spatial.World;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix3d;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * A library model as the piece of a road. Its box is mapped onto the curve, so each copy ends on
 * the very cross-section where the next begins.
 */
final class BentPiece {
  /** A primitive, and where it lies in a space in which the road runs along -Z. */
  private record Part(Primitive primitive, SlotLook look, Matrix4x3dc place) {}

  private static final int MIN_SLICES = 4;
  private static final int MAX_SLICES = 32;

  /** A corner within this share of a slice lies on its edge. */
  private static final double ON_A_CUT = 1e-4;

  private final List<Part> parts = new ArrayList<>();
  private final Bounds box;
  private long hash;

  BentPiece(World world, int model, boolean alongX) {
    Document document = world.document();
    Matrix4x3d turn = new Matrix4x3d().rotationY(alongX ? Math.PI / 2 : 0);
    box = world.modelBounds(model).transformed(turn);
    hash = InputHash.START.withSlots(document, model).value();
    WorldTransformWalk.walk(
        document.nodes(),
        Ids.of(model),
        (node, place) -> {
          List<Primitive> primitives =
              document.model().mesh(document.isDeleted(node) ? -1 : document.nodes().mesh(node));
          for (int slot = 0; slot < primitives.size(); slot++) {
            SlotLook look = document.look(node).slot(slot);
            if (primitives.get(slot).shape().triangleCount() > 0) {
              parts.add(
                  new Part(
                      primitives.get(slot),
                      look.withMaterial(look.base(primitives.get(slot))),
                      turn.mul(place, new Matrix4x3d())));
              hash += InputHash.START.with(place).value();
            }
          }
        });
  }

  long hash() {
    return hash;
  }

  private boolean hasArea() {
    return box.size().x > 1e-6 && box.size().z > 1e-6;
  }

  /** Its length over its width. */
  double aspect() {
    return hasArea() ? box.size().z / box.size().x : 1;
  }

  /** The copies from one index up to another, of which each takes {@code length} of the span. */
  List<GeneratedMeshes.Slot> bent(
      CurveGround ground,
      SplineSection span,
      int from,
      int to,
      double length,
      double lift,
      Vector3dc origin) {
    return parts.stream()
        .filter(_ -> hasArea())
        .map(part -> {
          MeshBuilder mesh = new MeshBuilder();
          List<Polygon> polygons =
              sliced(part, Math.clamp(Math.round(length), MIN_SLICES, MAX_SLICES));
          IntStream.range(from, to)
              .forEach(copy ->
                  mesh.polygons(
                      polygons,
                      corner ->
                          ground.vertex(
                              mesh,
                              origin,
                              bent(
                                  corner,
                                  ground,
                                  span.at(
                                      (copy + (box.maxZ() - corner.position().z()) / box.size().z)
                                          * length),
                                  lift))));
          return new GeneratedMeshes.Slot(mesh, part.look);
        })
        .toList();
  }

  /** Long faces are cut across, or they could follow neither a bend nor a crest. */
  private List<Polygon> sliced(Part part, int slices) {
    double step = box.size().z / slices;
    List<Polygon> all = new ArrayList<>();
    for (Polygon polygon : Polygon.of(part.primitive.shape(), part.place, box.grown(1, 1))) {
      DoubleSummaryStatistics range =
          polygon.corners().stream()
              .mapToDouble(corner -> (corner.position().z() - box.minZ()) / step)
              .summaryStatistics();
      int first = (int) Math.floor(range.getMin() + ON_A_CUT);
      int last = Math.max((int) Math.floor(range.getMax() - ON_A_CUT), first);
      for (int slice = first; slice <= last; slice++) {
        all.add(
            polygon.clipped(
                2,
                box.minZ() + (slice == first ? slice - 1 : slice) * step,
                box.minZ() + (slice == last ? slice + 2 : slice + 1) * step));
      }
    }
    return all;
  }

  private Polygon.Corner bent(
      Polygon.Corner own, CurveGround ground, Station station, double lift) {
    double scale = 2 * station.halfWidth() / box.size().x;
    Vector3d at = station.beside((own.position().x() - box.centre().x) * scale);
    at.y = ground.height(at.x, at.z) + lift + (own.position().y() - box.minY()) * scale;
    Vector3d up = ground.normal(at.x, at.z);
    Vector3d back = new Vector3d(station.rightX(), 0, station.rightZ()).cross(up);
    return new Polygon.Corner(
        at,
        own.normal().mul(new Matrix3d(up.cross(back, new Vector3d()), up, back), new Vector3d()),
        own.uv(),
        own.colour());
  }
}
