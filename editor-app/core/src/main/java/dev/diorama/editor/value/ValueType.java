package dev.diorama.editor.value;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.References;
import java.util.function.Consumer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** A type of immutable value. Its JSON serves the stored form and scripts alike. */
public interface ValueType<T> {
  /** For the reference page, such as "a number from 0 to 1". */
  String description();

  Json write(T value, Naming naming);

  /** Refuses JSON of another type, or out of range, by its place. */
  T read(JsonCursor json, Naming naming);

  /** What a member of this type is when it is left out; null if it must be given. */
  default @Nullable T empty() {
    return null;
  }

  /** Whether a value can refer to rows. */
  default boolean hasReferences() {
    return false;
  }

  /** The value with its references changed; the very same one if none changes. */
  default T renumbered(T value, References.Renumbering renumbering) {
    return value;
  }

  default void forEachReference(T value, ObjIntConsumer<Kind> action) {
    var _ =
        renumbered(
            value,
            (kind, row) -> {
              action.accept(kind, row);
              return row;
            });
  }

  default void forEachBlob(T value, Consumer<Blob> action) {}

  /** About how much memory a value takes, without its blobs. */
  default long bytes(T value) {
    return 32;
  }

  /** The nearest value that is in range. */
  default T clamped(T value) {
    return value;
  }

  /** Combines two values number by number, as "add" and "multiply" do. */
  default T combined(T value, T operand, DoubleBinaryOperator operation) {
    throw new Refusal(
        "Only numbers can be added or multiplied, and this is %s.".formatted(description()));
  }
}
