package dev.diorama.assets.web;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.gltf.BatchableNodes;
import dev.diorama.assets.gltf.PropertyTable;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.light.BakeExtension;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.References;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Lets nodes with properties be GPU-instanced: the name and properties of each become a row of a
 * {@link PropertyTable}, and its meshes keep that row's number as their feature id.
 *
 * @param model without the properties of those nodes
 * @param owners by row, the node that had them
 * @param ids by node, the row that it has its properties from
 */
record InstanceFeatures(
    Model model, List<PropertyTable.Row> rows, Ids owners, Map<Integer, Integer> ids) {
  /**
   * Fewer copies with properties cost few draw calls, and a script finds them more easily as nodes.
   */
  static final int MIN_COPIES = 16;

  /** A node with more under it is a group, which stays, and has its own instances. */
  private static final int MAX_PARTS = 64;

  static InstanceFeatures none(Model model) {
    return new InstanceFeatures(model, List.of(), Ids.EMPTY, Map.of());
  }

  /** For the nodes that share a mesh. */
  static InstanceFeatures of(Model model, BitSet instanceable) {
    return of(model, instanceable, parts -> model.nodes().mesh(parts[parts.length - 1]));
  }

  /** For the nodes that show one of these materials, which are atlased, and so can be merged. */
  static InstanceFeatures ofPictures(Model model, BitSet instanceable, BitSet materials) {
    return of(
        model,
        instanceable,
        parts ->
            IntStream.of(parts)
                    .mapToObj(part -> model.primitives(model.nodes().mesh(part)))
                    .flatMap(List::stream)
                    .map(primitive -> primitive.get("material").natural(-1))
                    .anyMatch(id -> id >= 0 && materials.get(id))
                ? 0
                : -1);
  }

  /**
   * @param kindOf groups the candidates by their parts. Those of one kind count as copies of each
   *     other, and -1 leaves a candidate out
   */
  private static InstanceFeatures of(
      Model model, BitSet instanceable, ToIntFunction<int[]> kindOf) {
    Nodes nodes = model.nodes();
    Map<Integer, List<int[]>> byKind = new LinkedHashMap<>();
    nodes
        .rests()
        .forEachRow(node -> {
          int[] parts =
              instanceable.get(node) && hasOnlyProperties(nodes.rest(node))
                  ? plainSubtree(nodes, node)
                  : new int[0];
          int kind = parts.length == 0 ? -1 : kindOf.applyAsInt(parts);
          if (kind >= 0) {
            byKind.computeIfAbsent(kind, _ -> new ArrayList<>()).add(parts);
          }
        });
    List<int[]> candidates =
        byKind.values().stream()
            .filter(copies -> copies.size() >= MIN_COPIES)
            .flatMap(List::stream)
            .sorted(Comparator.comparingInt(parts -> parts[0]))
            .toList();
    if (candidates.isEmpty()) {
      return none(model);
    }

    Model bare = withoutProperties(model, candidates);
    BatchableNodes batchable =
        new BatchableNodes(
            bare, InstancingFilter.drawable(bare, InstancingFilter.precise(bare, instanceable)));
    BitSet loose = batchable.loose().stream().collect(BitSet::new, BitSet::set, BitSet::or);
    List<int[]> chosen =
        candidates.stream()
            .filter(parts ->
                IntStream.of(parts)
                    .filter(part -> nodes.mesh(part) >= 0)
                    .allMatch(part ->
                        loose.get(part) && batchable.above(part) == batchable.above(parts[0])))
            .toList();
    List<PropertyTable.Row> rows = new ArrayList<>();
    Map<Integer, Integer> ids = new HashMap<>();
    for (int[] parts : chosen) {
      IntStream.of(parts).forEach(part -> ids.put(part, rows.size()));
      rows.add(new PropertyTable.Row(nodes.name(parts[0]), nodes.rest(parts[0]).object("extras")));
    }
    return new InstanceFeatures(
        withoutProperties(model, chosen),
        rows,
        Ids.of(chosen.stream().mapToInt(parts -> parts[0])),
        ids);
  }

  /** A link holds a node's index, which a table would not keep right. */
  private static boolean hasOnlyProperties(JsonObject node) {
    return References.to(Kind.NODE, Kind.NODE, node).isEmpty()
        && !node.object("extras").isEmpty()
        && !node.object("extras").has("diorama")
        && isPlain(node.without("extras"));
  }

  private static boolean isPlain(JsonObject node) {
    return node.isEmpty() || BakeExtension.isOnlyPlace(node);
  }

  /**
   * The root and all under it, if those are few, and only meshes and the groups around them; else
   * nothing.
   */
  private static int[] plainSubtree(Nodes nodes, int root) {
    IntList parts = new IntList();
    parts.add(root);
    for (int i = 0; i < parts.size(); i++) {
      int part = parts.get(i);
      Ids children = nodes.children(part);
      if (parts.size() + children.size() > MAX_PARTS
          || (i > 0 && !isPlain(nodes.rest(part)))
          || (children.isEmpty() && nodes.mesh(part) < 0)) {
        return new int[0];
      }
      children.forEach(parts::add);
    }
    return parts.toArray();
  }

  private static Model withoutProperties(Model model, List<int[]> subtrees) {
    ModelEditor out = model.edit();
    subtrees.forEach(
        parts -> out.nodes().setRest(parts[0], model.nodes().rest(parts[0]).without("extras")));
    return out.build();
  }

  /** Null for a node that has kept its own. */
  @Nullable JsonObject propertiesOf(int node) {
    return ids.containsKey(node) ? rows.get(ids.get(node)).properties() : null;
  }
}
