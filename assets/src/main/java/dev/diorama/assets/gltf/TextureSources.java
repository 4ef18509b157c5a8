package dev.diorama.assets.gltf;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.ImageFormat;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Texture source extensions, such as {@code EXT_texture_webp} and {@code KHR_texture_basisu}, for
 * writing. In the editor any texture can name any image. In a file each format has its own slot,
 * and those that have none are converted to PNG.
 */
final class TextureSources {
  static final String WEBP = "EXT_texture_webp";
  static final String BASIS = "KHR_texture_basisu";
  static final String DDS = "MSFT_texture_dds";

  /** The slot of a texture's own {@code source}. The others are called by their extensions. */
  private static final String CORE = "";

  private final Model model;
  private final ModelEditor fitted;

  /** The images that lie rightly under some extension, and so must keep their bytes. */
  private final BitSet extended = new BitSet();

  private final Map<Integer, Integer> converted = new HashMap<>();

  private final Set<String> required = new HashSet<>();

  private TextureSources(Model model) {
    this.model = model;
    this.fitted = model.edit();
  }

  /** The model with every image where its format belongs, or as a PNG if there is no such place. */
  static Model fit(Model model) {
    TextureSources sources = new TextureSources(model);
    int[] misplaced = model.table(Kind.TEXTURE).ids().filter(id -> !sources.accept(id)).toArray();
    model
        .table(Kind.IMAGE)
        .ids()
        .filter(id -> !sources.extended.get(id))
        .forEach(sources::convertIfNeeded);
    IntStream.of(misplaced).forEach(sources::moveToItsSlot);
    return sources.fitted.build();
  }

  /** The extensions without which the model's images are not allowed, even if nothing uses them. */
  static List<String> neededBy(Model model) {
    return model
        .table(Kind.IMAGE)
        .ids()
        .mapToObj(id -> format(model, id).map(TextureSources::slotOf).orElse(CORE))
        .filter(slot -> !slot.equals(CORE))
        .toList();
  }

  private static Optional<ImageFormat> format(Model model, int image) {
    return Optional.ofNullable(model.table(Kind.IMAGE).get(image).bytes()).flatMap(ImageFormat::of);
  }

  private static String slotOf(ImageFormat format) {
    return switch (format) {
      case WEBP -> WEBP;
      case KTX2 -> BASIS;
      case PNG, JPEG, DDS, BMP, TGA -> CORE;
    };
  }

  /** A texture's images by place, the one that the editor shows first. */
  private Map<String, Integer> images(int id) {
    JsonCursor texture = model.field(Kind.TEXTURE, id);
    Map<String, Integer> images = new LinkedHashMap<>();
    images.put(CORE, texture.get("source").natural(-1));
    JsonObject extensions = texture.object().object("extensions");
    for (String name : extensions.keys()) {
      if (name.contains("_texture_")) {
        images.put(name, JsonCursor.of(name, extensions.object(name)).get("source").natural(-1));
      }
    }
    images.values().removeIf(image -> image < 0);
    return images;
  }

  /** Takes a texture as it is, if all its images are in their places. */
  private boolean accept(int id) {
    Map<String, Integer> images = images(id);
    if (!images.entrySet().stream().allMatch(at -> isInItsSlot(at.getValue(), at.getKey()))) {
      return false;
    }
    images.values().forEach(extended::set);
    if (images.size() == 1) {
      require(images.keySet().iterator().next());
    }
    return true;
  }

  /** What is missing, or of a format that we do not know, is left where its file had it. */
  private boolean isInItsSlot(int image, String slot) {
    return format(model, image)
        .map(format ->
            switch (format) {
              case PNG, JPEG, WEBP -> slot.equals(slotOf(format));
              case KTX2 -> slot.equals(BASIS) && Images.isBasis(bytes(image));
              case DDS -> slot.equals(DDS);
              case BMP, TGA -> false;
            })
        .orElse(true);
  }

  private Blob bytes(int image) {
    return Objects.requireNonNull(model.table(Kind.IMAGE).get(image).bytes());
  }

  /** The image that is shown goes to its place. The others were only other forms of it. */
  private void moveToItsSlot(int id) {
    Map<String, Integer> images = images(id);
    int shown = images.values().iterator().next();
    int image = convertIfNeeded(shown);
    String slot =
        converted.containsKey(shown)
            ? CORE
            : format(model, image).map(TextureSources::slotOf).orElse(CORE);
    JsonObject json = model.table(Kind.TEXTURE).get(id).json().without("source");
    json = Extensions.without(json, images.keySet().toArray(String[]::new));
    json =
        slot.equals(CORE)
            ? json.with("source", image)
            : json.update("extensions", all -> all.update(slot, its -> its.with("source", image)));
    fitted.set(Kind.TEXTURE, id, new Entry(json));
    require(slot);
  }

  /** A texture with no PNG or JPEG to fall back on needs its extension. */
  private void require(String slot) {
    if ((slot.equals(WEBP) || slot.equals(BASIS)) && required.add(slot)) {
      fitted.setRoot(Extensions.require(fitted.root(), slot));
    }
  }

  /** The id of this image in a format that glTF can hold. */
  private int convertIfNeeded(int id) {
    ImageFormat format = format(model, id).orElse(ImageFormat.PNG);
    if (format.isUniversal() || format == ImageFormat.WEBP || converted.containsKey(id)) {
      return converted.getOrDefault(id, id);
    }
    Entry image = model.table(Kind.IMAGE).get(id);
    Blob bytes = bytes(id);
    try {
      Images.Size size = Images.size(bytes);
      if (Images.isBasis(bytes) && size.width() % 4 == 0 && size.height() % 4 == 0) {
        return id;
      }
      Entry png = new Entry(image.json(), Images.encodePng(Images.decode(bytes)));
      int row = extended.get(id) ? fitted.add(Kind.IMAGE, png) : id;
      fitted.set(Kind.IMAGE, row, png);
      converted.put(id, row);
      return row;
    } catch (Refusal e) {
      throw e.in(model.image(id).description());
    }
  }
}
