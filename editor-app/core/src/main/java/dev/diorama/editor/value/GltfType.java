package dev.diorama.editor.value;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.References;
import java.util.function.BiFunction;

/** A glTF object, whose indices {@link References} finds. */
public record GltfType(BiFunction<JsonCursor, References.Rewriting, JsonObject> rewriter)
    implements ValueType<JsonObject> {
  /** A scene's members besides its nodes. */
  public static final GltfType SCENE = new GltfType(References::rewriteScene);

  public GltfType(Kind kind) {
    this((json, rewriting) -> References.rewrite(kind, json, rewriting));
  }

  @Override
  public String description() {
    return "a glTF object";
  }

  @Override
  public Json write(JsonObject json, Naming naming) {
    return rewriter.apply(
        JsonCursor.of("", json), (target, row) -> naming.name(target, row.natural()));
  }

  @Override
  public JsonObject read(JsonCursor json, Naming naming) {
    return rewriter.apply(
        json,
        (target, name) -> {
          int row = naming.find(target, name);
          return row < 0 ? null : Json.of(row);
        });
  }

  @Override
  public JsonObject empty() {
    return JsonObject.EMPTY;
  }

  @Override
  public boolean hasReferences() {
    return true;
  }

  @Override
  public JsonObject renumbered(JsonObject json, References.Renumbering renumbering) {
    return rewriter.apply(JsonCursor.of("", json), renumbering.asRewriting());
  }

  @Override
  public long bytes(JsonObject json) {
    return 200;
  }
}
