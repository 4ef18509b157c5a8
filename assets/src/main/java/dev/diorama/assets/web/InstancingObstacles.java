package dev.diorama.assets.web;

import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.gltf.BatchableNodes;
import dev.diorama.assets.gltf.GpuInstancing;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Nodes;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.joml.Matrix3dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Why nodes that share a mesh take a draw call each. */
final class InstancingObstacles {
  /** Fewer draw calls are not worth a word. */
  private static final int MIN_NODES = 100;

  private InstancingObstacles() {}

  /** Such as "4,000 with collision", the most common first. */
  static List<String> of(Model model) {
    Nodes nodes = model.nodes();
    int[] copies = new int[model.size(Kind.MESH)];
    IntList drawn = new IntList();
    // Why a node, and all under it, cannot join the nodes around it.
    Column.Editor<String> reasons = Column.<String>empty().edit();
    BitSet mirrored = new BitSet();
    BitSet animated = model.namedBy(Kind.ANIMATION);
    Vector3d scale = new Vector3d();
    nodes.descend(
        model.roots(),
        node -> {
          int parent = nodes.parent(node);
          Matrix3dc basis = nodes.bases().get(node);
          boolean flips =
              (basis != null ? basis.determinant() : nodes.scale(node, scale).x * scale.y * scale.z)
                  < 0;
          if (flips != (parent >= 0 && mirrored.get(parent))) {
            mirrored.set(node);
          }
          String own =
              ownReason(nodes.rest(node), animated.get(node), mirrored.get(node) || basis != null);
          reasons.set(node, own != null || parent < 0 ? own : reasons.get(parent));
          if (nodes.mesh(node) >= 0 && GpuInstancing.count(model, node) == 0) {
            copies[nodes.mesh(node)]++;
            drawn.add(node);
          }
          return true;
        });
    Column.Editor<String> ofMeshes = Column.<String>empty().edit();
    IntStream.range(0, copies.length)
        .filter(mesh -> copies[mesh] > 1)
        .forEach(mesh ->
            ofMeshes.set(
                mesh,
                InstancingFilter.isBlended(model, mesh)
                    ? "that are see-through"
                    : InstancingFilter.hasMorphsOrNoTriangles(model, mesh)
                        ? "with morph targets, lines or points"
                        : null));
    Map<String, Integer> counts = new TreeMap<>();
    drawn
        .toIds()
        .forEach(node -> {
          int mesh = nodes.mesh(node);
          String reason = ofMeshes.get(mesh) != null ? ofMeshes.get(mesh) : reasons.get(node);
          if (reason != null && copies[mesh] > 1) {
            counts.merge(reason, 1, Integer::sum);
          }
        });
    return counts.values().stream().mapToInt(count -> count).sum() < MIN_NODES
        ? List.of()
        : counts.entrySet().stream()
            .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
            .map(each -> "%,d %s".formatted(each.getValue(), each.getKey()))
            .toList();
  }

  private static @Nullable String ownReason(
      JsonObject rest, boolean isAnimated, boolean isDistorted) {
    Json collision = BatchableNodes.collisionOf(rest);
    if (collision != null && !collision.equals(Json.of("none"))) {
      return "with collision";
    }
    if (isAnimated || rest.has("skin")) {
      return "that are animated";
    }
    return isDistorted
        ? "that are mirrored or sheared"
        : rest.has("extras") ? "with properties" : null;
  }
}
