package dev.diorama.editor.feature.scatter;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.feature.recipe.InputMeshes;
import dev.diorama.editor.spatial.SpatialHash;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Moves the points of a path, a grid, a ring, a fence or a table up or down onto surfaces. Any
 * thread may use it.
 */
public final class SurfaceProjector {
  private final ScatterInputs inputs;

  /** Built on first use, since most edits regenerate nothing. */
  private volatile @Nullable SpatialHash<InputMeshes.Placed> meshes;

  SurfaceProjector(ScatterInputs inputs) {
    this.inputs = inputs;
  }

  /** For a recipe that is no scatter, in the space of its group. */
  public static SurfaceProjector onto(Ids surfaces, Draft draft, int root) {
    return new SurfaceProjector(ScatterInputs.of(surfaces, Ids.EMPTY, -1, draft, root));
  }

  /** See {@link Recipe#watched}. */
  public static IntStream watched(Ids surfaces, Document document) {
    return ScatterInputs.watched(surfaces, Ids.EMPTY, document);
  }

  /** Of the surfaces' shapes and places. */
  public long hash() {
    return InputMeshes.hash(inputs.over().all())
        + inputs.terrains().stream().mapToLong(terrain -> terrain.hash(terrain.box(), false)).sum();
  }

  /** That of the upward face that is nearest to 0, or with none 0. */
  public double height(double x, double z) {
    return project(new ScatterPoint(0, new Vector3d(x, 0, z), ScatterPoint.UP, 0)).position().y();
  }

  /** Onto the upward face that is nearest in height. With none over or under it, it stays. */
  ScatterPoint project(ScatterPoint point) {
    if (!inputs.hasSurfaces()) {
      return point;
    }
    Vector3dc at = point.position();
    List<InputMeshes.SurfaceHit> hits = new ArrayList<>();
    for (TerrainSurface terrain : inputs.terrains()) {
      Optional.ofNullable(terrain.at(at.x(), at.z(), 0)).ifPresent(hits::add);
    }
    meshes().forEachAt(at, mesh -> addHits(mesh, at, hits));
    if (hits.isEmpty()) {
      return point;
    }
    InputMeshes.SurfaceHit nearest =
        Collections.min(
            hits, Comparator.comparingDouble(hit -> Math.abs(hit.point().y() - at.y())));
    return new ScatterPoint(point.id(), nearest.point(), nearest.normal(), point.heading());
  }

  /** Goes down through a mesh from its top, as far as the first face below the point. */
  private void addHits(InputMeshes.Placed mesh, Vector3dc at, List<InputMeshes.SurfaceHit> hits) {
    InputMeshes.SurfaceHit hit =
        inputs.over().below(mesh, at.x(), Double.POSITIVE_INFINITY, at.z());
    while (hit != null) {
      if (hit.isTop()) {
        hits.add(hit);
      }
      double height = hit.point().y();
      hit = height > at.y() ? inputs.over().below(mesh, at.x(), height - 1e-3, at.z()) : null;
    }
  }

  private SpatialHash<InputMeshes.Placed> meshes() {
    SpatialHash<InputMeshes.Placed> known = meshes;
    return known != null ? known : indexMeshes();
  }

  private synchronized SpatialHash<InputMeshes.Placed> indexMeshes() {
    SpatialHash<InputMeshes.Placed> known = meshes;
    if (known == null) {
      List<InputMeshes.Placed> all = inputs.over().all();
      known =
          new SpatialHash<>(
              all.stream().mapToDouble(mesh -> mesh.box().size().x).average().orElse(1));
      for (InputMeshes.Placed mesh : all) {
        known.add(mesh, mesh.box());
      }
      meshes = known;
    }
    return known;
  }
}
