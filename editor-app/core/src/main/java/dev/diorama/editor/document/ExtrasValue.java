package dev.diorama.editor.document;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One value in a node's {@code extras}: a property of the user's, or one of ours.
 *
 * @param isOurs whether it lies under {@code extras.diorama}
 */
public record ExtrasValue(String key, boolean isOurs) {
  public static final ExtrasValue COLLISION = new ExtrasValue("collision", true);
  public static final ExtrasValue ROLE = new ExtrasValue("role", true);
  public static final String EXTRAS = "extras";
  public static final String OURS = "diorama";

  public static ExtrasValue property(String key) {
    return new ExtrasValue(key, false);
  }

  /** The names of a node's properties, in their order. */
  public static List<String> properties(JsonObject node) {
    JsonObject extras = node.object(EXTRAS);
    return extras.keys().stream()
        .filter(key -> !(key.equals(OURS) && extras.get(OURS) instanceof JsonObject))
        .distinct()
        .toList();
  }

  /** A node's extras if they are a bare value, which glTF allows, and not an object. */
  public static @Nullable Json nameless(JsonObject node) {
    Json extras = node.get(EXTRAS);
    return isObjectOrAbsent(extras) ? null : extras;
  }

  /** False if the place where ours belong is taken. */
  public static boolean canHoldOurs(JsonObject node) {
    return nameless(node) == null && isObjectOrAbsent(node.object(EXTRAS).get(OURS));
  }

  private static boolean isObjectOrAbsent(@Nullable Json value) {
    return value == null || value == Json.Literal.NULL || value instanceof JsonObject;
  }

  public @Nullable Json in(JsonObject node) {
    JsonObject extras = node.object(EXTRAS);
    return (isOurs ? extras.object(OURS) : extras).get(key);
  }

  /** The node's JSON with this value, or for null without it. It never overwrites another. */
  public JsonObject set(JsonObject node, @Nullable Json value) {
    if (value == null && in(node) == null) {
      return node;
    }
    if (nameless(node) != null) {
      throw new Refusal(
          "A node has extras that are one value without a name. Name that in the inspector first.");
    }
    if (isOurs ? !canHoldOurs(node) : key.equals(OURS) && canHoldOurs(node)) {
      throw new Refusal(
          "Diorama keeps its own data under “diorama”. A property needs another name.");
    }
    return node.update(
        EXTRAS,
        extras ->
            isOurs ? extras.update(OURS, own -> own.with(key, value)) : extras.with(key, value));
  }

  /** The node's JSON with its {@link #nameless} value, if it has one, under this name. */
  public JsonObject adoptNameless(JsonObject node) {
    Json bare = nameless(node);
    return bare == null ? node : set(node.without(EXTRAS), bare);
  }
}
