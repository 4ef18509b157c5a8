package dev.diorama.editor.document;

import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Reachability;
import dev.diorama.assets.model.ViewTrim;
import java.util.BitSet;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Garbage collection: vacates the entries that only deleted nodes and replaced models still used.
 */
public final class UnusedEntries {
  private UnusedEntries() {}

  /**
   * The library's textures stay, used or not, except those that a model had embedded and that this
   * edit has left without a user.
   */
  public static void apply(Draft draft) {
    deleteUnusedTrees(draft);
    Document document = draft.build();
    Reachability used = reach(document);
    BitSet usedBefore = reach(draft.before()).of(Kind.IMAGE);
    ViewTrim.apply(draft.model(), used);
    for (Kind kind : Kind.TABLES) {
      used.missed(kind).stream()
          .filter(id ->
              kind != Kind.IMAGE
                  || (usedBefore.get(id) && document.library().imageSources().get(id) == null))
          .forEach(id -> draft.model().set(kind, id, null));
    }
  }

  private static void deleteUnusedTrees(Draft draft) {
    Document document = draft.build();
    BitSet unused = DetachedTrees.namedBy(document, document::isDeleted);
    unused.andNot(DetachedTrees.namedBy(document, node -> !document.isDeleted(node)));
    unused.stream().forEach(node -> draft.set(Flag.DELETED, node, true));
  }

  private static Reachability reach(Document document) {
    Reachability reach = new Reachability(document.model());
    BitSet nodes = new BitSet();
    IntStream.range(0, document.nodes().size())
        .filter(n -> !document.isDeleted(n))
        .forEach(nodes::set);
    reach.addNodes(nodes);
    reach.addScenes();
    document
        .looks()
        .forEachRow(node -> (nodes.get(node) ? document.look(node) : Look.PLAIN).reach(reach));
    var recipes = document.scatters().recipes();
    recipes.forEachRow(root ->
        Objects.requireNonNull(recipes.get(root))
            .variation()
            .images()
            .forEach(image -> reach.add(Kind.IMAGE, image)));
    document.library().materials().forEach(material -> reach.add(Kind.MATERIAL, material));
    document.library().allBaggage().forEach(file -> reach.addAll(file.spare()));
    return reach;
  }
}
