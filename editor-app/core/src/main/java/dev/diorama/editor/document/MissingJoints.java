package dev.diorama.editor.document;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.column.IntMemo;
import dev.diorama.assets.model.Kind;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Completes the copies of skinned placements. A part that had been moved out of a placement is not
 * copied with it, and a skin would then follow the library's joint. So the copy gets the part as a
 * deleted row, as it does when a project is opened.
 */
public final class MissingJoints implements Placer.Existing {
  private final int firstAdded;

  /** By a placement's root and a template row. */
  private final Map<List<Integer>, Integer> parts = new HashMap<>();

  private MissingJoints(int firstAdded) {
    this.firstAdded = firstAdded;
  }

  /** For the placements at and under these copies. */
  public static void add(Draft draft, Ids copies) {
    if (draft.model().size(Kind.SKIN) > 0) {
      Document document = draft.build();
      new MissingJoints(document.nodes().size()).add(draft, document, copies);
    }
  }

  private void add(Draft draft, Document document, Ids copies) {
    Placer placer = new Placer(draft, document);
    BitSet joints = document.model().namedBy(Kind.SKIN);
    IntMemo<Boolean> hasJoints =
        new IntMemo<>(model ->
            placer.parts(model).stream()
                .map(Placer.Part::row)
                .map(row -> document.originals().get(row) < 0 ? row : document.originals().get(row))
                .anyMatch(joints::get));
    IntList roots = new IntList();
    document
        .nodes()
        .descend(
            copies,
            node -> {
              int root = document.placement(node);
              int model = document.template(node) < 0 ? -1 : document.placedModel(root);
              if (model >= 0 && !document.isDeleted(root) && hasJoints.get(model)) {
                parts.put(List.of(root, document.template(node)), node);
                if (node == root) {
                  roots.add(root);
                }
              }
              return true;
            });
    roots
        .toIds()
        .forEach(root ->
            IntStream.of(placer.fill(root, document.placedModel(root), this))
                .filter(row -> row >= firstAdded)
                .forEach(row -> draft.set(Flag.DELETED, row, true)));
  }

  @Override
  public int row(int root, int part, long key) {
    return parts.getOrDefault(List.of(root, part), -1);
  }

  @Override
  public boolean overrides(int row, Component<?> component) {
    return row < firstAdded;
  }

  @Override
  public boolean hasParent(int row) {
    return row < firstAdded;
  }

  @Override
  public boolean hasOrder(int row) {
    return row < firstAdded;
  }
}
