package dev.diorama.editor.document;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntMemo;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Instantiates the library's templates. A part's key derives from its root's and its template's.
 */
public final class Placer {
  /** Rows that a placement has already, as when it is read from a file. */
  public interface Existing {
    Existing NONE = new Existing() {};

    /** The row for this part, which would have this key, or -1. */
    default int row(int root, int part, long key) {
      return -1;
    }

    /** Whether the row has a value of its own. */
    default boolean overrides(int row, Component<?> component) {
      return false;
    }

    /** Whether the row has a parent of its own, or an order among its siblings. */
    default boolean hasParent(int row) {
      return false;
    }

    default boolean hasOrder(int row) {
      return false;
    }
  }

  /**
   * One row of a template.
   *
   * @param parent an index into the template's parts; -1 for its root
   * @param placement likewise, the root of the placed model that it is in, if the template is a
   *     prefab's
   * @param values the components that it passes on
   */
  record Part(int row, int parent, int placement, boolean ofPrefab, List<Component<?>> values) {}

  private final Draft draft;
  private final Document from;
  private final IntMemo<List<Part>> templates = new IntMemo<>(this::partsOf);

  /** {@code from} is the draft's document at a time when it had the templates. */
  Placer(Draft draft, Document from) {
    this.draft = draft;
    this.from = from;
  }

  boolean isFor(Document document) {
    return from.equals(document);
  }

  /** Returns the root of a new placement, which has no name and no parent yet. */
  public int place(int model) {
    return fill(draft.nodes().add(), model, Existing.NONE)[0];
  }

  /** One of the template rows that placing copies. Parents come first. */
  public int row(int model, int index) {
    return parts(model).get(index).row();
  }

  public int size(int model) {
    return parts(model).size();
  }

  /** Makes a node the root of a placement, and returns a row for each {@link #row} of the model. */
  public int[] fill(int root, int model, Existing existing) {
    List<Part> parts = parts(model);
    int[] rows = new int[parts.size()];
    rows[0] = root;
    for (int index = 0; index < rows.length; index++) {
      Part part = parts.get(index);
      if (index > 0) {
        rows[index] = existing.row(root, part.row(), keyOf(root, part.row()));
      }
      instantiate(parts, index, rows, existing);
    }
    for (int index = 0; index < rows.length; index++) {
      passOnOrigin(parts.get(index), rows[index], rows, existing);
    }
    return rows;
  }

  private long keyOf(int root, int part) {
    return Keys.derive(draft.key(root), from.key(part));
  }

  /** Fills {@code rows[index]}, which it adds if it is -1. */
  void instantiate(List<Part> parts, int index, int[] rows, Existing existing) {
    Part part = parts.get(index);
    if (rows[index] < 0) {
      rows[index] = draft.nodes().add();
      draft.setKey(EntityType.NODE, rows[index], keyOf(rows[0], part.row()));
    }
    int row = rows[index];
    for (Component<?> component : part.values()) {
      if (!existing.overrides(row, component)) {
        component.copy(draft, row, from, part.row());
      }
    }
    (part.ofPrefab() ? draft.prefabs() : draft.origins()).set(row, rows[0], part.row());
    if (index > 0 && !existing.hasOrder(row)) {
      draft.setOrder(EntityType.NODE, row, from.order(EntityType.NODE, part.row()));
    }
    if (index > 0 && !existing.hasParent(row)) {
      draft.set(Flag.TEMPLATE, row, draft.is(Flag.TEMPLATE, rows[part.parent()]));
      draft.attach(row, rows[part.parent()]);
    }
  }

  /**
   * Gives the copy of a prefab's row that row's origin in a model. Call it once all the rows are
   * there, since a part may have been moved ahead of its model's root.
   */
  void passOnOrigin(Part part, int row, int[] rows, Existing existing) {
    int original = from.origins().original(part.row());
    if (original >= 0 && original != row && !existing.overrides(row, Origins.OF_MODEL)) {
      draft
          .origins()
          .set(row, rows[part.placement()] < 0 ? rows[0] : rows[part.placement()], original);
    }
  }

  /** A prefab passes on the deleted parts of the models in it, which a skin may need. */
  static boolean isPassedOn(Document document, int row) {
    int template = document.template(row);
    return !document.isDeleted(row)
        || (template >= 0
            && !document.isDeleted(template)
            && !document.isDeleted(document.placement(row)));
  }

  List<Part> parts(int model) {
    return templates.get(model);
  }

  private List<Part> partsOf(int model) {
    boolean ofPrefab = Objects.requireNonNull(Library.DEFINITION.get(from, model)).prefab();
    Map<Integer, Integer> indices = new LinkedHashMap<>();
    from.nodes()
        .descend(
            Ids.of(model),
            row -> isPassedOn(from, row) && indices.put(row, indices.size()) == null);
    return indices.keySet().stream()
        .map(row ->
            new Part(
                row,
                indices.getOrDefault(from.nodes().parent(row), -1),
                indices.getOrDefault(from.origins().placement(row), 0),
                ofPrefab,
                passedOn(row, row == model)))
        .toList();
  }

  private List<Component<?>> passedOn(int row, boolean isRoot) {
    return from.components(EntityType.NODE).stream()
        .filter(each ->
            (each == Flag.DELETED || each.scope().isInheritedBy(isRoot)) && each.has(from, row))
        .toList();
  }
}
