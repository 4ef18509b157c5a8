package dev.diorama.editor.ui.tree;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.History;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.hierarchy.Delete;
import dev.diorama.editor.feature.hierarchy.Duplicate;
import dev.diorama.editor.spatial.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HierarchyRowsTest {
  private record Row(int node, int depth) {}

  private final HierarchyRows hierarchy = new HierarchyRows();

  /** Each node's parent comes before it, or is -1. */
  private static Document tree(int size, IntUnaryOperator parentOf) {
    Draft draft = new Draft(Document.empty(), Selection.EMPTY);
    for (int i = 0; i < size; i++) {
      int node = draft.nodes().add();
      draft.rename(node, "Node " + node);
      draft.attach(node, parentOf.applyAsInt(node));
    }
    return draft.build();
  }

  @Test
  void afterAnyEditsUndosAndExpansionsTheRowsAreThoseOfAPlainWalk() {
    Random random = new Random(3);
    Document first =
        tree(
            6_000,
            node -> node < 4 || node % 3 == 0 ? -1 : random.nextInt(node % 3 == 1 ? 2 : node));
    History history =
        new History(
            first, Long.MAX_VALUE, new EditContext(), state -> hierarchy.update(state.document()));
    hierarchy.open(first);
    for (int step = 0; step < 150; step++) {
      int node = hierarchy.node(random.nextInt(hierarchy.size()));
      history.select(Selection.of(node));
      switch (random.nextInt(7)) {
        case 0 -> history.apply(new Delete(Targets.SELECTION));
        case 1 -> history.apply(new Duplicate(Targets.SELECTION));
        case 2 -> history.undo();
        case 3 -> history.redo();
        case 4 -> hierarchy.reveal(random.nextInt(6_000));
        case 5 -> hierarchy.setExpanded(random.nextInt(2), random.nextBoolean());
        default -> hierarchy.setExpanded(node, !hierarchy.isExpanded(node));
      }
      List<Row> expected = new ArrayList<>();
      walk(history.committed(), history.committed().roots(), 0, expected);
      assertThat(
              IntStream.range(0, hierarchy.size())
                  .mapToObj(row -> new Row(hierarchy.node(row), hierarchy.depth(row)))
                  .toList())
          .isEqualTo(expected);
      int row = random.nextInt(expected.size());
      assertThat(hierarchy.rowOf(expected.get(row).node())).isEqualTo(row);
    }
  }

  private void walk(Document document, Ids nodes, int depth, List<Row> rows) {
    nodes.stream()
        .filter(document::isLive)
        .forEach(node -> {
          rows.add(new Row(node, depth));
          if (hierarchy.isExpanded(node)) {
            walk(document, document.nodes().children(node), depth + 1, rows);
          }
        });
  }

  @Test
  void theEndOfAChainAHundredThousandDeepCanBeRevealed() {
    hierarchy.open(tree(100_000, node -> node - 1));
    assertThat(hierarchy.rowOf(99_999)).isEqualTo(-1);

    hierarchy.reveal(99_999);

    assertThat(hierarchy.depth(hierarchy.rowOf(99_999))).isEqualTo(99_999);
  }

  @Test
  void aSearchFindsEveryWordInAnyCaseButNothingDeleted() {
    Document document =
        new State(tree(130, _ -> -1), Selection.of(112))
            .after(new Delete(Targets.SELECTION))
            .document();

    SearchResults found = SearchResults.find(World.of(document), "12  NODE");

    assertThat(found.range(0, found.size() - 1).stream())
        .containsExactly(12, 120, 121, 122, 123, 124, 125, 126, 127, 128, 129);
  }
}
