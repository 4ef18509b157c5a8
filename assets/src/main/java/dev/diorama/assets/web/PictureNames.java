package dev.diorama.assets.web;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a page's script finds the names of the images that went into an atlas. */
final class PictureNames {
  /**
   * The vertex attribute of a batched mesh that indexes its node's {@code extras.diorama.pictures}.
   */
  static final String ATTRIBUTE = "_PICTURE";

  private static final String OURS = "diorama";

  private PictureNames() {}

  /**
   * The material with its image's name and extras in {@code extras.diorama.picture}, unless its own
   * extras are no object.
   */
  static JsonObject withPicture(JsonObject material, Model model, int image) {
    JsonObject picture =
        JsonObject.EMPTY
            .with("image", model.image(image).name())
            .with("extras", model.field(Kind.IMAGE, image).get("extras").value());
    return with(material, "picture", picture);
  }

  /** The material without that. */
  static JsonObject withoutPicture(JsonObject material) {
    return with(material, "picture", null);
  }

  /** What a batched mesh says of one of its parts. */
  static JsonObject entry(String node, JsonObject material) {
    return JsonObject.EMPTY
        .with("node", node)
        .with("material", material.text("name"))
        .filledFrom(material.object("extras").object(OURS).object("picture"));
  }

  /** The members of a batched mesh's node. */
  static JsonObject listing(List<JsonObject> entries) {
    return with(JsonObject.EMPTY, "pictures", Json.array(entries.stream()));
  }

  private static JsonObject with(JsonObject owner, String key, @Nullable Json value) {
    boolean fits = !owner.has("extras") || owner.get("extras") instanceof JsonObject;
    return fits
        ? owner.update("extras", extras -> extras.update(OURS, ours -> ours.with(key, value)))
        : owner;
  }
}
