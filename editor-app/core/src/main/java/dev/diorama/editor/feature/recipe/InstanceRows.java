package dev.diorama.editor.feature.recipe;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.column.LongIntMap;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.GltfComponents;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.document.Placer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Keeps a recipe's children like its results, around what the user has changed in them. */
public final class InstanceRows {
  /** What an {@link Instance} decides for its root. */
  private static final List<Component<?>> OF_INSTANCE =
      List.of(
          GltfComponents.NAME,
          GltfComponents.POSITION,
          GltfComponents.ROTATION,
          GltfComponents.SCALE);

  /** What a {@link Variant} can change in its model's rows. */
  private static final List<Component<?>> OF_VARIANT =
      List.of(GltfComponents.MESH, Look.COMPONENT, GltfComponents.MEMBERS);

  private static final List<Component<?>> GENERATED =
      Stream.concat(OF_INSTANCE.stream(), OF_VARIANT.stream()).toList();

  private final Draft draft;
  private final Document document;
  private final int root;
  private final List<Component<?>> values;

  /** By model, rows of one node that are free again, so that another seed adds no rows. */
  private final Map<Integer, IntList> free = new HashMap<>();

  public InstanceRows(Draft draft, int root) {
    this.draft = draft;
    this.document = draft.before();
    this.root = root;
    values = document.components(EntityType.NODE).stream().filter(Baseline::isValue).toList();
  }

  private long keyOf(Instance instance) {
    return Keys.derive(document.key(root), instance.id());
  }

  /** Takes the rows from the instances of some regions to those of their successors. */
  void replace(List<Instance> olds, List<Instance> news) {
    if (draft.isNew(root) && !Recipes.RESULTS.has(document, root)) {
      // No row can have one of their keys yet.
      news.forEach(this::add);
      return;
    }
    LongIntMap indices = new LongIntMap(news.size());
    for (int i = 0; i < news.size(); i++) {
      indices.put(news.get(i).id(), i);
    }
    BitSet settled = new BitSet();
    IntList kept = new IntList();
    for (Instance old : olds) {
      int index = indices.get(old.id());
      int node = draft.find(EntityType.NODE, keyOf(old));
      boolean follows = node >= 0 && !document.isDeleted(node) && document.is(Flag.GENERATED, node);
      Instance fresh = index < 0 ? null : news.get(index);
      boolean losesModel =
          follows && (fresh == null || fresh.variant().model() != old.variant().model());
      if (losesModel && isUnchanged(node, old, true)) {
        retire(node, old);
        continue;
      }
      if (fresh != null) {
        settled.set(index);
      }
      if (follows && fresh == null) {
        draft.set(Flag.GENERATED, node, false);
        kept.add(node);
      } else if (losesModel
          && fresh != null
          && document.library().isModel(fresh.variant().model())
          && isUnchanged(node, old, false)) {
        changeModel(node, old, fresh);
      } else if (follows && fresh != null && !fresh.equals(old)) {
        follow(node, old, fresh);
      }
    }
    for (int index = settled.nextClearBit(0);
        index < news.size();
        index = settled.nextClearBit(index + 1)) {
      // A row that has the key was erased or kept by the user, and leaves the place empty.
      int node = draft.find(EntityType.NODE, keyOf(news.get(index)));
      if (node < 0 || !draft.hasKey(node)) {
        add(news.get(index));
      }
    }
    if (!kept.isEmpty()) {
      draft
          .report()
          .tell(
              "%s no longer makes these. You had changed them, so they stay as plain nodes: %s."
                  .formatted(
                      NodeNames.of(document, root), NodeNames.listed(document, kept.toIds())));
    }
  }

  /** Without {@code withRoot}, only its model and its parts count. */
  private boolean isUnchanged(int node, Instance instance, boolean withRoot) {
    boolean[] same = {document.template(node) == instance.variant().model()};
    document
        .nodes()
        .descend(
            Ids.of(node),
            row -> {
              Baseline baseline = Baseline.of(document, row, instance);
              boolean isOwn =
                  row == node || (document.placement(row) == node && document.isInPlace(row));
              same[0] &=
                  isOwn
                      ? document.isDeleted(row) == document.isDeleted(baseline.template())
                      : document.isDeleted(row)
                          || (!withRoot && document.nodes().parent(row) == node);
              for (int i = 0;
                  same[0] && isOwn && (withRoot || row != node) && i < values.size();
                  i++) {
                same[0] = !baseline.isOverridden(values.get(i), row);
              }
              return same[0] && isOwn;
            });
    return same[0];
  }

