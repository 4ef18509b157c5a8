package dev.diorama.editor.feature.recipe;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.GltfComponents;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.document.UnusedEntries;
import dev.diorama.editor.spatial.World;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * Makes again the regions whose inputs have changed, each recipe after those that it depends on.
 */
public final class Regeneration {
  static final Component.Reaction REACTION =
      new Component.Reaction() {
        @Override
        public void apply(Document before, Draft draft) {
          new Regeneration(draft).adjust(before).run(before);
        }

        @Override
        public boolean isDerivation() {
          return true;
        }
      };

  /** The id of a region that stands for all of a recipe's, until any of their inputs change. */
  public static final long WHOLE = -1;

  /** So that a brush's preview has no cracks. */
  private static final int PIECES_THAT_NEVER_LAG = 16;

  /** In a drag's preview, a recipe with more instances does not follow its inputs at all. */
  private static final int MAX_IN_PREVIEW = 50_000;

  private final Draft draft;

  private final RecipeGraph graph;

  /**
   * Whether {@link GeneratedMeshes} have been replaced, which would else pile up with each stroke.
   */
  private boolean leftMeshes;

  public Regeneration(Draft draft) {
    this.draft = draft;
    graph = new RecipeGraph(draft.settle());
  }

  /** The recipes' groups, each after those that it depends on, unless they form a cycle. */
  public List<Integer> inOrder() {
    return graph.inOrder();
  }

  /**
   * Lets each recipe {@linkplain Recipe#adjust adjust} the draft, and returns the regeneration of
   * what is there then.
   */
  private Regeneration adjust(Document before) {
    Document document = draft.before();
    List<Integer> roots =
        graph.roots().stream()
            .filter(root -> Objects.requireNonNull(Recipes.of(document, root)).isOnePiece())
            .toList();
    if (roots.isEmpty()) {
      return this;
    }
    Changes changes = new Changes(before, document);
    roots.stream()
        .filter(changes::reach)
        .forEach(
            root -> Objects.requireNonNull(Recipes.of(document, root)).adjust(before, draft, root));
    return draft.settle().equals(document) ? this : new Regeneration(draft);
  }

  private void run(Document before) {
    List<Integer> order = inOrder();
    if (order.isEmpty()) {
      return;
    }
    // A merge can leave a cycle, which must not keep the user from editing.
    if (graph.findCycle() >= 0 && new RecipeGraph(before).findCycle() < 0) {
      throw new Refusal(
          "%s would depend on itself, through its own results."
              .formatted(NodeNames.of(draft.before(), graph.findCycle())));
    }
    Changes changes = null;
    for (int root : order) {
      if (changes == null) {
        changes = new Changes(before, draft.settle());
      }
      if (changes.reach(root) && !waitsForCommit(before, root) && update(root)) {
        changes = null;
      }
    }
    if (leftMeshes) {
      UnusedEntries.apply(draft.settle(), draft);
    }
  }

  private boolean waitsForCommit(Document before, int root) {
    return root < before.nodes().size()
        && before.nodes().children(root).size() > MAX_IN_PREVIEW
        && Objects.equals(Recipes.of(before, root), Recipes.of(draft.before(), root))
        && draft.report().skipsInPreview();
  }

  /** What differs between two documents. */
  private final class Changes {
    private final Document before;
    private final Document now;
    private final BitSet changed;
    private final BitSet above;

    Changes(Document before, Document now) {
      this.before = before;
      this.now = now;
      changed = now.changedSince(before, EntityType.NODE);
      changed.set(before.nodes().size(), now.nodes().size());
      above = now.nodes().withAncestors(changed);
    }

    boolean reach(int root) {
      boolean ownChange =
          root >= before.nodes().size()
              || before.isDeleted(root)
              || !Objects.equals(Recipes.of(before, root), Recipes.of(now, root))
              || before.scene() != now.scene();
      return ownChange
          || hasMoved(root)
          || watchedHasChanged(before, root)
          || watchedHasChanged(now, root)
          || graph.inputs(root).entrySet().stream()
              .anyMatch(named ->
                  IntStream.of(named.getValue()).anyMatch(row -> hasChanged(named.getKey(), row)));
    }

    private boolean watchedHasChanged(Document document, int root) {
      return Objects.requireNonNull(Recipes.of(document, root))
          .watched(document, root)
          .anyMatch(node -> changed.get(node) || hasMoved(node));
    }

    private boolean hasChanged(Kind kind, int row) {
      return kind == Kind.NODE
          ? above.get(row) || hasMoved(row)
          : !Objects.equals(
              before.model().table(kind).entries().get(row),
              now.model().table(kind).entries().get(row));
    }

