package dev.diorama.editor.document;

import dev.diorama.assets.column.Column;
import dev.diorama.editor.value.ValueType;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A component that is an immutable object for each row that has it. A feature's state is these. */
public class ColumnComponent<T> implements Component<T> {
  private final EntityType entity;
  private final String member;
  private final Supplier<ValueType<T>> maker;
  private final Scope scope;
  private volatile @Nullable ValueType<T> type;

  /** The type is asked for late, since finding a record's takes longer than most commands do. */
  public ColumnComponent(
      EntityType entity, String member, Supplier<ValueType<T>> type, Scope scope) {
    this.entity = entity;
    this.member = member;
    this.maker = type;
    this.scope = scope;
  }

  /** One value for the whole project. */
  public static <T> ColumnComponent<T> setting(String member, Supplier<ValueType<T>> type) {
    return new ColumnComponent<>(EntityType.SETTINGS, member, type, Scope.OWN);
  }

  @Override
  public final EntityType entity() {
    return entity;
  }

  @Override
  public final String member() {
    return member;
  }

  @Override
  public final ValueType<T> type() {
    ValueType<T> known = type;
    if (known == null) {
      known = maker.get();
      type = known;
    }
    return known;
  }

  @Override
  public final Scope scope() {
    return scope;
  }

  @Override
  public final @Nullable T get(Document document, int row) {
    return column(document).get(row);
  }

  /** A value that equals the one which is there changes nothing. */
  @Override
  public final void set(Draft draft, int row, @Nullable T value) {
    Column.Editor<T> column = draft.column(this);
    if (!Objects.equals(column.get(row), value)) {
      column.set(row, value);
    }
  }

  @Override
  public final void copy(Draft draft, int row, Document from, int source, int count) {
    draft.column(this).copy(row, column(from), source, count);
  }

  @Override
  public final Column<T> column(Document document) {
    return document.column(this);
  }

  @Override
  public final String toString() {
    return member;
  }
}
