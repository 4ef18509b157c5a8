package dev.diorama.editor.document;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Nodes;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The trees that lie in no scene and in no library model, and that exist only because a node's
 * extension names them: its lower levels of detail, or the mesh of its collider.
 */
public final class DetachedTrees {
  private DetachedTrees() {}

  /** All the nodes of those trees that one of these nodes names. */
  public static BitSet namedBy(Document document, IntPredicate users) {
    Model model = document.model();
    Nodes nodes = model.nodes();
    if (model.namedBy(Kind.NODE).isEmpty()) {
      return new BitSet();
    }
    BitSet attachedRoots = new BitSet();
    model.scenes().forEach(scene -> scene.roots().forEach(attachedRoots::set));
    document.library().models().forEach(each -> attachedRoots.set(each.root()));
    BitSet detached =
        document.subtrees(
            Ids.of(
                IntStream.range(0, nodes.size())
                    .filter(node -> nodes.parent(node) < 0 && !attachedRoots.get(node))));

    BitSet named = new BitSet();
    nodes
        .rests()
        .forEachRow(node -> {
          if (!detached.get(node) && users.test(node)) {
            model.namedBy(node).forEach(named::set);
          }
        });
    named.and(detached);
    return document.subtrees(nodes.tops(nodes.withAncestors(named)));
  }
}
