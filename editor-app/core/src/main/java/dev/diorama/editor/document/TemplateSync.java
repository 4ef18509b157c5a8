package dev.diorama.editor.document;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.column.IntMemo;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Prefab-style inheritance: after a template has changed, by a reload, a default or an updated
 * prefab, each copy takes what it has not overridden. An override is whatever differs from the old
 * template, so no record of overrides is kept that could go stale.
 */
final class TemplateSync {
  private final Document old;
  private final Document now;
  private final Draft draft;
  private final List<Component<?>> components;
  private final SlotMatcher slots;
  private final Placer placer;
  private final IntMemo<List<IntConsumer>> followers = new IntMemo<>(this::followersOf);
  private final IntList kept = new IntList();

  private TemplateSync(Document old, Document now, Draft draft) {
    this.old = old;
    this.now = now;
    this.draft = draft;
    components = now.components(EntityType.NODE, old);
    slots = new SlotMatcher(now);
    placer = new Placer(draft, now);
  }

  /** A model's copies may be the rows of a prefab, whose own copies follow in the next round. */
  static void apply(Document before, Draft draft) {
    for (Document old = before; ; ) {
      Document now = draft.settle();
      BitSet changed = now.templatesChangedSince(old);
      if (changed.isEmpty()) {
        return;
      }
      Library.noteDefaults(old, now, changed, draft);
      new TemplateSync(old, now, draft).run(changed);
      old = now;
    }
  }

  private void run(BitSet changed) {
    BitSet rearranged = new BitSet();
    changed.stream().filter(this::isRearranged).forEach(rearranged::set);
    BitSet models = now.nodes().withAncestors(rearranged);
    Map<Integer, Map<Integer, Integer>> placements = new LinkedHashMap<>();
    IntList orphans = new IntList();
    for (int node = 0; node < now.nodes().size(); node++) {
      int template = now.template(node);
      if (template < 0 || (now.isDeleted(now.placement(node)) && now.isDeleted(node))) {
        continue;
      }
      boolean retired =
          changed.get(template) && now.isDeleted(template) && !old.isDeleted(template);
      if (retired && !now.isDeleted(node)) {
        orphans.add(node);
      } else if (changed.get(template) && !now.isDeleted(template)) {
        follow(node, template);
      }
      int model = rearranged.isEmpty() ? -1 : now.placedModel(now.placement(node));
      if (model >= 0 && models.get(model)) {
        placements
            .computeIfAbsent(now.placement(node), _ -> new HashMap<>())
            .putIfAbsent(template, node);
      }
    }
    placements.forEach(this::arrange);
    retire(orphans.toIds());
  }

  private boolean isRearranged(int row) {
    return old.nodes().parent(row) != now.nodes().parent(row)
        || !old.nodes().children(row).equals(now.nodes().children(row))
        || old.isDeleted(row) != now.isDeleted(row);
  }

  private void follow(int node, int template) {
    for (IntConsumer follower : followers.get(template)) {
      follower.accept(node);
    }
  }

  private List<IntConsumer> followersOf(int template) {
    boolean isRoot = now.nodes().parent(template) < 0;
    List<IntConsumer> all = new ArrayList<>();
    for (Component<?> component : components) {
      if (component.scope().isInheritedBy(isRoot)
          && !component.same(old, template, now, template)) {
        all.add(follower(component, template));
      }
    }
    int oldMesh = old.nodes().mesh(template);
    int newMesh = now.nodes().mesh(template);
    if (oldMesh != newMesh) {
      all.add(node -> {
        if (now.nodes().mesh(node) == oldMesh && !now.look(node).equals(old.look(template))) {
          draft.setLook(node, slots.carried(now.look(node), oldMesh, newMesh));
        }
      });
    }
    return all;
  }

  /** A part that was taken out of its place has its transform from another parent. */
  private <T> IntConsumer follower(Component<T> component, int template) {
    Function<@Nullable T, @Nullable T> following =
        component.following(component.get(old, template), component.get(now, template));
    boolean isTransform = GltfComponents.TRANSFORM.contains(component);
    return node -> {
      if (!isTransform || wasInPlace(node)) {
        component.set(draft, node, following.apply(component.get(now, node)));
      }
    };
  }

