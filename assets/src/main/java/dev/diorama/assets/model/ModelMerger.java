package dev.diorama.assets.model;

import dev.diorama.assets.column.Ids;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** Appends models' nodes and entries to another model. Scenes and the root are the caller's. */
public final class ModelMerger {
  /** What a kit's files repeat. */
  private static final Set<Kind> SHARED =
      EnumSet.of(Kind.IMAGE, Kind.SAMPLER, Kind.TEXTURE, Kind.MATERIAL, Kind.VARIANT);

  /** By kind, the id that each row of an appended model has got; -1 for a vacant one. */
  public record Mapping(Map<Kind, Ids> ids) {
    public Ids of(Kind kind) {
      return Objects.requireNonNull(ids.get(kind));
    }

    public int apply(Kind kind, int id) {
      return of(kind).get(id);
    }

    public Ids apply(Kind kind, Ids some) {
      return Ids.of(some.stream().map(of(kind)::get));
    }
  }

  private record Key(Kind kind, Entry content) {
    /** One picture is one texture, whatever each file calls it. */
    static Key of(Kind kind, Entry entry) {
      return new Key(
          kind,
          entry.bytes() == null
              ? entry
              : entry.with(entry.json().without("name", "uri", "mimeType")));
    }
  }

  private final ModelEditor into;
  private final Map<Key, Integer> known = new HashMap<>();

  public ModelMerger(ModelEditor into) {
    this.into = into;
    Model model = into.build();
    for (Kind kind : SHARED) {
      Table table = model.table(kind);
      table.ids().forEach(id -> known.putIfAbsent(Key.of(kind, table.get(id)), id));
    }
  }

  /**
   * Appends a model.
   *
   * @param share whether an image or material that is there already stands in for an equal one
   * @param standIns by kind and the model's ids, rows that take the place of its entries. One that
   *     is vacant is filled.
   */
  public Mapping append(Model model, boolean share, Map<Kind, Map<Integer, Integer>> standIns) {
    Map<Kind, Ids> ids = new EnumMap<>(Kind.class);
    Mapping mapping = new Mapping(ids);
    int first = into.nodes().size();
    Nodes nodes = model.nodes();
    Nodes.checkSize(first + (long) nodes.size());
    ids.put(Kind.NODE, Ids.of(IntStream.range(first, first + nodes.size())));
    for (Kind kind : Kind.TABLES) {
      Table table = model.table(kind);
      int[] rows = new int[table.size()];
      for (int id = 0; id < rows.length; id++) {
        Integer standIn = standIns.getOrDefault(kind, Map.of()).get(id);
        if (standIn != null && into.get(kind, standIn) == null) {
          into.set(kind, standIn, table.get(id).renumbered(kind, mapping::apply));
        }
        rows[id] =
            standIn != null
                ? standIn
                : table.has(id) ? add(kind, table.get(id), mapping, share) : -1;
      }
      ids.put(kind, Ids.of(rows));
    }
    for (int node = 0; node < nodes.size(); node++) {
      into.nodes().addCopy(nodes, node);
    }
    nodes
        .childLists()
        .forEachRow(node ->
            into.nodes().setChildren(first + node, mapping.apply(Kind.NODE, nodes.children(node))));
    into.nodes().renumber(first, mapping::apply);
    return mapping;
  }

  private int add(Kind kind, Entry original, Mapping mapping, boolean share) {
    Entry entry = original.renumbered(kind, mapping::apply);
    return share && SHARED.contains(kind)
        ? known.computeIfAbsent(Key.of(kind, entry), _ -> into.add(kind, entry))
        : into.add(kind, entry);
  }
}
