package dev.diorama.assets.model;

import dev.diorama.assets.Blob;
import dev.diorama.assets.json.JsonObject;
import org.jspecify.annotations.Nullable;

/**
 * One glTF object as the file had it, except that a buffer view, an image or another of {@link
 * Kind#FILES} holds its bytes in place of the members that said where they lay. A file keeps its
 * relative {@code uri}.
 */
public record Entry(JsonObject json, @Nullable Blob bytes) {
  public Entry(JsonObject json) {
    this(json, null);
  }

  /** This entry with other JSON; itself, if that is the JSON it has. */
  @SuppressWarnings("ReferenceEquality")
  public Entry with(JsonObject other) {
    return other == json ? this : new Entry(other, bytes);
  }

  /** This entry of that kind with its references renumbered. */
  public Entry renumbered(Kind kind, References.Renumbering renumbering) {
    return with(References.renumber(kind, json, renumbering));
  }

  public String name() {
    return json.text("name");
  }
}
