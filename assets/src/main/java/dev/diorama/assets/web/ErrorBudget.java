package dev.diorama.assets.web;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.gltf.GpuInstancing;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.mesh.Shape;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.WorldTransformWalk;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/**
 * How coarsely lengths may be rounded, as exponents of two. A step is a small share of the thing's
 * size, and never more than a quarter of a millimetre in the world, lest a decal sink into a
 * terrain.
 */
final class ErrorBudget {
  private static final int WORLD_BITS = 12;
  private static final int VERTEX_BITS = 14;
  private static final int INSTANCE_BITS = 12;
  private static final int PATH_BITS = 16;

  private final Model model;
  private final Map<Integer, Bounds> boxes = new HashMap<>();

  /** By mesh, the most that any node enlarges it. */
  private final double[] scales;

  /** By node, the exponent of its list's translations. */
  private final Map<Integer, Integer> lists = new HashMap<>();

  ErrorBudget(Model model) {
    this.model = model;
    scales = new double[model.size(Kind.MESH)];
    Nodes nodes = model.nodes();
    Vector3d axes = new Vector3d();
    WorldTransformWalk.walk(
        nodes,
        Ids.of(IntStream.range(0, nodes.size()).filter(node -> nodes.parent(node) < 0)),
        (node, world) -> {
          if (nodes.mesh(node) >= 0) {
            place(node, world.getScale(axes).get(axes.maxComponent()));
          }
        });
  }

  private void place(int node, double scale) {
    int mesh = model.nodes().mesh(node);
    double largest = 1;
    JsonCursor list = GpuInstancing.attributes(model.nodes(), node);
    if (list.exists()) {
      double smallest = 1;
      if (list.get("SCALE").exists()) {
        Bounds range = Bounds.of(model.accessor(list.get("SCALE").natural()).floats());
        smallest = range.min().get(range.min().maxComponent());
        largest = range.max().get(range.max().maxComponent());
      }
      lists.put(node, exponent(size(mesh) * smallest, INSTANCE_BITS, scale));
    }
    scales[mesh] = Math.max(scales[mesh], scale * largest);
  }

  /** One for all of a mesh's primitives, so that they still meet. */
  int vertices(int mesh) {
    return exponent(size(mesh), VERTEX_BITS, scales[mesh]);
  }

  int list(int node) {
    return lists.getOrDefault(node, Integer.MIN_VALUE);
  }

  /** For an animation's translations. */
  static int path(Bounds keys) {
    return exponent(longestSide(keys), PATH_BITS, 1);
  }

  private static int exponent(double size, int bits, double scale) {
    return Math.min(
        QuantizedAccessor.exponent(size, bits), QuantizedAccessor.exponent(1 / scale, WORLD_BITS));
  }

  private double size(int mesh) {
    Bounds all = Bounds.EMPTY;
    for (JsonCursor primitive : model.field(Kind.MESH, mesh).get("primitives").elements()) {
      JsonCursor positions = primitive.get("attributes").get(Shape.POSITION);
      if (positions.exists()) {
        all =
            all.union(
                boxes.computeIfAbsent(
                    positions.natural(), id -> Bounds.of(model.accessor(id).floats())));
      }
    }
    return longestSide(all);
  }

  private static double longestSide(Bounds box) {
    return box.isEmpty() ? 0 : box.size().get(box.size().maxComponent());
  }
}
