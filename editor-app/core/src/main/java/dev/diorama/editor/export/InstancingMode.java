package dev.diorama.editor.export;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Flag;
import java.util.BitSet;
import java.util.stream.IntStream;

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
    nodes.descend(
        this == NONE
            ? Ids.EMPTY
            : Ids.of(IntStream.range(0, nodes.size()).filter(node -> nodes.parent(node) < 0)),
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
