package dev.diorama.editor.export;

import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Flag;
import java.util.BitSet;

/** Which nodes an export may put in lists of instances. A node's nearest marked group decides. */
public enum InstancingMode {
  NONE,
  /** Those in groups that are marked for it. */
  GROUPS,
  /** All but those in groups that are marked against it. */
  ALL;

  /** As ids of the flattened scene. */
  public BitSet nodes(Document document, FlatScene scene) {
    BitSet listable = new BitSet();
    Nodes nodes = scene.model().nodes();
    if (this == NONE) {
      return listable;
    }
    listable.set(0, nodes.size(), this == ALL);
    BitSet marked = new BitSet();
    document
        .flags()
        .forEachRow(row -> {
          int node = scene.numbering().newId(row);
          if (node >= 0
              && (document.is(Flag.INSTANCED, row) || document.is(Flag.NEVER_INSTANCED, row))) {
            marked.set(node);
          }
        });
    nodes.descend(
        nodes.tops(marked),
        node -> {
          int row = scene.numbering().oldId(node);
          int parent = nodes.parent(node);
          boolean inherited = parent < 0 ? this == ALL : listable.get(parent);
          listable.set(
              node,
              !document.is(Flag.NEVER_INSTANCED, row)
                  && (inherited || document.is(Flag.INSTANCED, row)));
          return true;
        });
    return listable;
  }
}
