package dev.diorama.editor.feature.hierarchy;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.Scene;
import dev.diorama.editor.document.Copier;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.spatial.Placing;
import dev.diorama.editor.spatial.World;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Matrix4x3d;

/** Gives nodes other parents, all in one go, and keeps their places in the world. */
final class Reparenting {
  /** Before a sibling, or for -1 after them all. The parent is -1 for the scene itself. */
  private record Slot(int parent, int before) {}

  private final Draft draft;
  private final Document document;
  private final Nodes nodes;
  private final Placing placing;
  private final BitSet animated;
  private final BitSet moved = new BitSet();
  private final Map<Slot, IntList> arrivals = new LinkedHashMap<>();

  Reparenting(Draft draft) {
    this.draft = draft;
    this.document = draft.before();
    this.nodes = document.nodes();
    this.placing = new Placing(draft);
    this.animated = document.model().namedBy(Kind.ANIMATION);
  }

  /** The nodes that have no ancestor among them, in the tree's order. */
  static Ids topsInOrder(Document document, Selection selection) {
    Nodes nodes = document.nodes();
    BitSet selected = selection.toBitSet();
    if (selection.size() <= 1) {
      return selection.tops(nodes);
    }
    BitSet onTheWay = nodes.withAncestors(selected);
    IntList tops = new IntList();
    nodes.descend(
        document.roots(),
        node -> {
          if (selected.get(node)) {
            tops.add(node);
          }
          return onTheWay.get(node) && !selected.get(node);
        });
    return tops.toIds();
  }

  private World world() {
    return placing.world();
  }

  /** The caller has made sure that {@code parent} is not within the node. */
  void move(int node, int parent, int before) {
    moved.set(node);
    draft.setOrder(EntityType.NODE, node, Double.NaN);
    IntList arriving = arrivals.computeIfAbsent(new Slot(parent, before), _ -> new IntList());
    int former = nodes.parent(node);
    Matrix4x3d was = world().matrix(former, new Matrix4x3d());
    Matrix4x3d now = world().matrix(parent, new Matrix4x3d());
    if (former != parent) {
      // An instance that is taken out of its recipe keeps its key, and so leaves its place empty.
      draft.set(Flag.GENERATED, node, false);
      draft.set(Flag.REPARENTED, node, true);
    }
    if (was.equals(now, 0)) {
      arriving.add(node);
    } else if (!now.invert().isFinite()) {
      throw new Refusal(
          "%s is scaled to nothing, so nothing under it could keep its place."
              .formatted(NodeNames.of(document, parent)));
    } else if (isAnimated(node)) {
      // Its animation would overwrite any new transform, so a holder stands in for the old parent.
      int holder = draft.nodes().add();
      draft.nameUniquely(holder, "holder");
      draft.attach(node, holder);
      placing.put(holder, parent, was);
      arriving.add(holder);
    } else {
      placing.put(node, parent, world().matrix(node, was));
      arriving.add(node);
    }
  }

  private boolean isAnimated(int node) {
    int original = document.origins().original(node);
    return animated.get(original < 0 ? node : original);
  }

  /** Rewrites each list that loses or gains a node, once. */
  void finish() {
    IntStream.concat(
            moved.stream().map(nodes::parent), arrivals.keySet().stream().mapToInt(Slot::parent))
        .distinct()
        .forEach(parent -> draft.setChildren(parent, rearranged(parent)));
    keepOtherScenes();
  }

  private Ids rearranged(int parent) {
    IntList children = new IntList();
    document
        .children(parent)
        .plus(-1)
        .forEach(child -> {
          IntList arriving = arrivals.get(new Slot(parent, child));
          for (int i = 0; arriving != null && i < arriving.size(); i++) {
            children.add(arriving.get(i));
          }
          if (child >= 0 && !moved.get(child)) {
            children.add(child);
          }
        });
    return children.toIds();
  }

  /**
   * A root that scenes shared cannot be a root any more, so the others get a copy of it as it was.
   */
  private void keepOtherScenes() {
    List<Scene> scenes = draft.model().scenes();
    if (scenes.size() == 1) {
      return;
    }
    Nodes after = draft.build().nodes();
    Copier copier = new Copier(draft, document);
    for (int index = 0; index < scenes.size(); index++) {
      Ids roots = scenes.get(index).roots();
      if (roots.stream().anyMatch(root -> after.parent(root) >= 0)) {
        Ids kept =
            Ids.of(roots.stream().map(root -> after.parent(root) < 0 ? root : copier.copy(root)));
        draft.order(kept);
        scenes.set(index, scenes.get(index).withRoots(kept));
      }
    }
    copier.relink();
  }
}
