package dev.diorama.editor.document;

import dev.diorama.assets.column.Chunked;
import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.Scene;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One glTF model that holds the scenes and the library alike, with the keys and the components of
 * its rows. It is immutable, and compared by identity.
 *
 * <p>A node's id is its row. A deleted node keeps its row and its place in its parent's list, so a
 * walk must ask {@link #isLive}. A library model is a tree of template rows that is in no scene.
 */
public final class Document {
  private static final Document BLANK =
      new Document(
          new Parts(
              Model.EMPTY,
              IntColumn.ZEROS,
              Origins.NONE,
              Origins.NONE,
              Collections.nCopies(EntityType.ALL.size(), RowKeys.NONE),
              Map.of(),
              0,
              1),
          null);

  /** All that tells one document from another. Columns are equal only if they are the same. */
  record Parts(
      Model model,
      IntColumn flags,
      Origins origins,
      Origins prefabs,
      List<RowKeys> rows,
      Map<ColumnComponent<?>, Column<?>> columns,
      int scene,
      int serial) {}

  private final Parts parts;
  private final Column<Look> looks;
  private final Library library;

  Document(Parts parts, @Nullable Document before) {
    this.parts = parts;
    looks = column(Look.COMPONENT);
    library = Library.of(this, before == null ? null : before.library);
  }

  /** With no row at all, not even a scene: only to be filled by a {@link Draft}. */
  public static Document blank() {
    return BLANK;
  }

  /** A document of a file, whose ids are the file's indices. Its keys follow from them. */
  public static Document of(Model file) {
    Model model =
        file.scenes().isEmpty()
            ? new Model(
                file.nodes(), List.of(new Scene(file.roots())), -1, file.tables(), file.root())
            : file;
    Draft draft = new Draft(BLANK, model);
    draft.numberRows(type -> Keys.fixed(type.name()));
    draft.orderChildren(0);
    model.scenes().forEach(scene -> draft.order(scene.roots()));
    draft.showScene(Math.max(file.scene(), 0));
    draft.reserveNames(file.nodes());
    int opened = draft.add(EntityType.FILE);
    draft.setKey(EntityType.FILE, opened, Keys.fixed("file").next());
    Library.OPENED.set(draft, opened, GltfPassthrough.ofOpened(file));
    return draft.build();
  }

  /** One empty scene, and an empty library. */
  public static Document empty() {
    return of(new Model(Nodes.EMPTY, List.of(new Scene(Ids.EMPTY)), 0, Map.of(), JsonObject.EMPTY));
  }

  Parts parts() {
    return parts;
  }

  public Model model() {
    return parts.model;
  }

  public Nodes nodes() {
    return parts.model.nodes();
  }

  /** Each node's {@link Flag}s. */
  public IntColumn flags() {
    return parts.flags;
  }

  public Column<Look> looks() {
    return looks;
  }

  /**
   * Lead from a copy to a model's template or to a node of an opened file. Skins and animations
   * name those, and reach their copies this way.
   */
  public Origins origins() {
    return parts.origins;
  }

  /** Lead from a copy to a prefab's template. A row can have both origins. */
  public Origins prefabs() {
    return parts.prefabs;
  }

  public IntColumn placements() {
    return origins().placements();
  }

  public IntColumn originals() {
    return origins().originals();
  }

  public Library library() {
    return library;
  }

  /** The index of the scene that is shown and edited. */
  public int scene() {
    return parts.scene;
  }

  /** No name ends in this number or a higher one. */
  public int serial() {
    return parts.serial;
  }

  RowKeys rows(EntityType type) {
    return parts.rows.get(type.index());
  }

  /** The number of rows, deleted and vacant ones included. */
  public int size(EntityType type) {
    return rows(type).size();
  }

  public long key(EntityType type, int row) {
    return rows(type).keys().get(row);
  }

  public long key(int node) {
    return key(EntityType.NODE, node);
  }

  /** See {@link RowKeys#order}. */
  public double order(EntityType type, int row) {
    return rows(type).order().get(row, 0);
  }

  /** Whether there is such a row, and it is neither deleted nor vacant. */
  public boolean has(EntityType type, int row) {
    Kind kind = type.gltf();
    if (row < 0 || row >= size(type)) {
      return false;
    }
    if (kind != null) {
      return kind == Kind.NODE ? !isDeleted(row) : model().table(kind).has(row);
    }
    return components(type).stream().anyMatch(component -> component.has(this, row))
        || type.equals(EntityType.SETTINGS);
  }

  /** Those that rows of this type may have in this document. */
  public List<Component<?>> components(EntityType type) {
    List<Component<?>> all = new ArrayList<>(GltfComponents.of(type));
    for (ColumnComponent<?> component : parts.columns.keySet()) {
      if (component.entity().equals(type)) {
        all.add(component);
      }
    }
    return all;
  }

  /** Those that they may have here or in another. */
  public List<Component<?>> components(EntityType type, Document other) {
    List<Component<?>> all = components(type);
    other.parts.columns.keySet().stream()
        .filter(each -> each.entity().equals(type) && !parts.columns.containsKey(each))
        .forEach(all::add);
    return all;
  }

  @SuppressWarnings("unchecked")
  <T> Column<T> column(ColumnComponent<T> component) {
    return (Column<T>) parts.columns.getOrDefault(component, Column.empty());
  }

  /**
   * The rows of an earlier document whose components, or for nodes whose parents, may differ here.
   */
  public BitSet changedSince(Document before, EntityType type) {
    BitSet changed = new BitSet();
    for (ColumnChange columns : columnsChangedSince(before, type)) {
      columns.old.forEachChange(columns.fresh, before.size(type), changed::set);
    }
    return changed;
  }

  /** The same for its template rows alone, at far less cost when many other nodes have changed. */
  BitSet templatesChangedSince(Document before) {
    List<ColumnChange> all = columnsChangedSince(before, EntityType.NODE);
    BitSet changed = new BitSet();
    before
        .flags()
        .forEachChangedChunk(
            IntColumn.ZEROS,
            before.nodes().size(),
            first -> {
              int end = isShared(all, first) ? first : first + Chunked.ROWS;
              for (int row = first; row < end; row++) {
                for (int i = 0; before.isTemplate(row) && i < all.size(); i++) {
                  if (!all.get(i).old.same(row, all.get(i).fresh, row)) {
                    changed.set(row);
                  }
                }
              }
            });
    return changed;
  }

  private static boolean isShared(List<ColumnChange> all, int row) {
    for (ColumnChange columns : all) {
      if (!columns.old.shares(columns.fresh, row)) {
        return false;
      }
    }
    return true;
  }

  private record ColumnChange(Chunked<Object> old, Chunked<Object> fresh) {}

  @SuppressWarnings("unchecked")
  private List<ColumnChange> columnsChangedSince(Document before, EntityType type) {
    Set<ColumnChange> all = new LinkedHashSet<>();
    BiConsumer<Chunked<?>, Chunked<?>> compare =
        (old, fresh) -> {
          if (!old.equals(fresh)) {
            all.add(new ColumnChange((Chunked<Object>) old, (Chunked<Object>) fresh));
          }
        };
    components(type, before)
        .forEach(each -> compare.accept(each.column(before), each.column(this)));
    if (type.equals(EntityType.NODE)) {
      compare.accept(before.nodes().parents(), nodes().parents());
      compare.accept(before.nodes().childLists(), nodes().childLists());
    }
    return List.copyOf(all);
  }

  /** The shown scene's roots, deleted ones included. */
  public Ids roots() {
    return model().scenes().get(scene()).roots();
  }

  /** A node's children, or for -1 the roots; deleted ones included. */
  public Ids children(int parent) {
    return parent < 0 ? roots() : nodes().children(parent);
  }

  public boolean is(Flag flag, int node) {
    return flag.in(parts.flags.get(node));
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

  /** The live nodes that have a flag. */
  public Selection having(Flag flag) {
    BitSet found = new BitSet();
    flags().forEachRow(node -> found.set(node, is(flag, node) && isLive(node)));
    return Selection.of(found);
  }

  /** The nodes below these, and these themselves, without the deleted ones. */
  public BitSet subtrees(Ids roots) {
    BitSet found = new BitSet();
    nodes()
        .descend(
            roots,
            node -> {
              boolean fresh = !found.get(node) && !isDeleted(node);
              if (fresh) {
                found.set(node);
              }
              return fresh;
            });
    return found;
  }

  /** The row of a prefab, else of a model, that the node is a copy of; -1 if it is of neither. */
  public int template(int node) {
    int row = direct(node).original(node);
    return isTemplate(row) ? row : -1;
  }

  /**
   * Whether a node is a prefab's row or a copy of it, also through other prefabs in which that is
   * nested.
   */
  public boolean isCopyOf(int node, int prefabRow) {
    int original = node;
    while (original >= 0 && original != prefabRow) {
      original = prefabs().original(original);
    }
    return original >= 0;
  }

  /** The root of the placing that made the node a copy of its {@link #template}. */
  public int placement(int node) {
    return direct(node).placement(node);
  }

  private Origins direct(int node) {
    return prefabs().original(node) >= 0 ? prefabs() : origins();
  }

  /** The library model that this node is the root of a placement of; else -1. */
  public int placedModel(int node) {
    int template = template(node);
    return template >= 0 && placement(node) == node && library.isModel(template) ? template : -1;
  }

  /**
   * The root of the placed prefab, else of the placed model, that holds the node; else the node.
   */
  public int whole(int node) {
    int root = placement(node);
    return template(node) >= 0 && !isDeleted(root) && nodes().isWithin(node, root) ? root : node;
  }

  /** Whether a part is still under the copy of its template's parent. A root never is. */
  public boolean isInPlace(int node) {
    int parent = nodes().parent(node);
    return parent >= 0
        && template(node) >= 0
        && placement(parent) == placement(node)
        && template(parent) == nodes().parent(template(node));
  }

  /** The rows that a copy which is not deleted leads to, in a scene or in a prefab. */
  public BitSet copiedOriginals() {
    BitSet copied = new BitSet();
    for (IntColumn originals : List.of(originals(), prefabs().originals())) {
      originals.forEachRow(node -> {
        if (!isDeleted(node)) {
          copied.set(originals.get(node));
        }
      });
    }
    return copied;
  }

  /** The first node at or under this one that has a mesh, in the tree's order; else -1. */
  public int firstWithMesh(int root) {
    // Each pair is a node and the index of its next child, so a group of a million costs one step.
    IntList path = new IntList();
    for (int node = root; ; ) {
      if (!isDeleted(node)) {
        if (nodes().mesh(node) >= 0) {
          return node;
        }
        path.add(node);
        path.add(0);
      }
      node = -1;
      while (node < 0) {
        if (path.isEmpty()) {
          return -1;
        }
        int next = path.removeLast();
        Ids children = nodes().children(path.get(path.size() - 1));
        if (next < children.size()) {
          node = children.get(next);
          path.add(next + 1);
        } else {
          var _ = path.removeLast();
        }
      }
    }
  }

  public Look look(int node) {
    return Objects.requireNonNullElse(looks.get(node), Look.PLAIN);
  }

  /** What is drawn for a mesh under a look, a part for each material slot. Worth keeping. */
  public List<DrawnPrimitive> parts(int mesh, Look look) {
    var primitives = Variants.primitives(this, mesh);
    return IntStream.range(0, primitives.size())
        .mapToObj(slot -> look.slot(slot).dress(model(), primitives.get(slot)))
        .toList();
  }

  /** The ids of the library's textures. */
  public IntStream images() {
    return model().table(Kind.IMAGE).ids();
  }
}
