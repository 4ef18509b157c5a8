package dev.diorama.editor.value;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.References;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A list as an object whose members are its indices, without those that hold {@code blank}. Changes
 * to different elements then merge.
 */
public record IndexedType<T>(ValueType<T> element, T blank) implements ValueType<List<T>> {
  @Override
  public String description() {
    return "an object by index, each " + element.description();
  }

  @Override
  public Json write(List<T> values, Naming naming) {
    JsonObject json = JsonObject.EMPTY;
    for (int index = 0; index < values.size(); index++) {
      json =
          values.get(index).equals(blank)
              ? json
              : json.with(Integer.toString(index), element.write(values.get(index), naming));
    }
    return json;
  }

  @Override
  public List<T> read(JsonCursor json, Naming naming) {
    List<T> values = new ArrayList<>();
    for (String key : json.object().keys()) {
      if (!key.matches("\\d{1,5}")) {
        throw json.mustBe(description());
      }
      int index = Integer.parseInt(key);
      values.addAll(Collections.nCopies(Math.max(index + 1 - values.size(), 0), blank));
      values.set(index, element.read(json.get(key), naming));
    }
    return values;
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
  public List<T> renumbered(List<T> values, References.Renumbering renumbering) {
    return new ListType<>(element).renumbered(values, renumbering);
  }
}