    private boolean hasMoved(int node) {
      for (int row = node; row >= 0; row = now.nodes().parent(row)) {
        int moved = row;
        if (changed.get(row)
            && (row >= before.nodes().size()
                || before.nodes().parent(row) != now.nodes().parent(row)
                || GltfComponents.TRANSFORM.stream()
                    .anyMatch(each -> !each.same(before, moved, now, moved)))) {
          return true;
        }
      }
      return false;
    }
  }

  /** Brings one recipe's results and children up to date, and says whether they differ. */
  public boolean update(int root) {
    Document document = draft.settle();
    List<Region> before = Recipes.results(document, root);
    List<Region> after = results(root, before);
    if (after.equals(before) && Recipes.RESULTS.has(document, root)) {
      return false;
    }
    new InstanceRows(draft, root).replace(instances(before, after), instances(after, before));
    Recipes.RESULTS.set(draft, root, after);
    if (!before.isEmpty() && !draft.report().skipsInPreview()) {
      InstanceOrder.restore(draft, root, before, after);
      leftMeshes |= Objects.requireNonNull(Recipes.of(document, root)).isOnePiece();
    }
    return true;
  }

  /** The regions that a recipe should have now. A drag's preview may leave some as they were. */
  public List<Region> results(int root, List<Region> before) {
    Optional<List<Recipe.Plan>> plans =
        World.of(draft).isPresent(root)
            ? Objects.requireNonNull(Recipes.of(draft.before(), root)).plan(draft, root)
            : Optional.empty();
    if (plans.isEmpty()
        || (before.size() == 1
            && before.getFirst().id() == WHOLE
            && before.getFirst().inputs() == hash(plans.get()))) {
      return before;
    }
    Map<Long, Region> known = new ConcurrentHashMap<>();
    before.forEach(region -> known.put(region.id(), region));
    Recipe recipe = Objects.requireNonNull(Recipes.of(draft.before(), root));
    GivenNames names = new GivenNames(recipe.isOnePiece() ? List.of() : before);
    AtomicInteger guaranteed = new AtomicInteger(recipe.isOnePiece() ? PIECES_THAT_NEVER_LAG : 1);
    AtomicBoolean lagging = new AtomicBoolean();
    Function<Recipe.Plan, @Nullable Region> current =
        plan -> {
          Region old = known.remove(plan.id());
          if (old != null && old.inputs() == plan.inputs()) {
            return old;
          }
          if (guaranteed.getAndDecrement() <= 0
              && !before.isEmpty()
              && draft.report().isOutOfTime()) {
            lagging.set(true);
            return old;
          }
          return Region.of(plan.id(), plan.inputs(), names.keptOn(plan.maker().apply(old)));
        };
    List<Region> after =
        StreamSupport.stream(plans.get().spliterator(), recipe.hasThreadSafePlans())
            .map(current)
            .filter(Objects::nonNull)
            .toList();
    // Regions of another size would overlap those that are left.
    return lagging.get() && !known.isEmpty() ? before : after;
  }

  /** The inputs of a {@link #WHOLE} region. */
  public static long hash(List<Recipe.Plan> plans) {
    return plans.stream().mapToLong(Recipe.Plan::inputs).sum();
  }

  /** The instances of those regions that the others do not have. */
  private static List<Instance> instances(List<Region> regions, List<Region> others) {
    Set<Region> same = Collections.newSetFromMap(new IdentityHashMap<>());
    same.addAll(others);
    List<Instance> all = new ArrayList<>();
    regions.stream()
        .filter(region -> !same.contains(region))
        .forEach(region -> region.forEach(all::add));
    return all;
  }

  /** The instances of a project from format 1 or 2 have names of their own, which they keep. */
  private static final class GivenNames {
    private final Map<Long, Instance> named = new HashMap<>();

    GivenNames(List<Region> regions) {
      regions.stream()
          .filter(Region::hasNames)
          .forEach(region -> region.forEach(each -> named.put(each.id(), each)));
    }

    List<Instance> keptOn(List<Instance> instances) {
      return named.isEmpty() ? instances : instances.stream().map(this::keptOn).toList();
    }

    private Instance keptOn(Instance fresh) {
      Instance old = named.get(fresh.id());
      return old != null
              && fresh.name().isEmpty()
              && old.variant().model() == fresh.variant().model()
          ? new Instance(
              fresh.id(),
              fresh.variant(),
              old.name(),
              fresh.position(),
              fresh.rotation(),
              fresh.scale())
          : fresh;
    }
  }
}
