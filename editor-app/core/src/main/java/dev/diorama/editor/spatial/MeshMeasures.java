package dev.diorama.editor.spatial;

import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.mesh.Shape;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;

/** Each mesh's box and triangles, worked out when first asked for and kept while it is the same. */
record MeshMeasures(
    Model model,
    EntryCache<Bounds> ofMeshes,
    EntryCache<Bounds> ofPositions,
    EntryCache<MeshBvh> bvhs) {
  static final MeshMeasures NONE =
      new MeshMeasures(Model.EMPTY, new EntryCache<>(), new EntryCache<>(), new EntryCache<>());

  MeshMeasures update(Model next) {
    return new MeshMeasures(
        next,
        ofMeshes.update(next.table(Kind.MESH)),
        ofPositions.update(next.table(Kind.ACCESSOR)),
        bvhs.update(next.table(Kind.MESH)));
  }

  Bounds bounds(int mesh) {
    return mesh < 0 ? Bounds.EMPTY : ofMeshes.get(mesh, this::measure);
  }

  MeshBvh bvh(int mesh) {
    return bvhs.get(mesh, _ -> new MeshBvh(model.mesh(mesh)));
  }

  private Bounds measure(int mesh) {
    Bounds all = Bounds.EMPTY;
    for (JsonCursor primitive : model.primitives(mesh)) {
      int positions = primitive.get("attributes").get(Shape.POSITION).natural(-1);
      if (positions >= 0) {
        int slot = (Integer) primitive.step();
        all =
            all.union(
                ofPositions.get(
                    positions, _ -> Bounds.of(model.mesh(mesh).get(slot).shape().positions())));
      }
    }
    return all;
  }
}
