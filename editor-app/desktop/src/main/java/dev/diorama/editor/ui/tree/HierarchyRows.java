package dev.diorama.editor.ui.tree;

import dev.diorama.assets.column.Chunked;
import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Document;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The rows of the scene's hierarchy, as far as it is expanded. Each open child list is cut into
 * blocks that are kept until an edit touches them, and the rows are runs of those blocks. So an
 * edit or an expansion costs a step for every thousand rows, not for every row.
 */
final class HierarchyRows implements NodeRows {
  private static final int SCENE = -1;
  private static final int MAX_UNFOLDED = 24;

  /** A stretch of a child list: the range of its ids, and those not deleted. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Block(int lowest, int highest, int[] live) {
    static Block of(Document document, Ids list, int from, int length) {
      int[] all = IntStream.range(from, from + length).map(list::get).toArray();
      IntSummaryStatistics ids = Arrays.stream(all).summaryStatistics();
      int[] live = Arrays.stream(all).filter(node -> !document.isDeleted(node)).toArray();
      return new Block(ids.getMin(), ids.getMax(), live);
    }

    boolean mayHold(BitSet nodes) {
      int next = nodes.nextSetBit(lowest);
      return next >= 0 && next <= highest;
    }
  }

  private record Branch(Ids children, List<Block> blocks) {}

  /** Siblings that follow each other on screen. */
  private record Run(Block block, int from, int to, int depth) {}

  private final BitSet expanded = new BitSet();
  private final List<Run> runs = new ArrayList<>();
  private Map<Integer, Branch> branches = Map.of();
  private int[] firstRows = {0};
  private Document document = Document.empty();

  /** Starts afresh, with a lone root open, since it alone would say nothing. */
  void open(Document next) {
    expanded.clear();
    branches = Map.of();
    document = next;
    if (next.roots().size() == 1) {
      expanded.set(next.roots().get(0));
    }
    layOut(new BitSet());
  }

  void update(Document next) {
    Document before = document;
    document = next;
    if (!before.flags().equals(next.flags())
        || !before.nodes().childLists().equals(next.nodes().childLists())
        || !before.roots().equals(next.roots())) {
      BitSet touched = new BitSet();
      before.flags().forEachChange(next.flags(), touched::set);
      // An undo frees ids, and the nodes that get them next begin closed.
      expanded.clear(next.nodes().size(), Math.max(next.nodes().size(), expanded.length()));
      layOut(touched);
    }
  }

  boolean isExpanded(int node) {
    return expanded.get(node);
  }

  boolean hasChildren(int node) {
    return document.nodes().children(node).stream().anyMatch(child -> !document.isDeleted(child));
  }

  void setExpanded(int node, boolean open) {
    expanded.set(node, open);
    layOut(new BitSet());
  }

  /** Opens the node's ancestors. */
  void reveal(int node) {
    boolean changed = false;
    for (int at = document.nodes().parent(node); at >= 0; at = document.nodes().parent(at)) {
      changed |= !expanded.get(at);
      expanded.set(at);
    }
    if (changed) {
      layOut(new BitSet());
    }
  }

  /**
   * Opens the node's ancestors as far as the first that is closed and has many children. Returns
   * that one, or else the node.
   */
  int revealBriefly(int node) {
    int shown = node;
    for (int at = document.nodes().parent(node); at >= 0; at = document.nodes().parent(at)) {
      shown = !expanded.get(at) && document.nodes().children(at).size() > MAX_UNFOLDED ? at : shown;
    }
    reveal(shown);
    return shown;
  }

  private void layOut(BitSet touched) {
    Map<Integer, Branch> next = new HashMap<>();
    Deque<Run> pending = new ArrayDeque<>();
    runs.clear();
    push(SCENE, 0, touched, next, pending);
    while (!pending.isEmpty()) {
      Run run = pending.pop();
      int open = firstExpanded(run);
      if (open == run.to()) {
        runs.add(run);
      } else {
        runs.add(new Run(run.block(), run.from(), open + 1, run.depth()));
        if (open + 1 < run.to()) {
          pending.push(new Run(run.block(), open + 1, run.to(), run.depth()));
        }
        push(run.block().live()[open], run.depth() + 1, touched, next, pending);
      }
    }
    branches = next;
    firstRows = new int[runs.size() + 1];
    for (int i = 0; i < runs.size(); i++) {
      firstRows[i + 1] = firstRows[i] + runs.get(i).to() - runs.get(i).from();
    }
  }

  private int firstExpanded(Run run) {
    int at = run.block().mayHold(expanded) ? run.from() : run.to();
    while (at < run.to() && !expanded.get(run.block().live()[at])) {
      at++;
    }
    return at;
  }

  private void push(
      int parent, int depth, BitSet touched, Map<Integer, Branch> next, Deque<Run> pending) {
    Branch branch = branch(parent, touched);
    next.put(parent, branch);
    for (Block block : branch.blocks().reversed()) {
      if (block.live().length > 0) {
        pending.push(new Run(block, 0, block.live().length, depth));
      }
    }
  }

  private Branch branch(int parent, BitSet touched) {
    Ids children = parent == SCENE ? document.roots() : document.nodes().children(parent);
    Branch old = branches.getOrDefault(parent, new Branch(Ids.EMPTY, List.of()));

    List<Block> blocks = new ArrayList<>();
    for (int from = 0; from < children.size(); from += Chunked.ROWS) {
      int length = Math.min(Chunked.ROWS, children.size() - from);
      Block kept = blocks.size() < old.blocks().size() ? old.blocks().get(blocks.size()) : null;
      blocks.add(
          kept == null || !children.shares(old.children(), from) || kept.mayHold(touched)
              ? Block.of(document, children, from, length)
              : kept);
    }
    return new Branch(children, blocks);
  }

  @Override
  public int size() {
    return firstRows[runs.size()];
  }

  @Override
  public int node(int row) {
    int index = runAt(row);
    Run run = runs.get(index);
    return run.block().live()[run.from() + row - firstRows[index]];
  }

  @Override
  public int depth(int row) {
    return runs.get(runAt(row)).depth();
  }

  private int runAt(int row) {
    int found = Arrays.binarySearch(firstRows, row);
    return found >= 0 ? found : -found - 2;
  }

  @Override
  public int rowOf(int node) {
    for (int index = 0; index < runs.size(); index++) {
      Run run = runs.get(index);
      if (run.block().lowest() <= node && node <= run.block().highest()) {
        for (int at = run.from(); at < run.to(); at++) {
          if (run.block().live()[at] == node) {
            return firstRows[index] + at - run.from();
          }
        }
      }
    }
    return -1;
  }
}
