package dev.diorama.editor.feature.scatter;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Where one instance stands, in the space of its scatter's group.
 *
 * @param id stays the same for this place when the settings change
 * @param heading the turn about Y that the layout gives it, in radians
 */
record ScatterPoint(long id, Vector3dc position, Vector3dc normal, double heading) {
  static final Vector3dc UP = new Vector3d(0, 1, 0);
}
