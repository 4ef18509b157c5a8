package dev.diorama.editor.value;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.References;

/** A record for which a text alone stands, as the value of one member. */
public record ShorthandType<R>(RecordType<R> full, String member) implements ValueType<R> {
  @Override
  public String description() {
    return "%s, or %s".formatted(full.member(member).type().description(), full.description());
  }

  @Override
  public Json write(R value, Naming naming) {
    JsonObject json = full.write(value, naming);
    return json.size() == 1 && json.get(member) instanceof Json.Text text ? text : json;
  }

  @Override
  public R read(JsonCursor json, Naming naming) {
    return full.read(
        json.value() instanceof Json.Text text
            ? new JsonCursor(json.parent(), json.step(), JsonObject.EMPTY.with(member, text))
            : json,
        naming);
  }

  @Override
  public boolean hasReferences() {
    return full.hasReferences();
  }

  @Override
  public R renumbered(R value, References.Renumbering renumbering) {
    return full.renumbered(value, renumbering);
  }
}
