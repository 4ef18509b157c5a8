package dev.diorama.editor.feature.scatter;

import dev.diorama.editor.feature.recipe.InputMeshes;
import dev.diorama.editor.spatial.SpatialHash;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Moves the points of a path, a grid, a ring or a fence up or down onto a scatter's surfaces. */
final class SurfaceProjector {
  private final ScatterInputs inputs;

  /** Built on first use, since most edits regenerate nothing. */
  private @Nullable SpatialHash<InputMeshes.Placed> meshes;

  SurfaceProjector(ScatterInputs inputs) {
    this.inputs = inputs;
  }

  /** Onto the upward face that is nearest in height. With none over or under it, it stays. */
  ScatterPoint project(ScatterPoint point) {
    Vector3dc at = point.position();
    List<InputMeshes.Footing> hits = new ArrayList<>();
    for (TerrainSurface terrain : inputs.terrains()) {
      Optional.ofNullable(terrain.at(at.x(), at.z(), 0)).ifPresent(hits::add);
    }
    meshes().forEachAt(at, mesh -> addHits(mesh, at, hits));
    return hits.stream()
        .min(Comparator.comparingDouble(hit -> Math.abs(hit.point().y() - at.y())))
        .map(hit -> new ScatterPoint(point.id(), hit.point(), hit.normal(), point.heading()))
        .orElse(point);
  }

  /** Goes down through a mesh from its top, as far as the first face below the point. */
  private void addHits(InputMeshes.Placed mesh, Vector3dc at, List<InputMeshes.Footing> hits) {
    InputMeshes.Footing hit = inputs.over().below(mesh, at.x(), Double.POSITIVE_INFINITY, at.z());
    while (hit != null) {
      if (hit.isTop()) {
        hits.add(hit);
      }
      double height = hit.point().y();
      hit = height > at.y() ? inputs.over().below(mesh, at.x(), height - 1e-3, at.z()) : null;
    }
  }

  private SpatialHash<InputMeshes.Placed> meshes() {
    if (meshes == null) {
      List<InputMeshes.Placed> all = inputs.over().all();
      meshes =
          new SpatialHash<>(
              all.stream().mapToDouble(mesh -> mesh.box().size().x).average().orElse(1));
      for (InputMeshes.Placed mesh : all) {
        meshes.add(mesh, mesh.box());
      }
    }
    return meshes;
  }
}
