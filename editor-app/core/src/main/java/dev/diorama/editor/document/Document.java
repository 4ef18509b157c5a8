package dev.diorama.editor.document;

import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.Scene;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * One model that holds the scene and the library alike, and what the editor knows of each node.
 *
 * <p>A node's id is its row. A deleted node keeps its row and its place in its parent's list, so a
 * walk must ask {@link #isLive}. A library model is a tree of template rows that is in no scene.
 *
 * @param flags each row's {@link Flag}s
 * @param origins lead from a copy to a model's template or to a node of an opened file. Skins and
 *     animations name those, and reach their copies this way.
 * @param prefabs lead from a copy to a prefab's template. A row can have both origins.
 * @param scene the index of the scene that is shown and edited
 * @param serial no name ends in this number or a higher one
 * @param preferences what tools save with the project, each under its own name
 */
public record Document(
    Model model,
    IntColumn flags,
    Column<Look> looks,
    Origins origins,
    Origins prefabs,
    Scatters scatters,
    Library library,
    int scene,
    int serial,
    JsonObject preferences) {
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
        Origins.NONE,
        Origins.NONE,
        Scatters.NONE,
        new Library(
            List.of(), Column.empty(), Ids.EMPTY, List.of(GltfPassthrough.ofOpened(file)), null),
        Math.max(file.scene(), 0),
        NameSerials.after(file.nodes()),
        JsonObject.EMPTY);
  }

  /** One empty scene, and an empty library. */
  public static Document empty() {
    return of(new Model(Nodes.EMPTY, List.of(new Scene(Ids.EMPTY)), 0, Map.of(), JsonObject.EMPTY));
  }

  public Nodes nodes() {
    return model.nodes();
  }

  public IntColumn placements() {
    return origins.placements();
  }

  public IntColumn originals() {
    return origins.originals();
  }

  /** The shown scene's roots, deleted ones included. */
  public Ids roots() {
    return model.scenes().get(scene).roots();
  }

  /** A node's children, or for -1 the roots; deleted ones included. */
  public Ids children(int parent) {
    return parent < 0 ? roots() : nodes().children(parent);
  }

  public boolean is(Flag flag, int node) {
    return flag.in(flags.get(node));
  }

  /** Whether the node is part of the user's scenes: neither deleted nor a template. */
  public boolean isLive(int node) {
    return !isDeleted(node) && !isTemplate(node);
  }

  public boolean isTemplate(int node) {
    return is(Flag.TEMPLATE, node);
  }

  public boolean isDeleted(int node) {
    return is(Flag.DELETED, node);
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

  /** The row of a prefab, else of a model, that the node is a copy of; -1 if it is of neither. */
  public int template(int node) {
    int row = prefabs.original(node) >= 0 ? prefabs.original(node) : origins.original(node);
    return isTemplate(row) ? row : -1;
  }

  /**
   * The root of the placed prefab, else of the placed model, that holds the node; else the node.
   */
  public int whole(int node) {
    int root = prefabs.placement(node) >= 0 ? prefabs.placement(node) : origins.placement(node);
    return template(node) >= 0 && !isDeleted(root) && nodes().isWithin(node, root) ? root : node;
  }

  /** The rows that a copy which is not deleted leads to, in a scene or in a prefab. */
  public BitSet copiedOriginals() {
    BitSet copied = new BitSet();
    for (IntColumn originals : List.of(origins.originals(), prefabs.originals())) {
      originals.forEachChange(
          IntColumn.NONE,
          node -> {
            if (!isDeleted(node)) {
              copied.set(originals.get(node));
            }
          });
    }
    return copied;
  }

  /** The mesh of the first node at or under this one that has any, in the tree's order; else -1. */
  public int firstMesh(int root) {
    int[] mesh = {-1};
    nodes()
        .descend(
            Ids.of(root),
            node -> {
              mesh[0] = mesh[0] < 0 && !isDeleted(node) ? nodes().mesh(node) : mesh[0];
              return mesh[0] < 0;
            });
    return mesh[0];
  }

  public Look look(int node) {
    return Objects.requireNonNullElse(looks.get(node), Look.PLAIN);
  }

  /** What is drawn for a mesh under a look, a part for each material slot. Worth keeping. */
  public List<DrawnPrimitive> parts(int mesh, Look look) {
    var primitives = Variants.primitives(this, mesh);
    return IntStream.range(0, primitives.size())
        .mapToObj(slot -> look.slot(slot).dress(model, primitives.get(slot)))
        .toList();
  }

  /** The ids of the library's textures. */
  public IntStream images() {
    return model.table(Kind.IMAGE).ids();
  }
}
