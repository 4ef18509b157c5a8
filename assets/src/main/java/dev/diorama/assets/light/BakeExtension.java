package dev.diorama.assets.light;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.mesh.LightmapUvs;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector2i;
import org.joml.Vector2ic;
import org.jspecify.annotations.Nullable;

/**
 * The glTF extension in which an export for the web carries baked light. docs/baked-light-format.md
 * describes it.
 */
public final class BakeExtension {
  public static final String NAME = "DIORAMA_baked_light";

  /** A vertex attribute, in the steps of {@link LightmapUvs}. */
  public static final String UV = "_LIGHTMAP_UV";

  /** An attribute of GPU instances: what {@link #placeOf} is for a plain node. */
  public static final String PLACE = "_LIGHTMAP_PLACE";

  private static final String LIGHTMAP = "extensions/" + NAME + "/lightmap";

  private BakeExtension() {}

  /** A node's JSON with the texel at which its lightmap UVs are 0; unchanged for none. */
  public static JsonObject withPlace(JsonObject node, @Nullable Vector2ic place) {
    return place == null
        ? node
        : node.withAt(LIGHTMAP, Json.array(Stream.of(Json.of(place.x()), Json.of(place.y()))));
  }

  public static @Nullable Vector2i placeOf(JsonObject node) {
    List<JsonCursor> numbers = JsonCursor.of("", node).extension(NAME).get("lightmap").elements();
    return numbers.size() == 2
        ? new Vector2i(numbers.get(0).natural(), numbers.get(1).natural())
        : null;
  }

  /**
   * Whether a node has nothing but its place, which does not keep it from being instanced or
   * merged.
   */
  public static boolean isOnlyPlace(JsonObject node) {
    return node.size() == 1 && node.object("extensions").size() == 1 && node.at(LIGHTMAP) != null;
  }
}
