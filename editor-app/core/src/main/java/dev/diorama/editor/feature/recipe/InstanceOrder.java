package dev.diorama.editor.feature.recipe;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.Keys;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Puts a recipe's children in the order in which opening would: instances have the order 0, and
 * follow the results. Only the regions that have changed are looked up.
 */
final class InstanceOrder {
  private final Draft draft;
  private final Document document;
  private final int root;
  private final BitSet moved = new BitSet();

  /** By the first row of a region that has not changed, the rows of those before it that have. */
  private final Map<Integer, IntList> ahead = new HashMap<>();

  private final BitSet hasAhead = new BitSet();
  private IntList pending = new IntList();

  private InstanceOrder(Draft draft, int root) {
    this.draft = draft;
    this.root = root;
    document = draft.settle();
  }

  static void restore(Draft draft, int root, List<Region> before, List<Region> after) {
    Set<Region> unchanged = Collections.newSetFromMap(new IdentityHashMap<>());
    unchanged.addAll(before);
    InstanceOrder order = new InstanceOrder(draft, root);
    after.forEach(region -> order.note(region, unchanged.contains(region)));
    order.apply();
  }

  private void note(Region region, boolean isUnchanged) {
    if (!isUnchanged) {
      rows(region)
          .forEach(node -> {
            moved.set(node);
            pending.add(node);
          });
    } else if (!pending.isEmpty()) {
      rows(region)
          .findFirst()
          .ifPresent(first -> {
            ahead.put(first, pending);
            hasAhead.set(first);
            pending = new IntList();
          });
    }
  }

  private IntStream rows(Region region) {
    return region
        .ids()
        .mapToInt(id -> draft.find(EntityType.NODE, Keys.derive(document.key(root), id)))
        .filter(node ->
            node >= 0
                && document.is(Flag.GENERATED, node)
                && document.nodes().parent(node) == root
                && document.order(EntityType.NODE, node) == 0);
  }

  private void apply() {
    IntList sorted = new IntList();
    IntList others = new IntList();
    document
        .nodes()
        .children(root)
        .forEach(child -> {
          double order = document.order(EntityType.NODE, child);
          if (hasAhead.get(child)) {
            Objects.requireNonNull(ahead.get(child)).toIds().forEach(sorted::add);
          }
          if (order == 0 && !document.isDeleted(child) && !document.is(Flag.GENERATED, child)) {
            // It has stayed as a plain node.
            draft.setOrder(EntityType.NODE, child, Double.NaN);
            others.add(child);
          } else if (!moved.get(child)) {
            (order <= 0 ? sorted : others).add(child);
          }
        });
    Stream.of(pending, others).forEach(rows -> rows.toIds().forEach(sorted::add));
    Ids children = sorted.toIds();
    if (!children.equals(document.nodes().children(root))) {
      draft.nodes().reorderChildren(root, children);
    }
    if (!others.isEmpty()) {
      draft.order(children);
    }
  }
}
