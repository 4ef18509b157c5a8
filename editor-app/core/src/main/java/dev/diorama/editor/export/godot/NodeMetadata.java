package dev.diorama.editor.export.godot;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.ExtrasValue;
import dev.diorama.editor.document.NodeLinks;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A node's properties as its metadata. */
final class NodeMetadata {
  private NodeMetadata() {}

  /**
   * Godot takes only an identifier as a name, so all of them are also in one dictionary under their
   * own names, as its glTF importer has them.
   *
   * @param written the scene's node for a node of the model, if it has one
   */
  static void set(SceneNode node, JsonObject json, IntFunction<@Nullable SceneNode> written) {
    Map<String, GodotValue> extras = new LinkedHashMap<>();
    for (String key : ExtrasValue.properties(json)) {
      Json value = Objects.requireNonNull(ExtrasValue.property(key).in(json));
      SceneNode target = written.apply(NodeLinks.row(value));
      extras.put(
          key,
          !NodeLinks.isLink(value)
              ? GodotValue.of(value)
              : target == null ? new GodotValue.Literal("NodePath(\"\")") : node.pathTo(target));
    }
    extras.forEach((key, value) -> {
      String name = key.replaceAll("\\W", "_").replaceFirst("^(?=\\d|$)", "_");
      if (name.equals(key) || !extras.containsKey(name)) {
        node.set("metadata/" + name, value);
      }
    });
    Json emitter = json.at("extras/diorama/emitter");
    if (emitter != null) {
      extras.put(ExtrasValue.OURS, GodotValue.of(JsonObject.EMPTY.with("emitter", emitter)));
    }
    Json bare = ExtrasValue.nameless(json);
    if (!extras.isEmpty() || bare != null) {
      node.properties.putIfAbsent(
          "metadata/extras", bare != null ? GodotValue.of(bare) : GodotValue.dictionary(extras));
    }
  }
}
