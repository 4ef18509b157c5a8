package dev.diorama.editor.project;

import dev.diorama.assets.column.IntColumn;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What the nodes' records say of their places, by row, until {@link NodeAssembly} makes trees of
 * them. The columns hold -1 where a record says nothing.
 */
final class StoredStructure {
  final IntColumn.Editor parents = IntColumn.NONE.edit();

  /** The placement's root or the recipe's group that a node belongs to. */
  final IntColumn.Editor owners = IntColumn.NONE.edit();

  /** The template row that a placement's part stands for. */
  final IntColumn.Editor parts = IntColumn.NONE.edit();

  final IntColumn.Editor models = IntColumn.NONE.edit();

  /** The records that have the member for a model, which may be null. */
  final BitSet hasModel = new BitSet();

  final Map<Integer, int[]> scenes = new HashMap<>();

  /** Adds another's, given the rows here of its nodes and its scenes. */
  void append(StoredStructure more, int[] nodeRows, int[] sceneRows) {
    append(parents, more.parents.build(), nodeRows);
    append(owners, more.owners.build(), nodeRows);
    append(parts, more.parts.build(), nodeRows);
    append(models, more.models.build(), nodeRows);
    more.hasModel.stream().forEach(node -> hasModel.set(nodeRows[node]));
    more.scenes.forEach((node, all) ->
        scenes.put(nodeRows[node], IntStream.of(all).map(scene -> sceneRows[scene]).toArray()));
  }

  private static void append(IntColumn.Editor links, IntColumn more, int[] rows) {
    more.forEachRow(node -> links.set(rows[node], rows[more.get(node)]));
  }
}
