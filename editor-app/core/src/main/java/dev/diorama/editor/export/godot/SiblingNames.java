package dev.diorama.editor.export.godot;

import dev.diorama.editor.document.Keys;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Names a scene's nodes so that their paths last from one export to the next. Of siblings with one
 * name the oldest keeps it, and each of the others gets a suffix from its key, which no edit
 * changes.
 */
final class SiblingNames {
  /** The parts of a placed model have no key of their own. {@link SceneNode#add} numbers them. */
  private static final long NO_KEY = 0;

  private record Sibling(int parent, String name) {}

  private SiblingNames() {}

  /** The names of these nodes, by node. */
  static Map<Integer, String> of(SceneSource source, BitSet nodes) {
    Map<Sibling, List<Integer>> namesakes =
        nodes.stream()
            .boxed()
            .collect(
                Collectors.groupingBy(node ->
                    new Sibling(
                        source.model.nodes().parent(node),
                        SceneNode.validName(source.nameOf(node)))));
    Map<Integer, String> names = new HashMap<>();
    namesakes.forEach((sibling, group) -> {
      long oldest = group.stream().mapToLong(node -> key(source, node)).min().orElseThrow();
      for (int node : group) {
        long key = key(source, node);
        names.put(
            node, key == oldest || key == NO_KEY ? sibling.name() : sibling.name() + suffix(key));
      }
    });
    return names;
  }

  private static long key(SceneSource source, int node) {
    int row = source.row(node);
    return row < 0 || source.isPart(node) ? NO_KEY : source.document.key(row);
  }

  private static String suffix(long key) {
    return "_" + Keys.text(Keys.scramble(key)).substring(0, 6);
  }
}
