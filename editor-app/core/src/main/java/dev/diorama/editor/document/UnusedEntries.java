package dev.diorama.editor.document;

import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Reachability;
import dev.diorama.assets.model.ViewTrim;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Garbage collection: vacates the glTF entries that only deleted nodes and replaced models still
 * used.
 */
public final class UnusedEntries {
  private UnusedEntries() {}

  /**
   * The library's textures stay, used or not, except those that a model had embedded and that
   * {@code before} still had a user for.
   */
  public static void apply(Document before, Draft draft) {
    deleteUnusedTrees(draft);
    Document document = draft.build();
    Reachability used = reach(document);
    BitSet usedBefore = (before.equals(document) ? used : reach(before)).of(Kind.IMAGE);

    for (Kind kind : Kind.TABLES) {
      used.missed(kind).stream()
          .filter(id ->
              kind != Kind.IMAGE
                  || (usedBefore.get(id) && document.library().imageSources().get(id) == null))
          .forEach(id -> draft.model().set(kind, id, null));
    }
  }

  /**
   * Cuts out of the buffer views what no accessor reads. That changes the accessors which share
   * one, so it is only for a file that is to be sent.
   */
  public static Document withTrimmedViews(Document document) {
    Draft draft = new Draft(document, Selection.EMPTY);
    ViewTrim.apply(draft.model(), reach(document));
    return draft.build();
  }

  /**
   * As {@link #apply}, once copies have followed their templates, which they need the old entries
   * for.
   */
  public static void applyAfterwards(Document before, Draft draft) {
    draft.finallyDo(() -> apply(before, draft));
  }

  public static void applyToImagesToo(Draft draft) {
    Document document = draft.settle();
    reach(document)
        .missed(Kind.IMAGE)
        .forEach(image -> {
          draft.model().set(Kind.IMAGE, image, null);
          Library.IMAGE_SOURCE.set(draft, image, null);
        });
    apply(draft.settle(), draft);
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
    nodes.set(0, document.nodes().size());
    document.flags().forEachRow(node -> nodes.set(node, !document.isDeleted(node)));
    reach.addNodes(nodes);
    reach.addScenes();
    Library.KEPT.column(document).forEachRow(material -> reach.add(Kind.MATERIAL, material));
    document.parts().columns().keySet().forEach(component -> addUsedBy(component, document, reach));
    return reach;
  }

  private static <T> void addUsedBy(
      ColumnComponent<T> component, Document document, Reachability reach) {
    if (component.type().hasReferences()) {
      Consumer<T> adding =
          IdentityMemo.visiting(value -> {
            // Pinning keeps a row's place, not its content.
            if (value instanceof GltfPassthrough file) {
              reach.addAll(file.spare());
            } else {
              component.type().forEachReference(value, reach::add);
            }
          });
      Column<T> column = component.column(document);
      column.forEachRow(row -> {
        if (document.has(component.entity(), row)) {
          adding.accept(Objects.requireNonNull(column.get(row)));
        }
      });
    }
  }
}
