package dev.diorama.editor.document;

import dev.diorama.assets.column.Ids;
import java.util.BitSet;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Selections of the shown scene that follow from another. Each takes a pass over all nodes. */
public final class SelectSimilar {
  private SelectSimilar() {}

  /** The placed models and loose instances that have nothing selected in or above them. */
  public static Selection inverse(Document document, Selection selection) {
    BitSet taken = selection.withDescendants(document);
    BitSet above = document.nodes().withAncestors(taken);
    BitSet found = new BitSet();
    shown(document)
        .filter(node -> document.nodes().mesh(node) >= 0 && !above.get(node))
        .forEach(node -> found.set(above.get(document.whole(node)) ? node : document.whole(node)));
    return Selection.of(found);
  }

  /**
   * The copies of the selected models or parts; for nodes of an opened file, their mesh's users.
   */
  public static Selection sameModel(Document document, Selection selection) {
    BitSet templates = ids(selection.stream().map(document::template));
    BitSet meshes =
        ids(
            selection.stream()
                .filter(node -> document.template(node) < 0)
                .map(document.nodes()::mesh));
    return Selection.of(
        shown(document)
            .filter(node ->
                has(templates, document.template(node))
                    || has(meshes, document.nodes().mesh(node))));
  }

  public static Selection sameMaterial(Document document, Selection selection) {
    IntFunction<Ids> materials =
        byAppearance(document, (mesh, look) -> materials(document, mesh, look));
    return sharing(document, materials, used(document, selection, materials));
  }

  public static Selection sameTexture(Document document, Selection selection) {
    IntFunction<Ids> images = ImageUsers.images(document);
    return sharing(document, images, used(document, selection, images));
  }

  public static Selection usersOfMaterial(Document document, int material) {
    return sharing(
        document,
        byAppearance(document, (mesh, look) -> materials(document, mesh, look)),
        ids(IntStream.of(material)));
  }

  /** The same in every scene, and in the library's templates. */
  public static BitSet allUsersOfMaterial(Document document, int material) {
    IntFunction<Ids> uses =
        byAppearance(
            document,
            (mesh, look) ->
                Ids.of(materials(document, mesh, look).stream().filter(id -> id == material)));
    BitSet users = new BitSet();
    for (int node = 0; node < document.nodes().size(); node++) {
      if (!document.isDeleted(node) && !uses.apply(node).isEmpty()) {
        users.set(node);
      }
    }
    return users;
  }

  private static Ids materials(Document document, int mesh, Look look) {
    var slots = document.model().mesh(mesh);
    return Ids.of(
        IntStream.range(0, slots.size()).map(slot -> look.slot(slot).base(slots.get(slot))));
  }

  /** For each node, what follows from its mesh and look, worked out once for each such pair. */
  static IntFunction<Ids> byAppearance(Document document, BiFunction<Integer, Look, Ids> find) {
    IntFunction<Ids> memo = Appearance.memo(document, each -> find.apply(each.mesh(), each.look()));
    return node -> document.nodes().mesh(node) < 0 ? Ids.EMPTY : memo.apply(node);
  }

  private static BitSet used(Document document, Selection selection, IntFunction<Ids> uses) {
    return ids(
        selection.withDescendants(document).stream().flatMap(node -> uses.apply(node).stream()));
  }

  /** The nodes that use any of the sought ids. */
  static Selection sharing(Document document, IntFunction<Ids> uses, BitSet sought) {
    BitSet found = new BitSet();
    shown(document)
        .forEach(node -> {
          Ids used = uses.apply(node);
          for (int i = 0; i < used.size(); i++) {
            if (has(sought, used.get(i))) {
              found.set(node);
            }
          }
        });
    return Selection.of(found);
  }

  private static IntStream shown(Document document) {
    return document.subtrees(document.roots()).stream();
  }

  /** Without the -1s. */
  static BitSet ids(IntStream ids) {
    BitSet set = new BitSet();
    ids.filter(id -> id >= 0).forEach(set::set);
    return set;
  }

  private static boolean has(BitSet set, int id) {
    return id >= 0 && set.get(id);
  }
}
