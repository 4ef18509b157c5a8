package dev.diorama.editor.feature.decal;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.Draft;
import org.joml.Quaterniond;
import org.joml.Vector2d;
import org.joml.Vector3dc;

/** Adds the node of a thing that is put on a surface, with its +Z along the normal. */
final class SurfaceAlignment {
  private SurfaceAlignment() {}

  /**
   * Its Y is as near to up as can be; on level ground that is toward -Z. {@code turn} is in degrees
   * about the normal.
   */
  static int addNode(
      Draft draft,
      String name,
      String otherwise,
      Vector3dc position,
      Vector3dc normal,
      double turn) {
    if (!(normal.length() > 1e-9)) {
      throw new Refusal("The normal must have a length.");
    }
    int node = draft.addNode(name, otherwise, position);
    draft.nodes().setRotation(node, rotation(normal).rotateZ(Math.toRadians(turn)));
    return node;
  }

  static Quaterniond rotation(Vector3dc normal) {
    double level = Vector2d.length(normal.x(), normal.z());
    return new Quaterniond()
        .rotationYXZ(
            level < 1e-6 ? 0 : Math.atan2(normal.x(), normal.z()),
            -Math.atan2(normal.y(), level),
            0);
  }
}
