package dev.diorama.editor.feature.road;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.model.WorldTransformWalk;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.SlotLook;
import dev.diorama.editor.feature.curve.SplineSection;
import dev.diorama.editor.feature.curve.Station;
import dev.diorama.editor.feature.recipe.GeneratedMeshes;
import dev.diorama.editor.feature.recipe.InputHash;
import dev.diorama.editor.feature.recipe.MeshBuilder;
import dev.diorama.editor.spatial.World;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix3d;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;

/**
 * A library model as the piece of a road. Its box is mapped onto the curve, so each copy ends on
 * the very cross-section where the next begins.
 */
final class BentPiece {
  /** A primitive, and where it lies in a space in which the road runs along -Z. */
  private record Part(Primitive primitive, SlotLook look, Matrix4x3dc place) {}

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
    Vector3d size = box.size();
    return parts.stream()
        .filter(_ -> hasArea())
        .map(part -> {
          MeshBuilder mesh = new MeshBuilder();
          Geometry geometry = part.primitive.shape().decode();
          float[] normals = geometry.normals();
          float[] uvs = geometry.uv0();
          int[] indices = geometry.indices();
          Matrix3d turn = part.place.normal(new Matrix3d());
          int second = part.place.determinant() < 0 ? 2 : 1;
          for (int copy = from; copy < to; copy++) {
            int first = mesh.vertexCount();
            for (int vertex = 0; vertex < geometry.vertexCount(); vertex++) {
              Vector3d own =
                  part.place.transformPosition(
                      new Vector3d(geometry.position(vertex, new Vector3f())));
              Station station = span.at((copy + (box.maxZ() - own.z) / size.z) * length);
              double scale = 2 * station.halfWidth() / size.x;
              Vector3d at = station.beside((own.x - box.minX() - size.x / 2) * scale);
              at.y = ground.height(at.x, at.z) + lift + (own.y - box.minY()) * scale;
              Vector3d normal =
                  normals == null
                      ? new Vector3d(0, 1, 0)
                      : new Vector3d(
                              normals[3 * vertex], normals[3 * vertex + 1], normals[3 * vertex + 2])
                          .mul(turn);
              Vector3d up = ground.normal(at.x, at.z);
              Vector3d back = new Vector3d(station.rightX(), 0, station.rightZ()).cross(up);
              ground.vertex(
                  mesh,
                  origin,
                  at,
                  normal.mul(new Matrix3d(up.cross(back, new Vector3d()), up, back)),
                  uvs == null ? 0 : uvs[2 * vertex],
                  uvs == null ? 0 : uvs[2 * vertex + 1]);
            }
            for (int i = 0; i < indices.length; i += 3) {
              mesh.triangle(
                  first + indices[i], first + indices[i + second], first + indices[i + 3 - second]);
            }
          }
          return new GeneratedMeshes.Slot(mesh, part.look);
        })
        .toList();
  }
}
