package dev.diorama.editor.export.godot;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Image;
import dev.diorama.assets.image.ImageFormat;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Texture;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import java.util.Objects;
import java.util.function.Function;

/** Leaves only images that every build of Godot decodes, and one of them in each texture. */
final class GodotImages {
  private GodotImages() {}

  static void convert(Model model, ModelEditor result) {
    for (int id : model.table(Kind.TEXTURE).ids().toArray()) {
      JsonObject json = model.field(Kind.TEXTURE, id).object();
      String[] sources =
          json.object("extensions").keys().stream()
              .filter(name -> name.contains("_texture_"))
              .toArray(String[]::new);
      // Godot refuses a file with a texture that has no source.
      int image = model.texture(id).map(Texture::image).orElseGet(() -> addWhite(result));
      result.set(
          Kind.TEXTURE,
          id,
          new Entry(json.update("extensions", all -> all.without(sources)).with("source", image)));
    }
    for (int id : model.table(Kind.IMAGE).ids().toArray()) {
      Entry image = model.table(Kind.IMAGE).get(id);
      Blob bytes = image.bytes();
      if (bytes != null
          && ImageFormat.of(bytes)
              .filter(format -> !format.isUniversal() && format != ImageFormat.WEBP)
              .isPresent()) {
        result.set(
            Kind.IMAGE,
            id,
            new Entry(image.json(), Images.encodePng(read(model.image(id), Images::decode))));
      }
    }
  }

  static int addWhite(ModelEditor model) {
    return model.add(
        Kind.IMAGE,
        JsonObject.EMPTY.with("name", "white"),
        Images.encodePng(new Pixels(1, 1, new byte[] {-1, -1, -1, -1})));
  }

  /** Reads an image that is there, and names it in a refusal. */
  static <T> T read(Image image, Function<Blob, T> reader) {
    try {
      return reader.apply(Objects.requireNonNull(image.bytes()));
    } catch (Refusal e) {
      throw e.in(image.description());
    }
  }
}
