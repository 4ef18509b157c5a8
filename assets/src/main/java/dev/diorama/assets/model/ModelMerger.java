package dev.diorama.assets.model;

import dev.diorama.assets.column.Ids;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** Appends models' nodes and entries to another model. Scenes and the root are the caller's. */
public final class ModelMerger {
  /** What a kit's files repeat. Each of these kinds refers only to earlier ones, or to its own. */
  private static final Set<Kind> SHARED =
      EnumSet.of(
          Kind.XMP_PACKET,
          Kind.ARCHIVED_XMP_PACKET,
          Kind.IMAGE,
          Kind.SAMPLER,
          Kind.TEXTURE,
          Kind.MATERIAL,
          Kind.VARIANT);

  /** By kind, the id that each row of an appended model has got; -1 for a vacant one. */
  public record Mapping(Map<Kind, Ids> ids) {
    public Ids of(Kind kind) {
      return Objects.requireNonNull(ids.get(kind));
    }

    public int apply(Kind kind, int id) {
      return id < of(kind).size() ? of(kind).get(id) : -1;
    }

    public Ids apply(Kind kind, Ids some) {
      return Ids.of(some.stream().map(of(kind)::get));
    }
  }

  private final ModelEditor into;

  public ModelMerger(ModelEditor into) {
    this.into = into;
  }

  /**
   * Appends a model.
   *
   * @param share whether an image or material that is there already stands in for an equal one
   * @param replacements by kind and the model's ids, rows that take the place of its entries. One
   *     that is vacant is filled.
   */
  public Mapping append(Model model, boolean share, Map<Kind, Map<Integer, Integer>> replacements) {
    Map<Kind, Ids> ids = new EnumMap<>(Kind.class);
    Mapping mapping = new Mapping(ids);
    int first = into.nodes().size();
    Nodes nodes = model.nodes();
    Nodes.checkSize(first + (long) nodes.size());
    ids.put(Kind.NODE, Ids.of(IntStream.range(first, first + nodes.size())));
    // An entry may refer to a later one, so all get their rows before any is renumbered.
    List<Runnable> fills = new ArrayList<>();
    Map<Kind, EntryIndex> indexes = new EnumMap<>(Kind.class);
    Model before = into.build();
    SHARED.forEach(kind -> indexes.put(kind, EntryIndex.take(before.table(kind))));
    for (Kind kind : Kind.TABLES) {
      Table table = model.table(kind);
      int[] rows = new int[table.size()];
      for (int id = 0; id < rows.length; id++) {
        Entry entry = table.entries().get(id);
        Integer replacement = replacements.getOrDefault(kind, Map.of()).get(id);
        if (entry == null) {
          rows[id] = -1;
        } else if (replacement == null && share && isShareable(kind, entry)) {
          rows[id] =
              Objects.requireNonNull(indexes.get(kind))
                  .findOrAdd(into, kind, entry.renumbered(kind, mapping::apply));
        } else {
          int row = replacement != null ? replacement : into.add(kind, (Entry) null);
          if (into.get(kind, row) == null) {
            fills.add(() -> into.set(kind, row, entry.renumbered(kind, mapping::apply)));
          }
          rows[id] = row;
        }
      }
      ids.put(kind, Ids.of(rows));
    }
    fills.forEach(Runnable::run);
    if (replacements.isEmpty()) {
      Model after = into.build();
      indexes.forEach((kind, index) -> index.handOn(after.table(kind)));
    }
    into.nodes().copy(into.nodes().add(nodes.size()), nodes, 0, nodes.size());
    nodes
        .childLists()
        .forEachRow(node ->
            into.nodes().setChildren(first + node, mapping.apply(Kind.NODE, nodes.children(node))));
    into.nodes().renumberMeshes(first, first + nodes.size(), mapping::apply);
    into.nodes().renumberRests(first, mapping::apply);
    return mapping;
  }

  /** Whether an equal entry may stand in for this one. */
  public static boolean isShareable(Kind kind, Entry entry) {
    return SHARED.contains(kind) && References.to(kind, kind, entry.json()).isEmpty();
  }
}
