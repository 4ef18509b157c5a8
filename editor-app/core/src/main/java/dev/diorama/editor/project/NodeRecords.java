package dev.diorama.editor.project;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.column.IntList;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.GltfComponents;
import dev.diorama.editor.document.KeyIndex;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.Placer;
import dev.diorama.editor.document.Retention;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.feature.FeatureRegistry;
import dev.diorama.editor.feature.recipe.Baseline;
import dev.diorama.editor.feature.recipe.Instance;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.feature.recipe.Region;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which nodes need a record, and against what it says their differences. A placement is its model
 * and its differences, and a recipe its results and the changes made by hand, so a part or an
 * instance that the user has not touched needs none.
 */
final class NodeRecords {
  /** A part or an instance that no row stands for, and that must not come back. */
  record Absent(long key, int root, int part) {}

  /** A node's transform, and the flags that say how it came about. */
  private static final List<Component<?>> PLACE =
      Stream.<Component<?>>concat(
              GltfComponents.TRANSFORM.stream(), Stream.of(Flag.RESHAPED, Flag.REPARENTED))
          .toList();

  private final Retention retention;
  private final Document document;
  private final List<Component<?>> values;
  private final List<Component<?>> withoutFlags;
  private final Placer placer;
  private final BitSet written;
  private final BitSet parts = new BitSet();
  private final Map<Integer, Instance> instances = new HashMap<>();
  private final Map<Integer, List<Instance>> changed = new HashMap<>();
  private final BitSet generated = new BitSet();

  /** The roots of the placements that have an {@link Absent} part. */
  private final BitSet incomplete = new BitSet();

  private final List<Absent> absent = new ArrayList<>();

  /** By each placement's root, its parts that are out of their place. */
  private final Map<Integer, IntList> strays = new HashMap<>();

  /** By their root and their template, the parts whose keys do not derive from those. */
  private final Map<List<Integer>, Integer> rekeyed = new HashMap<>();

  private final KeyIndex index = new KeyIndex();

  NodeRecords(Retention retention) {
    this.retention = retention;
    document = retention.document();
    Set<Component<?>> present = Set.copyOf(document.components(EntityType.NODE));
    values =
        FeatureRegistry.components(EntityType.NODE).stream()
            .filter(each ->
                present.contains(each) && Baseline.isValue(each) && !each.equals(Recipes.RESULTS))
            .toList();
    withoutFlags = values.stream().filter(each -> !(each instanceof Flag)).toList();
    placer = new Draft(document, Selection.EMPTY).placer();
    written = (BitSet) retention.nodes().clone();
    findParts();
    parts.stream()
        .filter(part -> !document.isInPlace(part))
        .forEach(
            part -> strays.computeIfAbsent(document.placement(part), _ -> new IntList()).add(part));
    Recipes.RESULTS
        .column(document)
        .forEachRow(root -> {
          if (!document.isDeleted(root)) {
            findInstances(root);
          }
        });
    parts.stream()
        .filter(part -> !generated.get(document.placement(part)))
        .forEach(part -> note(part, null));
  }

  BitSet written() {
    return written;
  }

  List<Absent> absent() {
    return absent;
  }

  /**
   * By each recipe's group, in the order of their keys: its regions, and one more of the instances
   * that have been changed.
   */
  Map<Integer, List<Region>> results() {
    Map<Integer, List<Region>> all =
        new TreeMap<>((a, b) -> Long.compareUnsigned(document.key(a), document.key(b)));
    changed.forEach((root, instances) ->
        all.put(
            root,
            Stream.concat(
                    Recipes.results(document, root).stream(),
                    Stream.of(instances)
                        .filter(some -> !some.isEmpty())
                        .map(some -> Region.of(ResultLines.CHANGED, 0, some)))
                .toList()));
    return all;
  }

  /** The components that a node's record may hold. Most of a million have no flag to speak of. */
  List<Component<?>> values(Baseline baseline, int node) {
    return Flag.GENERATED.isAllIn(document.flags().get(node))
            && Flag.TEMPLATE.isAllIn(document.flags().get(baseline.template()))
        ? withoutFlags
        : values;
  }

  boolean isPart(int node) {
    return parts.get(node);
  }

  /**
   * Its recipe's results may no longer have it, if it was erased. A deleted recipe has no
   * instances.
   */
  boolean isInstance(int node) {
    return document.is(Flag.GENERATED, node)
        && (generated.get(node)
            || (document.isDeleted(node) && !document.isDeleted(document.nodes().parent(node))));
  }

  Baseline baseline(int node) {
    boolean inherits = isPart(node) || document.placedModel(node) >= 0;
    return new Baseline(
        document,
        inherits ? document.template(node) : -1,
        !isPart(node),
        instances.isEmpty() ? null : instances.get(node));
  }

