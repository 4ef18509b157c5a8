package dev.diorama.editor.document;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntMemo;
import dev.diorama.assets.model.Kind;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Completes the skinned placements that an edit has added. A part that had been moved out of a
 * placement is not copied with it, and a skin would then follow the library's joint. So the copy
 * gets the part as a deleted row, as it does when a project is opened.
 */
final class MissingJoints implements Placer.Existing {
  private final Document document;

  /** By a placement's root and a template row. */
  private final Map<List<Integer>, Integer> parts = new HashMap<>();

  private MissingJoints(Document document) {
    this.document = document;
  }

  /** {@code before} is the document that the edit began with. The draft has settled. */
  static void add(Document before, Draft draft) {
    Document now = draft.before();
    if (now.nodes().size() > before.nodes().size() && draft.model().size(Kind.SKIN) > 0) {
      new MissingJoints(now).complete(draft, before.nodes().size());
    }
  }

  private void complete(Draft draft, int firstNew) {
    BitSet reached = rowsAtAndUnder(firstNew);
    BitSet incomplete = incompleteRoots(reached, firstNew, draft.placer());
    if (incomplete.isEmpty()) {
      return;
    }
    BitSet joints = document.model().namedBy(Kind.SKIN);
    IntMemo<Boolean> hasJoints =
        new IntMemo<>(model ->
            draft.placer().parts(model).stream()
                .map(Placer.Part::row)
                .map(row -> document.originals().get(row) < 0 ? row : document.originals().get(row))
                .anyMatch(joints::get));
    reached.stream()
        .filter(node -> document.template(node) >= 0 && incomplete.get(document.placement(node)))
        .forEach(
            node -> parts.put(List.of(document.placement(node), document.template(node)), node));
    incomplete.stream()
        .filter(root -> hasJoints.get(document.placedModel(root)))
        .flatMap(root -> IntStream.of(draft.placer().fill(root, document.placedModel(root), this)))
        .filter(row -> !isPresent(row))
        .forEach(row -> draft.set(Flag.DELETED, row, true));
  }

  /** Older nodes that are made into a prefab lie under a new root. */
  private BitSet rowsAtAndUnder(int first) {
    BitSet reached = new BitSet();
    document
        .nodes()
        .descendUnseen(Ids.of(IntStream.range(first, document.nodes().size())), reached, _ -> true);
    return reached;
  }

  private BitSet incompleteRoots(BitSet rows, int firstNew, Placer placer) {
    int[] counts = new int[document.nodes().size() - firstNew];
    rows.stream()
        .filter(node -> document.template(node) >= 0 && document.placement(node) >= firstNew)
        .forEach(node -> counts[document.placement(node) - firstNew]++);
    BitSet roots = new BitSet();
    for (int root = firstNew; root < document.nodes().size(); root++) {
      int model = document.isDeleted(root) ? -1 : document.placedModel(root);
      roots.set(root, model >= 0 && counts[root - firstNew] < placer.size(model));
    }
    return roots;
  }

  private boolean isPresent(int row) {
    return row < document.nodes().size();
  }

  @Override
  public int row(int root, int part, long key) {
    return parts.getOrDefault(List.of(root, part), -1);
  }

  @Override
  public boolean overrides(int row, Component<?> component) {
    return isPresent(row);
  }

  @Override
  public boolean hasParent(int row) {
    return isPresent(row);
  }

  @Override
  public boolean hasOrder(int row) {
    return isPresent(row);
  }
}
