package dev.diorama.editor.gameplay;

import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.gameplay.Collision.Fit;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4x3dc;

/**
 * What a collision shape is made from. The copies of a model have equal bodies, so this is the key
 * under which to keep the shape.
 */
public record Body(Fit fit, List<Piece> pieces) {
  public static final Body NONE = new Body(Fit.NONE, List.of());

  /** In place of a mesh, a volume's box. */
  static final int VOLUME = -1;

  /** A mesh, and where it lies in the body. */
  public record Piece(int mesh, Matrix4x3dc place) {}

  /** Its triangles; none if its meshes have none. */
  public Shell shell(Model model) {
    List<Shell> parts = new ArrayList<>();
    for (Piece piece : pieces) {
      if (piece.mesh() == VOLUME) {
        parts.add(Shell.of(Role.BOX));
      }
      for (Primitive primitive : model.mesh(piece.mesh())) {
        if (primitive.shape().triangleCount() > 0) {
          Geometry mesh = primitive.shape().decode();
          parts.add(Shell.of(mesh.positions(), mesh.indices()).transformed(piece.place()));
        }
      }
    }
    Shell all = Shell.joined(parts);
    if (all.isEmpty()) {
      return all;
    }
    return switch (fit) {
      case BOX -> Shell.of(all.bounds());
      case CONVEX -> Hull.around(all);
      case MESH, NONE -> all;
    };
  }
}
