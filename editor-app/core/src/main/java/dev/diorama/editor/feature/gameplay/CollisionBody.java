package dev.diorama.editor.feature.gameplay;

import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.document.Role;
import dev.diorama.editor.feature.gameplay.Collision.Fit;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4x3dc;

/**
 * What a collision shape is made from. The copies of a model have equal bodies, so this is the key
 * under which to keep the shape.
 */
public record CollisionBody(Fit fit, List<Piece> pieces) {
  public static final CollisionBody NONE = new CollisionBody(Fit.NONE, List.of());

  /** In place of a mesh, a volume's box. */
  static final int VOLUME = -1;

  /** A mesh, and where it lies in the body. */
  public record Piece(int mesh, Matrix4x3dc place) {}

  /** Its triangles; none if its meshes have none. */
  public CollisionMesh shell(Model model) {
    List<CollisionMesh> parts = new ArrayList<>();
    for (Piece piece : pieces) {
      if (piece.mesh() == VOLUME) {
        parts.add(CollisionMesh.of(Role.BOX));
      }
      for (Primitive primitive : model.mesh(piece.mesh())) {
        if (primitive.shape().triangleCount() > 0) {
          Geometry mesh = primitive.shape().decode();
          parts.add(CollisionMesh.of(mesh.positions(), mesh.indices()).transformed(piece.place()));
        }
      }
    }
    CollisionMesh all = CollisionMesh.joined(parts);
    if (all.isEmpty()) {
      return all;
    }
    return switch (fit) {
      case BOX -> CollisionMesh.of(all.bounds());
      case CONVEX -> ConvexHull.around(all);
      case MESH, NONE -> all;
    };
  }
}
