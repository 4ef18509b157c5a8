package dev.diorama.editor.value;

import dev.diorama.assets.Blob;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.model.References;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A type that is written as another. */
public record MappedType<T, S>(ValueType<S> form, Function<T, S> to, Function<S, T> from)
    implements ValueType<T> {
  @Override
  public String description() {
    return form.description();
  }

  @Override
  public Json write(T value, Naming naming) {
    return form.write(to.apply(value), naming);
  }

  @Override
  public T read(JsonCursor json, Naming naming) {
    return from.apply(form.read(json, naming));
  }

  @Override
  public @Nullable T empty() {
    S empty = form.empty();
    return empty == null ? null : from.apply(empty);
  }

  @Override
  public boolean hasReferences() {
    return form.hasReferences();
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public T renumbered(T value, References.Renumbering renumbering) {
    S before = to.apply(value);
    S after = form.renumbered(before, renumbering);
    return after == before ? value : from.apply(after);
  }

  @Override
  public void forEachBlob(T value, Consumer<Blob> action) {
    form.forEachBlob(to.apply(value), action);
  }

  @Override
  public long bytes(T value) {
    return form.bytes(to.apply(value));
  }
}
