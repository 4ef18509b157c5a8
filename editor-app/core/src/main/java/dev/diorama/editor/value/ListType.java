package dev.diorama.editor.value;

import dev.diorama.assets.Blob;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.model.References;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Any number of values of one type. A lone text stands for a list of one. */
public record ListType<T>(ValueType<T> element) implements ValueType<List<T>> {
  @Override
  public String description() {
    return "a list, each " + element.description();
  }

  @Override
  public Json write(List<T> values, Naming naming) {
    return Json.array(values.stream().map(value -> element.write(value, naming)));
  }

  @Override
  public List<T> read(JsonCursor json, Naming naming) {
    return (json.value() instanceof Json.Text ? List.of(json) : json.elements())
        .stream().map(each -> element.read(each, naming)).toList();
  }

  @Override
  public List<T> empty() {
    return List.of();
  }

  @Override
  public boolean hasReferences() {
    return element.hasReferences();
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public List<T> renumbered(List<T> values, References.Renumbering renumbering) {
    if (!hasReferences()) {
      return values;
    }
    List<T> others = values.stream().map(value -> element.renumbered(value, renumbering)).toList();
    return IntStream.range(0, others.size()).allMatch(i -> others.get(i) == values.get(i))
        ? values
        : others;
  }

  @Override
  public void forEachBlob(List<T> values, Consumer<Blob> action) {
    values.forEach(value -> element.forEachBlob(value, action));
  }

  /** Two versions of a list share most of its elements. */
  @Override
  public long bytes(List<T> values) {
    return 32 + 8L * values.size();
  }
}
