package dev.diorama.editor.ui.tree;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.ui.common.Words;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The nodes that a search has found, as a flat list in the order of their ids. */
final class Matches implements Rows {
  private final int[] nodes;

  private Matches(int[] nodes) {
    this.nodes = nodes;
  }

  /** The scene's nodes whose names hold every word, in any case. It takes a pass over all. */
  static Matches find(World world, String query) {
    Predicate<String> wanted = Words.matcher(query);
    Document document = world.document();
    return new Matches(
        IntStream.range(0, document.nodes().size())
            .parallel()
            .filter(node -> world.isPresent(node) && wanted.test(Words.nodeName(document, node)))
            .toArray());
  }

  @Override
  public int size() {
    return nodes.length;
  }

  @Override
  public int node(int row) {
    return nodes[row];
  }

  @Override
  public int depth(int row) {
    return 0;
  }

  @Override
  public int rowOf(int node) {
    return Math.max(Arrays.binarySearch(nodes, node), -1);
  }
}
