package dev.diorama.editor.value;

import dev.diorama.assets.Blob;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.References;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** One of the records of a sealed interface, told apart by the member {@code type}. */
public record UnionType<T>(List<RecordType<? extends T>> cases) implements ValueType<T> {
  public static final String TAG = "type";

  @SuppressWarnings("unchecked")
  private RecordType<T> caseOf(T value) {
    return (RecordType<T>) RecordType.of(value.getClass());
  }

  @Override
  public String description() {
    return cases.stream()
        .map(each ->
            "{%s: \"%s\", %s}".formatted(TAG, each.name(), String.join(", ", each.memberNames())))
        .collect(Collectors.joining(" or "));
  }

  @Override
  public Json write(T value, Naming naming) {
    return JsonObject.EMPTY
        .with(TAG, caseOf(value).name())
        .filledFrom(caseOf(value).write(value, naming));
  }

  @Override
  public T read(JsonCursor json, Naming naming) {
    RecordType<? extends T> chosen =
        Spelling.require(json.get(TAG).text(), TAG, cases, RecordType::name);
    return chosen.read(
        new JsonCursor(json.parent(), json.step(), json.object().without(TAG)), naming);
  }

  @Override
  public boolean hasReferences() {
    return cases.stream().anyMatch(RecordType::hasReferences);
  }

  @Override
  public T renumbered(T value, References.Renumbering renumbering) {
    return caseOf(value).renumbered(value, renumbering);
  }

  @Override
  public void forEachBlob(T value, Consumer<Blob> action) {
    caseOf(value).forEachBlob(value, action);
  }

  @Override
  public long bytes(T value) {
    return caseOf(value).bytes(value);
  }
}
