package dev.diorama.editor.value;

import dev.diorama.assets.Blob;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import java.util.function.Consumer;

/** Bytes, which JSON names by their hash. */
public enum BlobType implements ValueType<Blob> {
  INSTANCE;

  @Override
  public String description() {
    return "the hash of a blob";
  }

  @Override
  public Json write(Blob value, Naming naming) {
    return naming.nameBlob(value);
  }

  @Override
  public Blob read(JsonCursor json, Naming naming) {
    return naming.findBlob(json);
  }

  @Override
  public void forEachBlob(Blob value, Consumer<Blob> action) {
    action.accept(value);
  }
}
