package dev.diorama.editor.export;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.gltf.Extensions;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonPath;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.editor.document.GltfPassthrough;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * {@code KHR_interactivity}: a file runs one behavior graph, so the graphs of joined files are put
 * end to end in one.
 */
final class BehaviorGraphMerge {
  private static final String ACTIVE = "extensions/" + Extensions.INTERACTIVITY + "/graph";

  /** A graph's own lists. Each refers only to earlier ones, except that nodes refer to nodes. */
  private enum GraphList {
    TYPES,
    DECLARATIONS,
    VARIABLES,
    EVENTS,
    NODES;

    String member() {
      return name().toLowerCase(Locale.ROOT);
    }

    /** The specification forbids equal types, equal declarations, and two events of one id. */
    boolean isUnique(Json item) {
      return this == TYPES
          || this == DECLARATIONS
          || (this == EVENTS && item instanceof JsonObject event && event.has("id"));
    }
  }

  private record GraphLink(GraphList holder, JsonPath path, GraphList target) {
    GraphLink(GraphList holder, String path, GraphList target) {
      this(holder, new JsonPath(path), target);
    }
  }

  private static final List<GraphLink> LINKS =
      List.of(
          new GraphLink(GraphList.DECLARATIONS, "*ValueSockets/*/type", GraphList.TYPES),
          new GraphLink(GraphList.VARIABLES, "type", GraphList.TYPES),
          new GraphLink(GraphList.EVENTS, "values/*/type", GraphList.TYPES),
          new GraphLink(GraphList.NODES, "declaration", GraphList.DECLARATIONS),
          new GraphLink(GraphList.NODES, "values/*/type", GraphList.TYPES),
          new GraphLink(GraphList.NODES, "values/*/node", GraphList.NODES),
          new GraphLink(GraphList.NODES, "flows/*/node", GraphList.NODES),
          new GraphLink(GraphList.NODES, "configuration/type/value/*", GraphList.TYPES),
          new GraphLink(GraphList.NODES, "configuration/variable/value/*", GraphList.VARIABLES),
          new GraphLink(GraphList.NODES, "configuration/variables/value/*", GraphList.VARIABLES),
          new GraphLink(GraphList.NODES, "configuration/event/value/*", GraphList.EVENTS));

  private record GraphItem(GraphList part, Json json) {}

  private final Map<GraphList, List<Json>> lists = new EnumMap<>(GraphList.class);
  private final Map<GraphItem, Integer> unique = new HashMap<>();

  private BehaviorGraphMerge() {}

  /**
   * The files' roots. Where several have a graph that runs, the first of those now does all that
   * they did, and every root names it.
   */
  static List<JsonObject> rootsOf(List<GltfPassthrough> files, ModelEditor model) {
    List<JsonObject> roots = files.stream().map(GltfPassthrough::resolvedRoot).toList();
    List<JsonObject> graphs = new ArrayList<>();
    int[] active =
        IntStream.range(0, files.size())
            .map(i -> active(files.get(i), roots.get(i)))
            .filter(id -> model.get(Kind.BEHAVIOR_GRAPH, id) != null)
            .toArray();
    if (active.length < 2) {
      return roots;
    }
    IntStream.of(active)
        .forEach(
            id -> graphs.add(Objects.requireNonNull(model.get(Kind.BEHAVIOR_GRAPH, id)).json()));
    model.set(Kind.BEHAVIOR_GRAPH, active[0], new Entry(merge(graphs)));
    IntStream.of(active).skip(1).forEach(id -> model.set(Kind.BEHAVIOR_GRAPH, id, null));
    return roots.stream().map(root -> root.withAt(ACTIVE, Json.of(active[0]))).toList();
  }

  private static int active(GltfPassthrough file, JsonObject root) {
    return root.at(ACTIVE) instanceof Json.Numeral id
        ? (int) id.value()
        : file.spare().getOrDefault(Kind.BEHAVIOR_GRAPH, Ids.EMPTY).stream().findFirst().orElse(-1);
  }

  private static JsonObject merge(List<JsonObject> graphs) {
    BehaviorGraphMerge merge = new BehaviorGraphMerge();
    graphs.forEach(graph -> merge.append(JsonCursor.of(Kind.BEHAVIOR_GRAPH.plural(), graph)));
    JsonObject merged = JsonObject.merge(graphs);
    for (Map.Entry<GraphList, List<Json>> list : merge.lists.entrySet()) {
      merged =
          merged.with(
              list.getKey().member(),
              list.getValue().isEmpty() ? null : new Json.Array(list.getValue()));
    }
    return merged;
  }

  private void append(JsonCursor graph) {
    Map<GraphList, int[]> places = new EnumMap<>(GraphList.class);
    for (GraphList part : GraphList.values()) {
      List<Json> list = lists.computeIfAbsent(part, _ -> new ArrayList<>());
      List<JsonCursor> items = graph.get(part.member()).elements();
      int[] own = IntStream.range(list.size(), list.size() + items.size()).toArray();
      places.put(part, own);
      for (int i = 0; i < own.length; i++) {
        JsonObject item = renumber(part, items.get(i), places);
        own[i] =
            part.isUnique(item)
                ? unique.computeIfAbsent(new GraphItem(part, item), _ -> list.size())
                : list.size();
        if (own[i] == list.size()) {
          list.add(item);
        }
      }
    }
  }

  private static JsonObject renumber(
      GraphList holder, JsonCursor item, Map<GraphList, int[]> places) {
    JsonObject json = item.object();
    for (GraphLink link : LINKS) {
      if (link.holder() == holder) {
        int[] ids = Objects.requireNonNull(places.get(link.target()));
        json =
            link.path()
                .rewrite(
                    new JsonCursor(item.parent(), item.step(), json),
                    index -> Json.of(ids[index.index(ids.length, link.target().member())]));
      }
    }
    return json;
  }
}
