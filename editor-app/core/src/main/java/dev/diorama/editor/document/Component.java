package dev.diorama.editor.document;

import dev.diorama.assets.column.Chunked;
import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.column.Runs;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonText;
import dev.diorama.assets.model.References;
import dev.diorama.editor.value.Naming;
import dev.diorama.editor.value.ValueType;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;

/**
 * One kind of state that rows can have, as in an entity-component system. It says how its values
 * are copied, compared, renumbered, sized and stored, so that copying, joining, undo's budget and
 * saving loop over the components and know none by name.
 */
public interface Component<T> {
  /** Which other rows get a row's value. */
  enum Scope {
    /** None. */
    OWN,
    /** Its duplicates. */
    COPIED,
    /** Its duplicates, and the copies of a template's part, which follow it until they differ. */
    INHERITED_BY_PARTS,
    /** The same, and a placement's root has it from the template's root. */
    INHERITED;

    public boolean isInheritedBy(boolean root) {
      return this == INHERITED || (this == INHERITED_BY_PARTS && !root);
    }
  }

  EntityType entity();

  /** The member of a stored record. */
  String member();

  ValueType<T> type();

  Scope scope();

  /** Null for the default, which costs no memory and is not stored. */
  @Nullable T get(Document document, int row);

  void set(Draft draft, int row, @Nullable T value);

  /** The storage, for finding what differs between two documents. */
  Chunked<?> column(Document document);

  default boolean has(Document document, int row) {
    return !column(document).isDefault(row);
  }

  default boolean same(Document a, int rowA, Document b, int rowB) {
    return same(get(a, rowA), get(b, rowB));
  }

  /** Whether two values mean the same, so that one does not override the other. */
  default boolean same(@Nullable T a, @Nullable T b) {
    return Objects.equals(a, b);
  }

  default void copy(Draft draft, int row, Document from, int source) {
    set(draft, row, get(from, source));
  }

  /** The same for a run of rows that have nothing yet. */
  default void copy(Draft draft, int row, Document from, int source, int count) {
    column(from)
        .forEachRow(source, source + count, each -> copy(draft, row + each - source, from, each));
  }

  /** What copies runs of another document's rows, with the ids that their references have here. */
  default Runs.Visitor copier(Draft draft, Document from, References.Renumbering renumbering) {
    boolean isOfNodes = entity().equals(EntityType.NODE);
    if (isOfNodes && !type().hasReferences()) {
      return (target, source, count) -> copy(draft, target, from, source, count);
    }
    Function<T, T> renumbered =
        column(from) instanceof Column
            ? new IdentityMemo<>(value -> type().renumbered(value, renumbering))
            : value -> type().renumbered(value, renumbering);
    return (target, source, count) -> {
      IntConsumer copying =
          row -> {
            T value = get(from, row);
            if (value != null) {
              set(draft, target + row - source, renumbered.apply(value));
            }
          };
      if (isOfNodes) {
        column(from).forEachRow(source, source + count, copying);
      } else {
        IntStream.range(source, source + count).forEach(copying);
      }
    };
  }

  /**
   * Sets a row from the JSON at the parser's token. A component that a million rows have does it
   * without making an object of the value.
   */
  default void read(Draft draft, int row, JsonParser in, Naming naming) {
    set(draft, row, type().read(JsonCursor.of(member(), JsonText.read(in)), naming));
  }

  /** The reverse, for a row that {@link #has} a value. */
  default void write(Document document, int row, JsonGenerator out, Naming naming) {
    JsonText.write(type().write(Objects.requireNonNull(get(document, row)), naming), out);
  }

  /** Visits the rows that may differ. */
  @SuppressWarnings("unchecked")
  default void forEachChange(Document a, Document b, IntConsumer action) {
    ((Chunked<Object>) column(a)).forEachChange((Chunked<Object>) column(b), action);
  }

  /** A three-way merge: what becomes of a copy's value when the one that it follows changes. */
  default Function<@Nullable T, @Nullable T> following(@Nullable T old, @Nullable T fresh) {
    return own -> Objects.equals(own, old) ? fresh : own;
  }

  /**
   * Whether its JSON is an object whose members each get a line in a record, so that git merges
   * changes to different ones.
   */
  default boolean isStoredByLines() {
    return false;
  }

  /** What brings its rows up to date at the end of each edit. Components may share one. */
  default @Nullable Reaction reaction() {
    return null;
  }

  /** {@code before} is the document that the edit began with. */
  @FunctionalInterface
  interface Reaction {
    void apply(Document before, Draft draft);

    /**
     * Whether it derives data from the rest of the document, and so comes after all that do not.
     */
    default boolean isDerivation() {
      return false;
    }
  }
}
