package dev.diorama.editor.export;

import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Numbering;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.Selection;
import java.util.BitSet;
import java.util.List;

/**
 * A document flattened to a plain model: looks have become materials, each copy has its own skins
 * and animation channels, and the library and all that was deleted are gone.
 *
 * @param numbering leads from the document's nodes to the model's
 * @param warnings sentences about what it could not keep as it was, to be shown before writing
 */
public record FlatScene(Model model, Numbering numbering, List<String> warnings) {
  /** What of a document is flattened. */
  enum Coverage {
    EVERYTHING,
    SELECTION
  }

  /** Every scene, without the nodes that are not to be exported. */
  public static FlatScene of(Document project) {
    Document document = exportable(project);
    BitSet nodes = new BitSet();
    nodes.set(0, document.nodes().size());
    document.flags().forEachRow(node -> nodes.set(node, document.isLive(node)));
    return new Flattener(document, nodes, Coverage.EVERYTHING).flatten();
  }

  /** The document as if the nodes that are not to be exported had been deleted. */
  public static Document exportable(Document document) {
    Draft draft = new Draft(document, Selection.EMPTY);
    document.having(Flag.NOT_EXPORTED).tops(document.nodes()).forEach(draft::delete);
    return draft.build();
  }

  /** The selected nodes and what is under them, under their ancestors as groups. */
  public static FlatScene of(Document document, Selection selection) {
    return new Flattener(document, selection.withDescendants(document), Coverage.SELECTION)
        .flatten();
  }
}
