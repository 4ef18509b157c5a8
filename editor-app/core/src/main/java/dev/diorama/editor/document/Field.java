package dev.diorama.editor.document;

import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.NumberType;
import dev.diorama.editor.value.RecordType;
import dev.diorama.editor.value.Spelling;
import dev.diorama.editor.value.TupleType;
import dev.diorama.editor.value.ValueType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that can be read and set, declared once. The inspector's row, the argument of {@code
 * set} and the reference page all come from this.
 *
 * @param name as a script spells it, such as {@code light.intensity}
 * @param label the inspector's caption
 */
public record Field<T>(
    String name,
    String label,
    String description,
    EntityType entity,
    ValueType<T> type,
    FieldAccess<T> access) {
  /** Null if the row has no such thing, as a node with no light has no intensity. */
  public @Nullable T get(Document document, int row) {
    return access.get(document, row);
  }

  /** A field for each component of a record, but those without a {@link Doc}. */
  public static <R> List<Field<?>> ofRecord(
      String prefix, EntityType entity, Class<R> record, FieldAccess<R> access) {
    RecordType<R> type = RecordType.of(record);
    return type.members().stream()
        .filter(member -> !member.doc().value().isEmpty())
        .<Field<?>>map(member ->
            new Field<>(
                prefix + member.name(),
                member.label(),
                member.doc().value(),
                entity,
                member.type(),
                access.part(member::in, (whole, value) -> type.with(whole, member, value))))
        .toList();
  }

  /** The one of this name, whose type the caller knows. */
  @SuppressWarnings("unchecked")
  public static <T> Field<T> named(String name, List<Field<?>> among) {
    return (Field<T>) Spelling.require(name, "field", among, Field::name);
  }

  /** One number of a tuple, such as {@code position.x}. */
  public Field<Double> part(int index) {
    TupleType<T> tuple = (TupleType<T>) type;
    return new Field<>(
        name + "." + tuple.letters().charAt(index),
        label,
        description,
        entity,
        NumberType.ofDouble(NumberType.ANY.min(), NumberType.ANY.max(), tuple.unit(), tuple.step()),
        access.part(
            value -> tuple.numbers().apply(value)[index],
            (value, number) -> tuple.with(value, index, number)));
  }

  /** The command that sets it on these rows; on none for a setting. */
  public SetField<T> set(Targets rows, T value) {
    return new SetField<>(rows, this, value, SetField.Operation.SET);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Field<?> field && name.equals(field.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}