  /** The root keeps the user's changes, and what the user has put under it. */
  private void changeModel(int node, Instance old, Instance fresh) {
    int model = fresh.variant().model();
    document.nodes().children(node).stream()
        .filter(child -> document.placement(child) == node && document.isInPlace(child))
        .forEach(this::deleteUnkeyed);
    draft.origins().clear(node);
    draft.prefabs().clear(node);
    fill(
        node,
        fresh,
        model,
        new Placer.Existing() {
          @Override
          public boolean overrides(int row, Component<?> component) {
            return row == node;
          }
        });
    List<Component<?>> all = Stream.concat(values.stream(), GENERATED.stream()).distinct().toList();
    all.forEach(each ->
        follow(
            each,
            node,
            Baseline.of(document, node, old),
            new Baseline(document, model, true, fresh)));
  }

  /** Its derived keys are then free for other rows. */
  private void deleteUnkeyed(int top) {
    document
        .nodes()
        .descend(
            Ids.of(top),
            row -> {
              draft.set(Flag.DELETED, row, true);
              draft.setKey(EntityType.NODE, row, 0);
              draft.origins().clear(row);
              draft.prefabs().clear(row);
              return true;
            });
  }

  private void retire(int node, Instance instance) {
    deleteUnkeyed(node);
    draft.set(Flag.GENERATED, node, false);
    if (document.nodes().children(node).isEmpty()) {
      OF_VARIANT.forEach(each -> each.set(draft, node, null));
      free.computeIfAbsent(instance.variant().model(), _ -> new IntList()).add(node);
    }
  }

  private void follow(int node, Instance old, Instance fresh) {
    document
        .nodes()
        .descend(
            Ids.of(node),
            row -> {
              boolean isOwn = row == node || document.placement(row) == node;
              if (isOwn) {
                // One that keeps its model keeps the name that goes with it.
                GENERATED.stream()
                    .filter(each ->
                        !each.equals(GltfComponents.NAME)
                            || document.placedModel(node) == fresh.variant().model())
                    .forEach(each ->
                        follow(
                            each,
                            row,
                            Baseline.of(document, row, old),
                            Baseline.of(document, row, fresh)));
              }
              return isOwn && !old.variant().equals(fresh.variant());
            });
  }

  private <T> void follow(Component<T> component, int row, Baseline old, Baseline fresh) {
    T was = old.value(component);
    T now = fresh.value(component);
    if (!Objects.equals(was, now)) {
      component.set(draft, row, component.following(was, now).apply(component.get(document, row)));
    }
  }

  private void add(Instance instance) {
    IntList rows = free.isEmpty() ? null : free.get(instance.variant().model());
    boolean isReused = rows != null && !rows.isEmpty();
    int node = rows != null && isReused ? rows.removeLast() : draft.nodes().add();
    draft.set(Flag.DELETED, node, false);
    draft.setKey(EntityType.NODE, node, keyOf(instance));
    fill(node, instance, instance.variant().model(), Placer.Existing.NONE);
    if (!isReused) {
      draft.setOrder(EntityType.NODE, node, 0);
      draft.attach(node, root);
    }
  }

  /**
   * Makes a row, which has its key, an instance of this recipe, and a placement of {@code model}.
   * It returns the placement's rows.
   */
  public int[] fill(int node, Instance instance, int model, Placer.Existing existing) {
    boolean isModel = document.library().isModel(model);
    int[] rows = isModel ? draft.placer().fill(node, model, existing) : new int[] {node};
    for (int index = 0; index < rows.length; index++) {
      int template = isModel ? draft.placer().row(model, index) : -1;
      Baseline baseline = new Baseline(document, template, index == 0, instance);
      if (index == 0) {
        give(OF_INSTANCE, baseline, node, existing);
      }
      if (instance.variant().part(template) != null
          || (index == 0 && instance.variant().hasMembers())) {
        give(OF_VARIANT, baseline, rows[index], existing);
      }
    }
    draft.set(Flag.GENERATED, node, true);
    return rows;
  }

  private void give(
      List<Component<?>> components, Baseline baseline, int row, Placer.Existing existing) {
    for (int i = 0; i < components.size(); i++) {
      if (!existing.overrides(row, components.get(i))) {
        baseline.giveTo(draft, row, components.get(i));
      }
    }
  }
}