  private boolean wasInPlace(int node) {
    int parent = now.nodes().parent(node);
    return parent >= 0
        && now.placement(parent) == now.placement(node)
        && now.template(parent) == old.nodes().parent(now.template(node));
  }

  /**
   * Gives one placement its template's new parts, and moves those that have another parent there.
   */
  private void arrange(int root, Map<Integer, Integer> byTemplate) {
    List<Placer.Part> parts = placer.parts(now.template(root));
    int[] rows = parts.stream().mapToInt(part -> byTemplate.getOrDefault(part.row(), -1)).toArray();
    rows[0] = root;
    BitSet added = new BitSet();
    for (int index = 1; index < rows.length; index++) {
      int template = parts.get(index).row();
      int parent = rows[parts.get(index).parent()];
      boolean isNew = !old.has(EntityType.NODE, template);
      if (parent < 0 || draft.is(Flag.DELETED, parent)) {
        continue;
      }
      if (rows[index] < 0 && isNew) {
        placer.instantiate(parts, index, rows, Placer.Existing.NONE);
        added.set(index);
      } else if (rows[index] >= 0
          && draft.nodes().parent(rows[index]) != parent
          && wasInPlace(rows[index])
          && !isWithin(parent, rows[index])) {
        draft.detach(rows[index]);
        draft.setOrder(EntityType.NODE, rows[index], now.order(EntityType.NODE, template));
        draft.setChildren(parent, draft.children(parent).plus(rows[index]));
      }
    }
    added.stream()
        .forEach(index ->
            placer.passOnOrigin(parts.get(index), rows[index], rows, Placer.Existing.NONE));
    byTemplate.forEach((template, node) -> passOnLook(node, template, parts, rows));
  }

  private boolean isWithin(int node, int ancestor) {
    int above = node;
    while (above >= 0 && above != ancestor) {
      above = draft.nodes().parent(above);
    }
    return above >= 0;
  }

  /**
   * When a model gains or loses the group at its root, its mesh moves to another row, and the look
   * with it.
   */
  private void passOnLook(int node, int template, List<Placer.Part> parts, int[] rows) {
    int mesh = template < old.nodes().size() ? old.nodes().mesh(template) : -1;
    if (mesh < 0
        || now.look(node).isPlain()
        || (now.nodes().mesh(template) >= 0 && !now.isDeleted(template))) {
      return;
    }
    for (int index = 0; index < rows.length; index++) {
      int heir = parts.get(index).row();
      if (rows[index] >= 0
          && now.nodes().mesh(heir) >= 0
          && (index == 0) != (node == rows[0])
          && now.nodes().name(heir).equals(old.nodes().name(template))) {
        draft.setLook(rows[index], slots.carried(now.look(node), mesh, now.nodes().mesh(heir)));
        draft.setLook(node, old.look(template));
        return;
      }
    }
  }

  /**
   * Deletes the copies of parts that are gone, children first. One that the user has changed stays.
   */
  private void retire(Ids orphans) {
    Document settled = draft.build();
    int[] deepestFirst =
        orphans.stream()
            .boxed()
            .sorted(Comparator.comparingInt(node -> -depth(now.template(node))))
            .mapToInt(node -> node)
            .toArray();
    for (int node : deepestFirst) {
      int template = now.template(node);
      if (!wasInPlace(node)
          || components.stream()
              .anyMatch(each ->
                  each.scope().isInheritedBy(false) && !each.same(settled, node, old, template))) {
        kept.add(node);
      } else if (draft.children(node).stream().allMatch(child -> draft.is(Flag.DELETED, child))) {
        draft.set(Flag.DELETED, node, true);
        if (!Placer.isPassedOn(now, template)) {
          draft.origins().clear(node);
          draft.prefabs().clear(node);
          draft.setKey(EntityType.NODE, node, 0);
        }
      } else {
        draft.nodes().setMesh(node, -1);
      }
    }
    if (!kept.isEmpty()) {
      draft
          .report()
          .tell(
              "The model no longer has these parts. You had changed them, so they stay as they were: %s."
                  .formatted(NodeNames.listed(now, kept.toIds())));
    }
  }

  private int depth(int node) {
    int depth = 0;
    for (int above = now.nodes().parent(node);
        above >= 0 && now.isDeleted(above);
        above = now.nodes().parent(above)) {
      depth++;
    }
    return depth;
  }
}
