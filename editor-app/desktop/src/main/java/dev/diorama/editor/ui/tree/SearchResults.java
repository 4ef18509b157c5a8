package dev.diorama.editor.ui.tree;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.feature.gameplay.SearchQuery;
import dev.diorama.editor.spatial.World;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The nodes that a search has found, as a flat list in the order of their ids. */
final class SearchResults implements NodeRows {
  private static final int BATCH = 1 << 15;

  private final int[] nodes;

  private SearchResults(int[] nodes) {
    this.nodes = nodes;
  }

  /**
   * The scene's nodes that a {@link SearchQuery} finds. It takes a pass over all, on every core.
   */
  static SearchResults find(World world, String typed) {
    Document document = world.document();
    int size = document.nodes().size();
    return new SearchResults(
        IntStream.range(0, Math.ceilDiv(size, BATCH))
            .parallel()
            .flatMap(batch -> {
              SearchQuery query = new SearchQuery(typed);
              return IntStream.range(batch * BATCH, Math.min(size, (batch + 1) * BATCH))
                  .filter(node ->
                      world.isPresent(node)
                          && query.matches(
                              NodeNames.whole(document, node), document.nodes().rest(node)));
            })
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
