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
  private enum Part {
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

  private record Link(Part holder, JsonPath path, Part target) {
    Link(Part holder, String path, Part target) {
      this(holder, new JsonPath(path), target);
    }
  }

  private static final List<Link> LINKS =
      List.of(
          new Link(Part.DECLARATIONS, "*ValueSockets/*/type", Part.TYPES),
          new Link(Part.VARIABLES, "type", Part.TYPES),
          new Link(Part.EVENTS, "values/*/type", Part.TYPES),
          new Link(Part.NODES, "declaration", Part.DECLARATIONS),
          new Link(Part.NODES, "values/*/type", Part.TYPES),
          new Link(Part.NODES, "values/*/node", Part.NODES),
          new Link(Part.NODES, "flows/*/node", Part.NODES),
          new Link(Part.NODES, "configuration/type/value/*", Part.TYPES),
          new Link(Part.NODES, "configuration/variable/value/*", Part.VARIABLES),
          new Link(Part.NODES, "configuration/variables/value/*", Part.VARIABLES),
          new Link(Part.NODES, "configuration/event/value/*", Part.EVENTS));

  private record Item(Part part, Json json) {}

  private final Map<Part, List<Json>> lists = new EnumMap<>(Part.class);
  private final Map<Item, Integer> unique = new HashMap<>();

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
    for (Map.Entry<Part, List<Json>> list : merge.lists.entrySet()) {
      merged =
          merged.with(
              list.getKey().member(),
              list.getValue().isEmpty() ? null : new Json.Array(list.getValue()));
    }
    return merged;
  }

  private void append(JsonCursor graph) {
    Map<Part, int[]> places = new EnumMap<>(Part.class);
    for (Part part : Part.values()) {
      List<Json> list = lists.computeIfAbsent(part, _ -> new ArrayList<>());
      List<JsonCursor> items = graph.get(part.member()).elements();
      int[] own = IntStream.range(list.size(), list.size() + items.size()).toArray();
      places.put(part, own);
      for (int i = 0; i < own.length; i++) {
        JsonObject item = renumber(part, items.get(i), places);
        own[i] =
            part.isUnique(item)
                ? unique.computeIfAbsent(new Item(part, item), _ -> list.size())
                : list.size();
        if (own[i] == list.size()) {
          list.add(item);
        }
      }
    }
  }

  private static JsonObject renumber(Part holder, JsonCursor item, Map<Part, int[]> places) {
    JsonObject json = item.object();
    for (Link link : LINKS) {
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
