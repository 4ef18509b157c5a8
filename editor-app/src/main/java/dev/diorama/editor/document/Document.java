package dev.diorama.editor.document;

import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.Scene;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * One model that holds the scene and the library alike, and what the editor knows of each node.
 *
 * <p>A node's id is its row. A deleted node keeps its row and its place in its parent's list, so a
 * walk must ask {@link #isLive}. A library model is a tree of template rows that is in no scene.
 *
 * @param flags {@link #DELETED} and {@link #TEMPLATE}; both hold for whole subtrees
 * @param placements for a copy, the root of the copying that made it
 * @param originals for a copy, the template or opened node that it is a copy of. Skins and
 *     animations name originals, and reach their copies through these two columns.
 * @param scene the index of the scene that is shown and edited
 * @param serial no name ends in this number or a higher one
 */
public record Document(
    Model model,
    IntColumn flags,
    Column<Look> looks,
    IntColumn placements,
    IntColumn originals,
    Library library,
    int scene,
    int serial) {
  public static final int DELETED = 1;
  public static final int TEMPLATE = 2;
  public static final int ALL_FLAGS = DELETED | TEMPLATE;

  /** A document of a file, whose ids are the file's indices. */
  public static Document of(Model file) {
    Model model =
        file.scenes().isEmpty()
            ? new Model(
                file.nodes(), List.of(new Scene(file.roots())), -1, file.tables(), file.root())
            : file;
    return new Document(
        model,
        IntColumn.ZEROS,
        Column.empty(),
        IntColumn.NONE,
        IntColumn.NONE,
        new Library(List.of(), Column.empty(), List.of(Baggage.ofOpened(file))),
        Math.max(file.scene(), 0),
        Serials.after(file.nodes()));
  }

  /** One empty scene, and an empty library. */
  public static Document empty() {
    return of(
        new Model(
            Nodes.EMPTY,
            List.of(new Scene(Ids.EMPTY)),
            0,
            Model.EMPTY.tables(),
            Model.EMPTY.root()));
  }

  public Nodes nodes() {
    return model.nodes();
  }

  /** The shown scene's roots, deleted ones included. */
  public Ids roots() {
    return model.scenes().get(scene).roots();
  }

  /** Whether the node is part of the user's scenes: neither deleted nor a template. */
  public boolean isLive(int node) {
    return (flags.get(node) & (DELETED | TEMPLATE)) == 0;
  }

  public boolean isTemplate(int node) {
    return (flags.get(node) & TEMPLATE) != 0;
  }

  public boolean isDeleted(int node) {
    return (flags.get(node) & DELETED) != 0;
  }

  /** The nodes below these, and these themselves, without the deleted ones. */
  public BitSet subtrees(Ids roots) {
    BitSet found = new BitSet();
    nodes()
        .descend(
            roots,
            node -> {
              boolean fresh = !isDeleted(node) && !found.get(node);
              if (fresh) {
                found.set(node);
              }
              return fresh;
            });
    return found;
  }

  /** The nodes that have a live copy. */
  public BitSet copiedOriginals() {
    BitSet copied = new BitSet();
    originals.forEachChange(
        IntColumn.NONE,
        node -> {
          if (isLive(node)) {
            copied.set(originals.get(node));
          }
        });
    return copied;
  }

  public Look look(int node) {
    return Objects.requireNonNullElse(looks.get(node), Look.PLAIN);
  }

  /** What is drawn for a mesh under a look, a part for each material slot. Worth keeping. */
  public List<Part> parts(int mesh, Look look) {
    var primitives = model.mesh(mesh);
    return IntStream.range(0, primitives.size())
        .mapToObj(slot -> look.slot(slot).dress(model, primitives.get(slot)))
        .toList();
  }

  /** The ids of the library's textures. */
  public IntStream images() {
    return model.table(Kind.IMAGE).ids();
  }
}
