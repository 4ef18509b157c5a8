package dev.diorama.editor.edit;

import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.LibraryModel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies subtrees within a document: with their looks and origins, and under new names. */
public final class Copier {
  private static final List<Flag> COPIED =
      List.of(
          Flag.DELETED,
          Flag.HIDDEN,
          Flag.LOCKED,
          Flag.TILE,
          Flag.HAND_SET,
          Flag.RESHAPED,
          Flag.REPARENTED,
          Flag.NOT_EXPORTED,
          Flag.INSTANCED,
          Flag.NEVER_INSTANCED);

  /** What the copy is to be. */
  private enum Purpose {
    COPY,
    PLACED_PREFAB,
    PREFAB_TEMPLATE
  }

  private final Draft draft;
  private final Document from;
  private final Nodes nodes;
  private final IntColumn.Editor sources = IntColumn.NONE.edit();
  private final IntColumn.Editor copies = IntColumn.NONE.edit();

  /** {@code from} is the draft's document at a time when it had all that is to be copied. */
  public Copier(Draft draft, Document from) {
    this.draft = draft;
    this.from = from;
    this.nodes = from.nodes();
  }

  /** Returns the root of a new placement, which has no parent yet. Its rows follow it. */
  public int place(LibraryModel model) {
    return place(model, model.name());
  }

  /** The same, with the root named after {@code name}. */
  public int place(LibraryModel model, String name) {
    return copy(model.root(), name, model.isPrefab() ? Purpose.PLACED_PREFAB : Purpose.COPY);
  }

  /** Makes a node the root of a new placement. It takes the model's mesh, and gains its parts. */
  void placeIn(int root, LibraryModel model) {
    int template = model.root();
    Purpose purpose = model.isPrefab() ? Purpose.PLACED_PREFAB : Purpose.COPY;
    copies.set(template, root);
    draft.nodes().setMesh(root, nodes.mesh(template));
    draft.origins().set(root, root, template);
    if (model.isPrefab()) {
      draft.prefabs().set(root, root, template);
    }
    copyBelow(template, root, purpose);
  }

  /** Returns the copy of {@code top}, which has no parent yet. */
  int copy(int top) {
    return copy(top, null, Purpose.COPY);
  }

  /** Returns the root of a prefab's template. Prefabs and scatters in it become plain groups. */
  int template(int top) {
    return copy(top, null, Purpose.PREFAB_TEMPLATE);
  }

  /** The latest copy of a node, or -1. */
  int copyOf(int node) {
    return copies.get(node);
  }

  /** The node that one of this copier's copies was made of. */
  int sourceOf(int copy) {
    return sources.get(copy);
  }

  /** With no {@code name}, the copy is named after its source. */
  private int copy(int top, @Nullable String name, Purpose purpose) {
    int root = copyRow(top, draft.nodes().size(), name, purpose);
    copyBelow(top, root, purpose);
    return root;
  }

  private void copyBelow(int top, int root, Purpose purpose) {
    if (nodes.children(top).isEmpty()) {
      return;
    }
    nodes.descend(
        nodes.children(top),
        node -> {
          // A deleted part is copied too: a skin may need it, and a rebuilding must not bring it
          // back.
          boolean matters =
              !from.isDeleted(node)
                  || from.origins().placement(node) != node
                  || from.scatters().isInstance(node)
                  || from.prefabs().original(node) >= 0;
          if (matters) {
            draft.attach(copyRow(node, root, null, purpose), copies.get(nodes.parent(node)));
          }
          return matters;
        });
  }

  private int copyRow(int node, int first, @Nullable String name, Purpose purpose) {
    int copy = draft.nodes().addNameless(nodes, node);
    copies.set(node, copy);
    sources.set(copy, node);
    if (from.flags().get(node) != 0) {
      COPIED.forEach(flag -> draft.set(flag, copy, from.is(flag, node)));
    }
    if (!from.isDeleted(node)) {
      if (name == null) {
        draft.nameUniquely(copy, nodes, node);
      } else {
        draft.nameUniquely(copy, name);
      }
      draft.setLook(copy, from.look(node));
    }
    // A placement that is copied whole stays one; all else belongs to this copying.
    int original = from.origins().original(node);
    int placement = Math.max(copies.get(from.origins().placement(node)), first);
    draft.origins().set(copy, placement, original < 0 ? node : original);
    switch (purpose) {
      case PREFAB_TEMPLATE -> draft.set(Flag.TEMPLATE, copy, true);
      case PLACED_PREFAB -> draft.prefabs().set(copy, first, node);
      case COPY -> {
        int prefab = copies.get(from.prefabs().placement(node));
        if (prefab >= first) {
          draft.prefabs().set(copy, prefab, from.prefabs().original(node));
        }
        draft.setRecipe(copy, from.scatters().recipes().get(node));
        draft.setKey(copy, copy == first ? -1 : from.scatters().keys().get(node));
      }
    }
    return copy;
  }
}
