package dev.diorama.editor.document;

import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.JsonObject;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A lens: where a {@link Field}'s value lies. */
public interface FieldAccess<T> {
  /** Null if the row has no such thing. */
  @Nullable T get(Document document, int row);

  /** Puts each row's value through a function, passing over those that have none. */
  void change(Draft draft, Ids rows, UnaryOperator<T> change);

  /** One row at a time. */
  static <T> FieldAccess<T> of(Reader<T> reader, Writer<T> writer) {
    return new FieldAccess<>() {
      @Override
      public @Nullable T get(Document document, int row) {
        return reader.get(document, row);
      }

      @Override
      public void change(Draft draft, Ids rows, UnaryOperator<T> change) {
        Document document = draft.before();
        rows.forEach(row -> {
          T old = reader.get(document, row);
          T fresh = old == null ? null : change.apply(old);
          if (fresh != null && !fresh.equals(old)) {
            writer.set(draft, row, fresh);
          }
        });
      }
    };
  }

  /** A component, where a row has it. */
  static <T> FieldAccess<T> of(Component<T> component) {
    return of(component::get, component::set);
  }

  /** A component that every row has, if only by default. */
  static <T> FieldAccess<T> of(Component<T> component, Supplier<T> usual) {
    return of(
        (document, row) -> Objects.requireNonNullElseGet(component.get(document, row), usual),
        (draft, row, value) -> component.set(draft, row, value.equals(usual.get()) ? null : value));
  }

  /** A node's rare glTF members. Nodes that shared them share the result. */
  FieldAccess<JsonObject> NODE_JSON =
      new FieldAccess<>() {
        @Override
        public JsonObject get(Document document, int row) {
          return document.nodes().rest(row);
        }

        @Override
        public void change(Draft draft, Ids rows, UnaryOperator<JsonObject> change) {
          IdentityMemo<JsonObject, JsonObject> changing =
              new IdentityMemo<>(own -> {
                JsonObject changed = change.apply(own);
                return changed.equals(own) ? own : changed;
              });
          rows.forEach(
              row -> draft.nodes().setRest(row, changing.apply(draft.before().nodes().rest(row))));
        }
      };

  /** A part of the value, where {@code read} finds one. */
  default <P> FieldAccess<P> part(Function<T, @Nullable P> read, BiFunction<T, P, T> with) {
    FieldAccess<T> whole = this;
    return new FieldAccess<>() {
      @Override
      public @Nullable P get(Document document, int row) {
        T value = whole.get(document, row);
        return value == null ? null : read.apply(value);
      }

      @Override
      public void change(Draft draft, Ids rows, UnaryOperator<P> change) {
        whole.change(
            draft,
            rows,
            value -> {
              P old = read.apply(value);
              P fresh = old == null ? null : change.apply(old);
              return fresh == null || fresh.equals(old) ? value : with.apply(value, fresh);
            });
      }
    };
  }

  /** The value, where it passes a test. */
  default FieldAccess<T> where(Predicate<T> test) {
    return part(value -> test.test(value) ? value : null, (_, value) -> value);
  }

  /** The value, where it is of this class. */
  default <P extends T> FieldAccess<P> as(Class<P> type) {
    return part(value -> type.isInstance(value) ? type.cast(value) : null, (_, value) -> value);
  }

  /** Reads one row. */
  @FunctionalInterface
  interface Reader<T> {
    @Nullable T get(Document document, int row);
  }

  /** Writes one row. */
  @FunctionalInterface
  interface Writer<T> {
    void set(Draft draft, int row, T value);
  }
}
