package dev.diorama.editor.project;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.model.Numbering;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.document.Placer;
import dev.diorama.editor.document.SiblingOrder;
import dev.diorama.editor.feature.conflict.Conflict;
import dev.diorama.editor.feature.recipe.InstanceRows;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.feature.recipe.Regeneration;
import dev.diorama.editor.value.RowLists;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Makes trees of the nodes' records: it links them, and adds the parts and instances that have
 * none.
 */
final class NodeAssembly implements Placer.Existing {
  private final Draft draft;
  private final KeyedRows keyed;
  private final BitSet defined;
  private final Patches patches;
  private final Damage damage;
  private final IntColumn.Editor parents;
  private final IntColumn.Editor owners;
  private final IntColumn.Editor parts;
  private final IntColumn.Editor models;
  private final BitSet hasModel;
  private final Map<Integer, int[]> scenes;
  private final Map<List<Integer>, Integer> byPart = new HashMap<>();

  /** The rows that a placement or a recipe has taken as its own. */
  private final BitSet filled = new BitSet();

  /**
   * Rows that stand in for a part that is elsewhere now. They are attached to nothing, and so left
   * out.
   */
  private final BitSet vacant = new BitSet();

  /** Nodes that one branch has put under a part or an instance that the other has deleted. */
  private final BitSet underDeleted = new BitSet();

  private final int firstScene;

  /** How many rows the text has named. */
  private final int records;

  /** A root that names no scene is in {@code firstScene}. */
  NodeAssembly(StoredRecords stored, int firstScene) {
    this.firstScene = firstScene;
    draft = stored.draft;
    patches = stored.patches;
    damage = stored.damage;
    keyed = stored.rows(EntityType.NODE);
    defined = keyed.defined();
    records = keyed.size();
    parents = stored.structure.parents;
    owners = stored.structure.owners;
    parts = stored.structure.parts;
    models = stored.structure.models;
    hasModel = stored.structure.hasModel;
    scenes = stored.structure.scenes;
  }

  @Override
  public int row(int root, int part, long key) {
    int row =
        byPart.isEmpty()
            ? keyed.find(key)
            : byPart.getOrDefault(List.of(root, part), keyed.find(key));
    if (row >= 0 && defined.get(row) && owners.get(row) != root) {
      // It has left the placement, and its place stays empty.
      row = draft.nodes().add();
      vacant.set(row);
    }
    if (row >= 0) {
      filled.set(row);
    }
    return row;
  }

  @Override
  public boolean overrides(int row, Component<?> component) {
    return keyed.given(component).get(row);
  }

  @Override
  public boolean hasParent(int row) {
    return vacant.get(row)
        || (defined.get(row)
            && (parents.get(row) >= 0 || owners.get(row) < 0 || scenes.containsKey(row)));
  }

  @Override
  public boolean hasOrder(int row) {
    return defined.get(row) && !Double.isNaN(draft.before().order(EntityType.NODE, row));
  }

  void assemble() {
    parts.build().forEachRow(node -> byPart.put(List.of(owners.get(node), parts.get(node)), node));
    BitSet placed = (BitSet) defined.clone();
    owners.build().forEachRow(node -> placed.set(node, hasParent(node)));
    link(placed.stream().toArray());
    placeModels();
    spreadFlags();
    Regeneration regeneration = new Regeneration(draft);
    regeneration.inOrder().forEach(root -> fillRecipe(root, regeneration));
    spreadFlags();
    adoptOrphans();
    spreadFlags();
  }

  private void link(int[] nodes) {
    Document document = draft.settle();
    Map<Integer, IntList> lists = new HashMap<>();
    for (int at = 0; at < nodes.length; ) {
      int node = nodes[at];
      int parent = parents.get(node);
      if (parent >= 0) {
        at = addSiblings(nodes, at, lists.computeIfAbsent(parent, _ -> new IntList()));
        continue;
      }
      if (!document.isTemplate(node)) {
        for (int scene : scenes.getOrDefault(node, new int[] {firstScene})) {
          lists.computeIfAbsent(~scene, _ -> new IntList()).add(node);
        }
      }
      at++;
    }
    lists.forEach((parent, more) -> {
      Ids before =
          parent >= 0
              ? document.nodes().children(parent)
              : document.model().scenes().get(~parent).roots();
      Ids all = inOrder(before.plus(more.toArray()), document);
      if (parent >= 0) {
        draft.nodes().setChildren(parent, all);
      } else {
        draft.model().scenes().set(~parent, document.model().scenes().get(~parent).withRoots(all));
      }
    });
  }

