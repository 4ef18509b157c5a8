package dev.diorama.editor.feature.material;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.image.Image;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Targets;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Images whose names say that they are one material's maps, such as {@code brick_albedo}. */
public record MapSet(String name, Map<Role, Integer> images) {
  /** A map: a library texture, or pixels that had to be repacked as glTF wants them. */
  record MapImage(int image, String name, @Nullable Blob repacked) {
    int in(Draft draft) {
      return repacked == null
          ? Targets.require(draft.before(), EntityType.IMAGE, image)
          : draft.model().add(Kind.IMAGE, JsonObject.EMPTY.with("name", name), repacked);
    }
  }

  /** What an image is, by the word that follows the material's name. */
  public enum Role {
    COLOR("albedo|base_?colou?r|colou?r|col|diffuse|diff"),
    NORMAL("(?:normal|nor|nrm)(?:_?(?:gl|opengl))?"),
    /** Its green points down, the opposite of glTF's. */
    DIRECTX_NORMAL("(?:normal|nor|nrm)_?(?:dx|directx)"),
    ROUGHNESS("roughness|rough"),
    GLOSS("glossiness|gloss|smoothness"),
    METAL("metallic|metalness|metal"),
    OCCLUSION("ambient_?occlusion|occlusion|ao"),
    /** Occlusion, roughness and metal in red, green and blue, as glTF has them. */
    PACKED("orm|arm|occlusion_?roughness_?metallic"),
    EMISSION("emissive|emission");

    private final Pattern name;

    Role(String words) {
      name = Pattern.compile("(?i)(.+?)_(?:" + words + ")(?:_\\d+k?)?");
    }
  }

  /** The sets of two or more among these library textures. */
  public static List<MapSet> among(Document document, Ids images) {
    return all(document, images).stream().filter(set -> set.images.size() > 1).toList();
  }

  /** All of these as one set. */
  static MapSet of(Document document, String name, Ids images) {
    MapSet whole = new MapSet(name, new EnumMap<>(Role.class));
    all(document, images).forEach(set -> whole.images.putAll(set.images));
    if (whole.images.size() < images.size()) {
      throw new Refusal(
          "Each texture's name must end in the map that it is, such as _albedo, _normal or _roughness, and each map can be given once.");
    }
    return whole;
  }

  /** The command that makes its material. */
  public AddMaterial material() {
    return new AddMaterial(name, Ids.of(images.values().stream().mapToInt(id -> id)));
  }

  private static Collection<MapSet> all(Document document, Ids images) {
    Map<String, MapSet> sets = new LinkedHashMap<>();
    for (int id : images.stream().toArray()) {
      Image file = document.model().image(id);
      String name = file.name().replaceAll("[-. ]", "_");
      Role role = null;
      int stem = name.length();
      // In "metal_plate_metal" as in "brick_base_color", the longest ending names the role.
      for (Role each : Role.values()) {
        Matcher match = each.name.matcher(name);
        if (match.matches() && match.end(1) < stem) {
          role = each;
          stem = match.end(1);
        }
      }
      if (role != null) {
        String material = file.name().substring(0, stem);
        sets.computeIfAbsent(
                material.toLowerCase(Locale.ROOT),
                _ -> new MapSet(material, new EnumMap<>(Role.class)))
            .images
            .putIfAbsent(role, id);
      }
    }
    return sets.values();
  }

  boolean hasMetal() {
    return images.containsKey(Role.METAL) || images.containsKey(Role.PACKED);
  }

  /** It may have to repack pixels, so call it from a worker. */
  Map<Channel, MapImage> maps(Document document) {
    Map<Channel, MapImage> maps = new EnumMap<>(Channel.class);
    maps.compute(Channel.BASE_COLOR, (_, _) -> asItIs(Role.COLOR));
    maps.compute(Channel.EMISSIVE, (_, _) -> asItIs(Role.EMISSION));
    maps.compute(
        Channel.OCCLUSION,
        (_, _) -> asItIs(images.containsKey(Role.OCCLUSION) ? Role.OCCLUSION : Role.PACKED));
    maps.compute(Channel.NORMAL, (_, _) -> normal(document));
    maps.compute(Channel.METALLIC_ROUGHNESS, (_, _) -> metallicRoughness(document));
    return maps;
  }

  private @Nullable MapImage asItIs(Role role) {
    Integer image = images.get(role);
    return image == null ? null : new MapImage(image, "", null);
  }

  /** White, if the set has no such image. */
  private Pixels pixels(Document document, Role role) {
    Integer image = images.get(role);
    Blob bytes = image == null ? null : document.model().image(image).bytes();
    return bytes == null ? new Pixels(1, 1, new byte[] {-1, -1, -1, -1}) : Images.decode(bytes);
  }

  private @Nullable MapImage normal(Document document) {
    if (images.containsKey(Role.NORMAL) || !images.containsKey(Role.DIRECTX_NORMAL)) {
      return asItIs(Role.NORMAL);
    }
    Pixels pixels = pixels(document, Role.DIRECTX_NORMAL);
    for (int green = 1; green < pixels.rgba().length; green += 4) {
      pixels.rgba()[green] ^= (byte) 0xff;
    }
    return new MapImage(-1, name + "_normal", Images.encodePng(pixels));
  }

  private @Nullable MapImage metallicRoughness(Document document) {
    if (images.containsKey(Role.PACKED)) {
      return asItIs(Role.PACKED);
    }
    boolean gloss = !images.containsKey(Role.ROUGHNESS) && images.containsKey(Role.GLOSS);
    // A grey roughness map needs no repacking: glTF reads its green, and a metallic factor of zero
    // cancels its blue.
    if (!images.containsKey(Role.METAL) && !gloss) {
      return asItIs(Role.ROUGHNESS);
    }
    Pixels rough = pixels(document, gloss ? Role.GLOSS : Role.ROUGHNESS);
    Pixels metal = pixels(document, Role.METAL);
    int width = Math.max(rough.width(), metal.width());
    int height = Math.max(rough.height(), metal.height());
    byte[] rgba = new byte[4 * width * height];
    for (int y = 0, at = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        rgba[at++] = -1;
        rgba[at++] = (byte) (red(rough, x, y, width, height) ^ (gloss ? 0xff : 0));
        rgba[at++] = red(metal, x, y, width, height);
        rgba[at++] = -1;
      }
    }
    return new MapImage(
        -1, name + "_metallic-roughness", Images.encodePng(new Pixels(width, height, rgba)));
  }

  private static byte red(Pixels pixels, int x, int y, int width, int height) {
    return pixels
        .rgba()[4 * (y * pixels.height() / height * pixels.width() + x * pixels.width() / width)];
  }
}
