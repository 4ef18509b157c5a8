package dev.diorama.assets.web;

import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.mesh.PrimitiveMode;
import dev.diorama.assets.mesh.Shape;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The boxes around meshes and the lengths of their morph offsets, each read once. */
final class MeshBounds {
  /**
   * How far one mesh reaches.
   *
   * @param box around its vertices, unmorphed
   * @param longestOffset of any morph target
   * @param offsetSum of each target's longest offset
   */
  record MeshExtent(Bounds box, double longestOffset, double offsetSum) {}

  private final Model model;
  private final Map<Integer, Bounds> accessors = new HashMap<>();
  private final @Nullable MeshExtent[] meshes;

  MeshBounds(Model model) {
    this.model = model;
    meshes = new MeshExtent[model.size(Kind.MESH)];
  }

  MeshExtent of(int mesh) {
    MeshExtent extent = meshes[mesh];
    if (extent == null) {
      meshes[mesh] = extent = measure(mesh);
    }
    return extent;
  }

  private MeshExtent measure(int mesh) {
    Bounds box = Bounds.EMPTY;
    double longest = 0;
    double sum = 0;
    for (JsonCursor primitive : model.primitives(mesh)) {
      box = box.union(box(primitive.get("attributes").get(Shape.POSITION)));
      DoubleSummaryStatistics offsets =
          primitive.get("targets").elements().stream()
              .mapToDouble(target -> box(target.get(Shape.POSITION)).radius())
              .summaryStatistics();
      longest = Math.max(longest, offsets.getMax());
      sum = Math.max(sum, offsets.getSum());
    }
    return new MeshExtent(box, longest, sum);
  }

  /** Around the finite points of the accessor that a member names; empty if it names none. */
  Bounds box(JsonCursor accessor) {
    return !accessor.exists()
        ? Bounds.EMPTY
        : accessors.computeIfAbsent(
            accessor.natural(),
            id ->
                Bounds.of(
                    new Shape(
                            PrimitiveMode.POINTS, Map.of(Shape.POSITION, model.accessor(id)), null)
                        .positions()));
  }
}
