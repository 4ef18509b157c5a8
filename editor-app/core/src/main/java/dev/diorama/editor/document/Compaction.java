package dev.diorama.editor.document;

import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Numbering;
import java.util.BitSet;

/** A document as it goes into a file: without deleted nodes, and without what only they used. */
public final class Compaction {
  private final Document document;
  private final BitSet kept = new BitSet();

  private Compaction(Document document) {
    this.document = document;
  }

  public static Document of(Document document) {
    Draft swept = new Draft(document, Selection.EMPTY);
    UnusedEntries.apply(swept);
    Compaction compaction = new Compaction(swept.build());
    compaction.choose();
    return compaction.renumber();
  }

  /**
   * Some deleted rows stay, emptied: the joints of skins, the origins of copies, and the deleted
   * parts of a placement or a scatter, which a rebuilding must not bring back.
   */
  private void choose() {
    Origins[] both = {document.origins(), document.prefabs()};
    BitSet inUse = new BitSet();
    for (int node = 0; node < document.nodes().size(); node++) {
      for (Origins origins : both) {
        if (origins.placement(node) >= 0 && !document.isDeleted(node)) {
          inUse.set(origins.placement(node));
        }
      }
    }
    for (int node = 0; node < document.nodes().size(); node++) {
      boolean needed =
          !document.isDeleted(node)
              || (document.scatters().isInstance(node)
                  && !document.isDeleted(document.nodes().parent(node)));
      for (Origins origins : both) {
        needed |= origins.placement(node) >= 0 && inUse.get(origins.placement(node));
      }
      if (needed) {
        keep(node);
        for (Origins origins : both) {
          keep(origins.placement(node));
          keep(origins.original(node));
        }
      }
    }
    document.model().namedBy(Kind.SKIN).stream().forEach(this::keep);
  }

  private void keep(int node) {
    for (int above = node; above >= 0 && !kept.get(above); above = document.nodes().parent(above)) {
      kept.set(above);
    }
  }

  private Document renumber() {
    Model old = document.model();
    Numbering order = new Numbering(old.nodes().size(), kept, Ids.EMPTY);
    var scenes = old.scenes().stream().map(s -> s.withRoots(order.apply(s.roots()))).toList();
    ModelEditor model =
        new Model(order.apply(old.nodes()), scenes, old.scene(), old.tables(), old.root()).edit();
    model.renumberNodeReferences(order::newId);

    IntColumn.Editor flags = IntColumn.ZEROS.edit();

    Column.Editor<Look> looks = Column.<Look>empty().edit();
    for (int node = 0; node < order.size(); node++) {
      int was = order.oldId(node);
      flags.set(node, document.flags().get(was));

      if (document.isDeleted(was)) {
        model.nodes().strip(node);
        model.nodes().clearName(node);
      } else {
        looks.set(node, document.looks().get(was));
      }
    }
    return new Document(
        model.build(),
        flags.build(),
        looks.build(),
        document.origins().renumbered(order),
        document.prefabs().renumbered(order),
        document.scatters().renumbered(order),
        library(order),
        document.scene(),
        document.serial(),
        document
            .preferences()
            .with(
                Preset.KEY,
                Preset.json(
                    Preset.all(document).stream().map(preset -> preset.renumbered(order)))));
  }

  private Library library(Numbering order) {
    Library library = document.library();
    return new Library(
        library.models().stream()
            .map(m -> m.renumbered(order, renumbered(m.baggage(), order)))
            .toList(),
        library.imageSources(),
        library.materials(),
        library.opened().stream().map(baggage -> renumbered(baggage, order)).toList(),
        library.panorama());
  }

  private static GltfPassthrough renumbered(GltfPassthrough baggage, Numbering order) {
    return baggage.mapped(
        (kind, ids) -> kind == Kind.NODE ? Ids.of(ids.stream().map(order::newId)) : ids);
  }
}