  private void findParts() {
    Map<Integer, Set<Integer>> templates = new HashMap<>();
    IntColumn.Editor counts = IntColumn.ZEROS.edit();
    Function<Integer, Set<Integer>> rowsOf =
        model ->
            IntStream.range(1, placer.size(model))
                .mapToObj(i -> placer.row(model, i))
                .collect(Collectors.toSet());
    BitSet copies = new BitSet();
    document.originals().forEachRow(copies::set);
    document.prefabs().originals().forEachRow(copies::set);
    copies.and(written);
    copies.stream()
        .filter(node -> document.template(node) >= 0 && document.placement(node) != node)
        .forEach(node -> {
          int root = document.placement(node);
          int template = document.template(node);
          int model = document.placedModel(root);
          if (model >= 0
              && written.get(root)
              && templates.computeIfAbsent(model, rowsOf).contains(template)
              && (hasDerivedKey(node)
                  || (find(derivedKey(root, template)) < 0
                      && rekeyed.putIfAbsent(List.of(root, template), node) == null))) {
            parts.set(node);
            counts.set(root, counts.get(root) + 1);
          }
        });
    copies.stream()
        .filter(root ->
            document.placedModel(root) >= 0
                && counts.get(root) < placer.size(document.template(root)) - 1)
        .forEach(root -> {
          for (int i = 1; i < placer.size(document.template(root)); i++) {
            int template = placer.row(document.template(root), i);
            int above = document.nodes().parent(template);
            int parent = above == document.template(root) ? root : findPart(root, above);
            if (parent >= 0
                && !document.isDeleted(parent)
                && document.placement(parent) == root
                && !document.isDeleted(template)
                && findPart(root, template) < 0) {
              absent.add(new Absent(derivedKey(root, template), root, template));
              incomplete.set(root);
            }
          }
        });
  }

  private void findInstances(int root) {
    List<Instance> overridden = new ArrayList<>();
    changed.put(root, overridden);
    Recipes.results(document, root)
        .forEach(region ->
            region.forEach(instance -> {
              long key = Keys.derive(document.key(root), instance.id());
              int node = find(key);
              if (node < 0) {
                absent.add(new Absent(key, root, -1));
              } else if (document.is(Flag.GENERATED, node)
                  && document.nodes().parent(node) == root) {
                generated.set(node);
                int noted = instances.size();
                document
                    .nodes()
                    .descend(
                        strays.containsKey(node)
                            ? Ids.of(node).plus(Objects.requireNonNull(strays.get(node)).toArray())
                            : Ids.of(node),
                        row -> {
                          if (row == node || (parts.get(row) && document.placement(row) == node)) {
                            note(row, instance);
                          }
                          return true;
                        });
                if ((instances.size() > noted || incomplete.get(node))
                    && !document.isDeleted(node)) {
                  overridden.add(instance);
                }
              }
            }));
  }

  private void note(int node, @Nullable Instance instance) {
    Baseline baseline =
        new Baseline(
            document,
            isPart(node) || document.placedModel(node) >= 0 ? document.template(node) : -1,
            !isPart(node),
            instance);
    boolean differs =
        hasOwnPlace(node)
            || hasOwnOrder(node)
            || hasOwnModel(node, instance)
            || isDeletedByHand(node)
            || hasOwnOrigin(node)
            || (isPart(node) && !hasDerivedKey(node));
    List<Component<?>> possible = values(baseline, node);
    for (int i = 0; !differs && i < possible.size(); i++) {
      differs = says(possible.get(i), baseline, node);
    }
    written.set(node, differs);
    if (differs && instance != null) {
      instances.put(node, instance);
    }
  }

  /**
   * Of a deleted node only the place stays, which a skin may need. A deleted template row is kept
   * whole, for a reload to bring back.
   */
  boolean says(Component<?> component, Baseline baseline, int node) {
    return (!document.isDeleted(node) || document.isTemplate(node) || PLACE.contains(component))
        && baseline.isOverridden(component, node);
  }

  boolean hasOwnPlace(int node) {
    return isPart(node) ? !document.isInPlace(node) : !isInstance(node);
  }

  boolean hasOwnOrder(int node) {
    double order = document.order(EntityType.NODE, node);
    return !Double.isNaN(order)
        && !(isInstance(node) && document.isDeleted(node))
        && (hasOwnPlace(node)
            || order
                != (isPart(node) ? document.order(EntityType.NODE, document.template(node)) : 0));
  }

  boolean hasOwnModel(int node, @Nullable Instance instance) {
    return !isPart(node)
        && !isErased(node)
        && document.placedModel(node) != (instance == null ? -1 : instance.variant().model());
  }

  /** Whether it is an instance of which nothing is left, so that only its deletion is stored. */
  private boolean isErased(int node) {
    return isInstance(node) && document.isDeleted(node) && !strays.containsKey(node);
  }

  /**
   * A part or an instance that is in its place is deleted with its parent, or as its template is.
   */
  boolean isDeletedByHand(int node) {
    return hasOwnPlace(node)
        ? document.isDeleted(node) || (isPart(node) && document.isDeleted(document.template(node)))
        : !document.isDeleted(document.nodes().parent(node))
            && document.isDeleted(node)
                != (isPart(node) && document.isDeleted(document.template(node)));
  }

  /** Whether its origin in a model is other than placing would give it. */
  boolean hasOwnOrigin(int node) {
    int original = document.originals().get(node);
    if (!isPart(node) && document.placedModel(node) < 0) {
      return original >= 0 && !isErased(node);
    }
    int template = document.prefabs().original(node);
    if (template < 0 || (original < 0 && document.originals().get(template) == node)) {
      return false;
    }
    int placement = document.placements().get(node);
    return original != document.originals().get(template)
        || (original >= 0
            && (document.prefabs().placement(placement) != document.prefabs().placement(node)
                || document.prefabs().original(placement) != document.placements().get(template)));
  }

  private boolean hasDerivedKey(int part) {
    return document.key(part) == derivedKey(document.placement(part), document.template(part));
  }

  private long derivedKey(int root, int template) {
    return Keys.derive(document.key(root), document.key(template));
  }

  /** The row that stands for a template's in a placement; else -1. */
  private int findPart(int root, int template) {
    int node = find(derivedKey(root, template));
    return node >= 0 ? node : rekeyed.getOrDefault(List.of(root, template), -1);
  }

  private int find(long key) {
    int node = index.find(document, EntityType.NODE, key);
    return node >= 0 && retention.nodes().get(node) ? node : -1;
  }
}
