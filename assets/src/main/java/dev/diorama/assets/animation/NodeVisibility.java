package dev.diorama.assets.animation;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;

/**
 * {@code KHR_node_visibility}. An invisible node is not drawn, nor is anything under it, and its
 * lights are off. Its camera still works.
 */
public final class NodeVisibility {
  public static final String EXTENSION = "KHR_node_visibility";

  private NodeVisibility() {}

  /** What a node's own JSON says, whatever its ancestors' does. */
  public static boolean isVisible(JsonObject node) {
    return node.object("extensions").object(EXTENSION).get("visible") != Json.Literal.FALSE;
  }

  /** The node's JSON with that set; itself, if it says so already. */
  public static JsonObject with(JsonObject node, boolean visible) {
    return isVisible(node) == visible
        ? node
        : node.update(
            "extensions",
            all -> all.update(EXTENSION, own -> own.with("visible", Json.of(visible))));
  }
}