  /**
   * Adds the node at {@code start} and those after it that have its parent, and returns where they
   * end.
   */
  private int addSiblings(int[] nodes, int start, IntList siblings) {
    int parent = parents.get(nodes[start]);
    int at = start;
    while (at < nodes.length && parents.get(nodes[at]) == parent) {
      siblings.add(nodes[at++]);
    }
    return at;
  }

  /**
   * Sorts siblings, and numbers those that have no order. Rows come in the order of their keys,
   * which settles a tie.
   */
  private Ids inOrder(Ids nodes, Document document) {
    double last = Double.NEGATIVE_INFINITY;
    for (int at = 0; at < nodes.size(); at++) {
      double order = document.order(EntityType.NODE, nodes.get(at));
      if (!(last <= order)) {
        Ids sorted = SiblingOrder.sorted(nodes, node -> document.order(EntityType.NODE, node));
        draft.order(sorted);
        return sorted;
      }
      last = order;
    }
    return nodes;
  }

  /** A prefab can be placed only when the placements inside it have their parts. */
  private void placeModels() {
    BitSet pending = new BitSet();
    hasModel.stream().filter(node -> owners.get(node) < 0).forEach(pending::set);
    while (!pending.isEmpty()) {
      spreadFlags();
      Document document = draft.settle();
      BitSet unfinished = new BitSet();
      pending.stream()
          .filter(node -> document.isTemplate(node) || !defined.get(top(document, node)))
          .forEach(node -> unfinished.set(top(document, node)));
      int[] ready =
          pending.stream()
              .filter(node -> models.get(node) < 0 || !unfinished.get(models.get(node)))
              .toArray();
      if (ready.length == 0) {
        // Two branches have each put one prefab into the other.
        ready =
            pending.stream().filter(node -> unfinished.get(top(document, node))).limit(1).toArray();
        models.set(ready[0], -1);
      }
      IntList bare = new IntList();
      for (int node : ready) {
        pending.clear(node);
        if (document.library().isModel(models.get(node))) {
          patches.apply(draft.placer().fill(node, models.get(node), this), models.get(node), null);
        } else {
          bare.add(node);
        }
      }
      if (!bare.isEmpty()) {
        damage.warn(
            "These are placements of a model that the library no longer has, and stay as empty nodes: %s."
                .formatted(NodeNames.listed(document, bare.toIds())));
      }
    }
  }

  /** Through a part that is yet to be placed, the way up ends early. */
  private int top(Document document, int node) {
    int top = node;
    for (int steps = 0;
        steps < document.nodes().size()
            && (document.nodes().parent(top) >= 0 || owners.get(top) >= 0);
        steps++) {
      top = document.nodes().parent(top) >= 0 ? document.nodes().parent(top) : owners.get(top);
    }
    return top;
  }

  /** What lies under a template or a deleted node is one too. */
  private void spreadFlags() {
    Document document = draft.settle();
    for (Flag flag : List.of(Flag.TEMPLATE, Flag.DELETED)) {
      BitSet reached = new BitSet();
      document
          .flags()
          .forEachRow(top -> {
            if (document.is(flag, top) && !reached.get(top)) {
              document
                  .nodes()
                  .descendUnseen(
                      Ids.of(top),
                      reached,
                      node -> {
                        if (flag == Flag.DELETED && hasParent(node) && !document.isDeleted(node)) {
                          underDeleted.set(node);
                          return false;
                        }
                        draft.set(flag, node, true);
                        return true;
                      });
            }
          });
    }
  }

  private void fillRecipe(int root, Regeneration regeneration) {
    draft.settle();
    if (!Recipes.RESULTS.has(draft.before(), root)) {
      Recipes.RESULTS.set(draft, root, List.of());
      damage.unlessRefused(
          draft.before(),
          root,
          () -> Recipes.RESULTS.set(draft, root, regeneration.results(root, List.of())));
    }
    Document document = draft.settle();
    InstanceRows rows = new InstanceRows(draft, root);
    Recipes.results(document, root)
        .forEach(region ->
            region.forEach(instance -> {
              long key = Keys.derive(document.key(root), instance.id());
              int node = keyed.find(key);
              if (node < 0) {
                node = draft.nodes().add();
                draft.setKey(EntityType.NODE, node, key);
              }
              // One with a record of its own has left the recipe.
              if (!hasParent(node) && parts.get(node) < 0) {
                filled.set(node);
                int model = hasModel.get(node) ? models.get(node) : instance.variant().model();
                patches.apply(
                    rows.fill(node, instance, model, this),
                    document.library().isModel(model) ? model : -1,
                    instance);
                draft.setOrder(
                    EntityType.NODE,
                    node,
                    hasOrder(node) ? document.order(EntityType.NODE, node) : 0);
                draft.attach(node, root);
              }
            }));
  }

