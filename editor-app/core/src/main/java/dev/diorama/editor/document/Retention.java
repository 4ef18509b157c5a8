package dev.diorama.editor.document;

import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.References;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What of a document goes into a file or another document: no deleted nodes, and nothing that only
 * they used.
 *
 * @param document without the unused entries
 * @param nodes those that stay. A few deleted ones do: the joints of skins, the originals of
 *     copies, and the deleted parts of a placement or a recipe, which must not come back.
 */
public record Retention(Document document, BitSet nodes) {
  public static Retention of(Document whole) {
    Draft draft = new Draft(whole, Selection.EMPTY);
    UnusedEntries.apply(whole, draft);
    if (!namesNodes(draft.build())) {
      whole
          .originals()
          .forEachRow(node -> {
            if (!whole.isTemplate(whole.originals().get(node))) {
              draft.origins().clear(node);
            }
          });
    }
    Retention retention = new Retention(draft.build(), new BitSet());
    retention.choose();
    // A part that was retired has given up its key, and a skin or a copy may still need it.
    retention.nodes.stream()
        .filter(retention.document::isDeleted)
        .forEach(node -> {
          if (whole.key(node) == 0) {
            draft.setKey(
                EntityType.NODE, node, Keys.derive(whole.key(whole.nodes().size() - 1), node));
          }
          if (!retention.document.model().table(Kind.MESH).has(whole.nodes().mesh(node))) {
            draft.nodes().setMesh(node, -1);
          }
          Stream.of(Origins.OF_MODEL, Origins.OF_PREFAB)
              .filter(each ->
                  each.get(whole, node) instanceof Origins.Origin(int placement, int original)
                      && !(retention.nodes.get(placement) && retention.nodes.get(original)))
              .forEach(each -> each.set(draft, node, null));
        });
    return new Retention(draft.build(), retention.nodes);
  }

  /** Whether anything goes by a plain duplicate's origin. */
  private static boolean namesNodes(Document document) {
    boolean[] found = {
      Stream.of(Kind.SKIN, Kind.ANIMATION)
              .anyMatch(kind -> document.model().table(kind).ids().findAny().isPresent())
          || document.library().opened().stream()
              .anyMatch(file -> file.sceneless() || file.isPinned())
    };
    document
        .nodes()
        .forEachDistinctRest(node ->
            found[0] |=
                !References.to(Kind.NODE, Kind.NODE, document.nodes().rest(node)).isEmpty());
    return found[0];
  }

  /** The rows that stay, as a set of the caller's own. */
  public BitSet rows(EntityType type) {
    if (type.equals(EntityType.NODE)) {
      return (BitSet) nodes.clone();
    }
    BitSet rows = new BitSet();
    IntStream.range(0, document.size(type))
        .filter(row -> document.has(type, row))
        .forEach(rows::set);
    return rows;
  }

  private void choose() {
    nodes.set(0, document.nodes().size());
    BitSet deleted = new BitSet();
    document.flags().forEachRow(node -> deleted.set(node, document.isDeleted(node)));
    nodes.andNot(deleted);
    if (deleted.isEmpty()) {
      return;
    }
    BitSet inUse = new BitSet();
    for (Origins origins : List.of(document.origins(), document.prefabs())) {
      origins
          .originals()
          .forEachRow(node -> {
            if (!deleted.get(node)) {
              inUse.set(origins.placement(node));
              keep(origins.placement(node));
              keep(origins.original(node));
            }
          });
    }
    deleted.stream()
        .forEach(node -> {
          for (Origins origins : List.of(document.origins(), document.prefabs())) {
            if (origins.placement(node) >= 0 && inUse.get(origins.placement(node))) {
              keep(node);
              // An erased instance does not store which other it was copied from.
              if (!document.is(Flag.GENERATED, node)
                  || document.isTemplate(origins.original(node))) {
                keep(origins.original(node));
              }
            }
          }
          if (document.is(Flag.GENERATED, node)
              && !document.isDeleted(document.nodes().parent(node))) {
            keep(node);
          }
        });
    document.model().namedBy(Kind.SKIN).stream().forEach(this::keep);
  }

  private void keep(int node) {
    for (int above = node;
        above >= 0 && !nodes.get(above);
        above = document.nodes().parent(above)) {
      nodes.set(above);
    }
  }
}
