package dev.diorama.editor.document;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.value.Naming;
import org.jspecify.annotations.Nullable;

/** Names rows by their keys, as the stored form does. It only writes. */
public class KeyNaming implements Naming {
  private final Document document;

  public KeyNaming(Document document) {
    this.document = document;
  }

  /**
   * A deleted node and an unloaded image keep their names, so that their going changes no other
   * record.
   */
  @Override
  public @Nullable Json name(Kind kind, int row) {
    EntityType type = EntityType.of(kind);
    boolean present = kind == Kind.IMAGE || kind == Kind.NODE || document.has(type, row);
    return present && document.key(type, row) != 0
        ? Json.of(Keys.text(document.key(type, row)))
        : null;
  }

  @Override
  public int find(Kind kind, JsonCursor name) {
    throw new UnsupportedOperationException();
  }
}