  /**
   * After a merge or an edit by hand, a node's parent, part or instance may be gone, or its parents
   * form a loop.
   */
  private void adoptOrphans() {
    Document document = draft.settle();
    IntList orphans = new IntList();
    SortedSet<Integer> places = new TreeSet<>();
    BitSet doubtful = new BitSet();
    doubtful.set(0, records);
    doubtful.andNot(defined);
    owners.build().forEachRow(doubtful::set);
    doubtful.andNot(filled);
    for (int node : doubtful.stream().filter(row -> !hasParent(row)).toArray()) {
      if (!defined.get(node)) {
        document.nodes().children(node).stream()
            .filter(child -> !document.isDeleted(child))
            .forEach(child -> {
              orphans.add(child);
              places.add(keyed.firstLine(node));
            });
        draft.nodes().setChildren(node, Ids.EMPTY);
        draft.set(Flag.DELETED, node, true);
      } else if (document.isDeleted(node)) {
        draft.set(Flag.GENERATED, node, parts.get(node) < 0);
        draft.setOrder(EntityType.NODE, node, 0);
        draft.attach(node, owners.get(node));
      } else {
        orphans.add(node);
      }
    }
    underDeleted.stream()
        .filter(node -> draft.nodes().parent(node) >= 0)
        .forEach(node -> {
          draft.detach(node);
          orphans.add(node);
        });
    Document linked = draft.settle();
    BitSet reached = linked.nodes().outsideLoops();
    for (int node = reached.nextClearBit(0);
        node < linked.nodes().size();
        node = reached.nextClearBit(node + 1)) {
      draft.detach(node);
      orphans.add(node);
      linked.nodes().descendUnseen(Ids.of(node), reached, _ -> true);
    }
    orphans
        .toIds()
        .forEach(node -> {
          int owner = owners.get(node);
          parents.set(
              node,
              owner >= 0
                      && linked.nodes().parent(node) < 0
                      && parents.get(node) < 0
                      && linked.isLive(owner)
                  ? owner
                  : -1);
        });
    link(orphans.toArray());
    orphans
        .toIds()
        .forEach(node -> {
          int row = draft.add(EntityType.CONFLICT);
          String key = Keys.text(linked.key(node));
          draft.setKey(EntityType.CONFLICT, row, Conflict.key(key, List.of(ProjectText.OF)));
          Conflict.COMPONENT.set(
              draft,
              row,
              new Conflict(
                  EntityType.NODE.name(),
                  key,
                  List.of(),
                  Conflict.Version.KEPT,
                  Conflict.Version.ABSENT,
                  new RowLists(Map.of()),
                  List.of()));
        });
    if (!orphans.isEmpty()) {
      damage.warn(
          "What these nodes belonged to is gone%s, so they stay on their own: %s."
              .formatted(
                  places.isEmpty() ? "" : " (line %d)".formatted(places.first()),
                  NodeNames.listed(linked, orphans.toIds())));
    }
  }

  /**
   * The scenes' trees, then the library's, then what is in neither, with the deleted nodes that
   * were only referred to.
   */
  Numbering treeOrder(Document document, Numbering sceneOrder) {
    IntList order = new IntList();
    BitSet seen = new BitSet();
    Consumer<Ids> visit =
        roots ->
            document
                .nodes()
                .descendUnseen(
                    roots,
                    seen,
                    node -> {
                      order.add(node);
                      return true;
                    });
    IntStream.range(0, sceneOrder.size())
        .forEach(
            scene -> visit.accept(document.model().scenes().get(sceneOrder.oldId(scene)).roots()));
    document.library().models().forEach(model -> visit.accept(Ids.of(model.root())));
    for (int node = seen.nextClearBit(0); node < records; node = seen.nextClearBit(node + 1)) {
      if (document.nodes().parent(node) < 0) {
        visit.accept(Ids.of(node));
      }
    }
    return new Numbering(document.nodes().size(), seen, order.toIds());
  }
}
