package dev.diorama.editor.feature.terrain;

import dev.diorama.assets.mesh.Bounds;
import org.joml.Vector2dc;
import org.joml.Vector3d;

/** One touch of a brush on a terrain's grid. */
record RoundBrush(Terrain terrain, Vector2dc centre, double radius) {
  static Bounds reach(Vector2dc centre, double radius) {
    return Bounds.of(new Vector3d(centre.x(), 0, centre.y())).grown(radius, 0);
  }

  GridRange range() {
    return terrain.under(reach(centre, radius));
  }

  /** From 1 in the middle to 0 at the rim. */
  double falloff(int i, int j) {
    return Noise.smoothstep(1 - centre.distance(terrain.x(i), terrain.z(j)) / radius);
  }
}
