package dev.diorama.assets.web;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.gltf.Extensions;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonPath;
import dev.diorama.assets.material.Material.TexelUsage;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.References;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** A material's texture references, those that Diorama does not draw included. */
final class TextureInfos {
  private static final List<JsonPath> PLACES =
      References.TEXTURE_INFOS.stream().map(JsonPath::new).toList();

  /** Those that hold a colour, but do not say so in their name. */
  private static final Set<String> COLOURS =
      Set.of("emissiveTexture", "diffuseTexture", "specularGlossinessTexture");

  private TextureInfos() {}

  static List<JsonCursor> of(JsonCursor material) {
    List<JsonCursor> maps = new ArrayList<>();
    rewrite(
        material,
        map -> {
          maps.add(map);
          return map.object();
        });
    return maps;
  }

  static JsonObject rewrite(JsonCursor material, Function<JsonCursor, JsonObject> change) {
    JsonObject json = material.object();
    for (JsonPath place : PLACES) {
      json =
          place.rewrite(
              new JsonCursor(material.parent(), material.step(), json),
              map ->
                  map.value() instanceof JsonObject info && info.has("index")
                      ? change.apply(map)
                      : map.value());
    }
    return json;
  }

  /** The materials that a primitive can have, its variants' included. */
  static Ids materials(JsonCursor primitive) {
    JsonObject mesh =
        JsonObject.EMPTY.with("primitives", Json.array(Stream.of(primitive.object())));
    return References.to(Kind.MATERIAL, Kind.MESH, mesh);
  }

  /** Whether it belongs to an extension that may read anything at all from it. */
  static boolean isForeign(JsonCursor map) {
    JsonCursor owner = Objects.requireNonNull(map.parent());
    JsonCursor above = owner.parent();
    return above != null
        && above.step().equals("extensions")
        && !Extensions.allowsReencoding(owner.step().toString());
  }

  static String name(JsonCursor map) {
    return map.step().toString();
  }

  static TexelUsage usage(JsonCursor map) {
    String name = name(map);
    if (name.endsWith("ColorTexture") || COLOURS.contains(name)) {
      return TexelUsage.COLOUR;
    }
    return name.equals("normalTexture") || name.endsWith("NormalTexture")
        ? TexelUsage.NORMALS
        : TexelUsage.DATA;
  }
}
