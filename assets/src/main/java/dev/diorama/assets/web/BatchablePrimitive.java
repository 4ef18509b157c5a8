package dev.diorama.assets.web;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.light.BakeExtension;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.TextureRef;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.mesh.Shape;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import java.util.BitSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A primitive that can be merged with others.
 *
 * @param picture its map into an atlas, whose transform is to be baked; null if it has none
 * @param uvSet the set that takes the baked UVs
 */
record BatchablePrimitive(
    Shape shape, int material, BatchKey batchKey, @Nullable TextureRef picture, int uvSet) {
  /** Those that {@link MergedShape} knows. */
  private static final Set<String> ATTRIBUTES =
      Set.of(
          Shape.POSITION,
          "NORMAL",
          "TANGENT",
          "TEXCOORD_0",
          "TEXCOORD_1",
          "COLOR_0",
          BakeExtension.UV);

  /**
   * What primitives must have in common to be merged.
   *
   * @param atlased the material of the merged mesh; empty if it keeps {@code material}
   */
  record BatchKey(Set<String> attributes, int material, JsonObject atlased) {}

  static Optional<BatchablePrimitive> of(Model model, JsonCursor json, BitSet atlased) {
    Primitive primitive = Primitive.of(json, model::accessor);
    Shape shape = primitive.shape();
    Set<String> names = shape.attributes().keySet();
    int id = primitive.material();
    Material material = model.material(id);
    // A page sorts what is see-through by the mesh, and scales a volume's thickness with it.
    if (shape.triangleCount() == 0
        || !json.object().without("attributes", "indices", "material", "mode").isEmpty()
        || !ATTRIBUTES.containsAll(names)
        || material.alphaMode() == Material.AlphaMode.BLEND
        || material.layers().transmission() > 0) {
      return Optional.empty();
    }
    TextureRef picture = material.map(Channel.BASE_COLOR);
    if (picture == null || !atlased.get(id)) {
      return Optional.of(
          new BatchablePrimitive(shape, id, new BatchKey(names, id, JsonObject.EMPTY), null, 0));
    }
    // Any other map needs the UVs as they were, so the picture then gets a set of its own.
    JsonCursor own = model.field(Kind.MATERIAL, id);
    boolean shared = TextureInfos.of(own).size() > 1;
    if (shared && names.contains("TEXCOORD_1")) {
      return Optional.empty();
    }
    int uvSet = shared ? 1 : picture.uvSet();
    JsonObject merged =
        Channel.BASE_COLOR.update(
            PictureNames.withoutPicture(own.object()).without("name"),
            info ->
                info.without("extensions").with("texCoord", uvSet == 0 ? null : Json.of(uvSet)));
    return Optional.of(
        new BatchablePrimitive(shape, id, new BatchKey(names, -1, merged), picture, uvSet));
  }

  int vertices() {
    return shape.vertexCount();
  }
}
