package dev.diorama.editor.feature.scatter;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.feature.recipe.InputHash;
import dev.diorama.editor.feature.recipe.InputMeshes;
import dev.diorama.editor.feature.terrain.Ground;
import dev.diorama.editor.spatial.World;
import java.util.Optional;
import org.joml.Matrix3d;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector2dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * A terrain as a scatter sees it, in the space of the scatter's group. It reads the heights and not
 * the meshes. That is far quicker than casting rays, and remeshing a chunk changes no scatter.
 */
record TerrainSurface(int node, Ground ground, Matrix4x3dc place, Matrix4x3dc toTerrain) {
  /** Nothing for one that is tilted against the group, whose meshes must then serve. */
  static Optional<TerrainSurface> of(Draft draft, int node, int root) {
    Matrix4x3d place = World.of(draft).between(node, root);
    Matrix4x3d back = place.invert(new Matrix4x3d());
    boolean isUpright =
        back.isFinite() && place.m11() > 0 && Math.abs(place.m10()) + Math.abs(place.m12()) < 1e-6;
    return isUpright
        ? Optional.of(new TerrainSurface(node, Ground.of(draft, node), place, back))
        : Optional.empty();
  }

  Bounds box() {
    Vector2dc size = ground.terrain().size();
    return new Bounds(-size.x() / 2, 0, -size.y() / 2, size.x() / 2, 0, size.y() / 2)
        .transformed(place);
  }

  long hash(Bounds box, boolean withLayers) {
    Bounds own = box.transformed(toTerrain);
    return InputHash.START
        .with(place)
        .with(ground.hash(own))
        .with(withLayers ? ground.layersHash(own) : 0)
        .value();
  }

  /** Null beyond its edges, and where it does not show the layer of this number; 0 is any. */
  InputMeshes.@Nullable SurfaceHit at(double x, double z, int layer) {
    Vector3d at = toTerrain.transformPosition(new Vector3d(x, 0, z));
    if (!ground.terrain().covers(at.x, at.z)
        || (layer > 0 && ground.layerAt(at.x, at.z) != layer - 1)) {
      return null;
    }
    Vector3d normal = ground.normal(at.x, at.z);
    at.y = ground.height(at.x, at.z);
    return new InputMeshes.SurfaceHit(
        new Vector3d(x, place.transformPosition(at).y, z),
        place.normal(new Matrix3d()).transform(normal).normalize(),
        true);
  }
}
