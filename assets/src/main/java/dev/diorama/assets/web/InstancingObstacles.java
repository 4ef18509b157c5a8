package dev.diorama.assets.web;

import dev.diorama.assets.column.IntList;
import dev.diorama.assets.gltf.GpuInstancing;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.WorldTransformWalk;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Why nodes that share a mesh take a draw call each. */
final class InstancingObstacles {
  /** Fewer draw calls are not worth a word. */
  private static final int MIN_NODES = 100;

  private InstancingObstacles() {}

  /** Such as "4,000 with collision", the most common first. */
  static List<String> of(Model model) {
    Nodes nodes = model.nodes();
    Map<Integer, IntList> copies = new HashMap<>();
    // Why a node, and all under it, cannot join the nodes around it.
    Map<Integer, String> inherited = new HashMap<>();
    BitSet animated = model.namedBy(Kind.ANIMATION);
    WorldTransformWalk.walk(
        nodes,
        model.roots(),
        (node, world) -> {
          JsonObject rest = nodes.rest(node);
          Json collision = rest.at("extras/diorama/collision");
          String reason =
              collision != null && !collision.equals(Json.of("none"))
                  ? "with collision"
                  : animated.get(node) || rest.has("skin")
                      ? "that are animated"
                      : world.determinant() < 0 || nodes.bases().get(node) != null
                          ? "that are mirrored or sheared"
                          : rest.has("extras")
                              ? "with properties"
                              : inherited.get(nodes.parent(node));
          if (reason != null) {
            inherited.put(node, reason);
          }
          if (nodes.mesh(node) >= 0 && GpuInstancing.count(model, node) == 0) {
            copies.computeIfAbsent(nodes.mesh(node), _ -> new IntList()).add(node);
          }
        });
    Map<String, Integer> counts = new TreeMap<>();
    copies.forEach((mesh, sharing) -> {
      if (sharing.size() > 1) {
        String ofMesh =
            InstancingFilter.isBlended(model, mesh)
                ? "that are see-through"
                : InstancingFilter.isUnfit(model, mesh)
                    ? "with morph targets, lines or points"
                    : null;
        sharing.toIds().stream()
            .mapToObj(node -> ofMesh != null ? ofMesh : inherited.get(node))
            .filter(Objects::nonNull)
            .forEach(reason -> counts.merge(reason, 1, Integer::sum));
      }
    });
    return counts.values().stream().mapToInt(count -> count).sum() < MIN_NODES
        ? List.of()
        : counts.entrySet().stream()
            .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
            .map(each -> "%,d %s".formatted(each.getValue(), each.getKey()))
            .toList();
  }
}
