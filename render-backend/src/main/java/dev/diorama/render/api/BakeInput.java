package dev.diorama.render.api;

import dev.diorama.assets.mesh.Geometry;
import java.util.List;
import org.joml.Matrix4x3f;
import org.joml.Vector3dc;

/**
 * The still instances of a scene, which a bake gives lightmaps as far as its budget goes.
 *
 * @param meshes the primitives of each distinct mesh
 * @param meshOf each instance's mesh
 * @param worlds twelve floats for each instance, in the scene's space
 * @param origin where that space's origin lies in the world
 */
@SuppressWarnings("ArrayRecordComponent")
public record BakeInput(
    List<List<Geometry>> meshes, int[] meshOf, float[] worlds, Vector3dc origin) {
  public Matrix4x3f world(int instance, Matrix4x3f dest) {
    return dest.set(worlds, 12 * instance);
  }
}
