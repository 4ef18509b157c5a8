package dev.diorama.editor.project;

import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.editor.edit.AddMaterial;
import dev.diorama.editor.edit.ImageFile;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Images whose names say that they are one material's maps, such as {@code brick_albedo}. */
public record MapSet(String name, Map<Role, ImageFile> images) {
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

  /** The sets of two or more among these images. */
  public static List<MapSet> among(List<ImageFile> files) {
    Map<String, MapSet> sets = new LinkedHashMap<>();
    for (ImageFile file : files) {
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
            .putIfAbsent(role, file);
      }
    }
    return sets.values().stream().filter(set -> set.images.size() > 1).toList();
  }

  /** The material. It may have to repack pixels as glTF wants them, so call it from a worker. */
  public AddMaterial material() {
    Map<Channel, ImageFile> maps = new EnumMap<>(Channel.class);
    maps.compute(Channel.BASE_COLOR, (_, _) -> images.get(Role.COLOR));
    maps.compute(Channel.EMISSIVE, (_, _) -> images.get(Role.EMISSION));
    maps.compute(
        Channel.OCCLUSION, (_, _) -> images.getOrDefault(Role.OCCLUSION, images.get(Role.PACKED)));
    maps.compute(Channel.NORMAL, (_, _) -> normal());
    maps.compute(Channel.METALLIC_ROUGHNESS, (_, _) -> metallicRoughness());
    return new AddMaterial(
        name, maps, images.containsKey(Role.METAL) || images.containsKey(Role.PACKED));
  }

  private @Nullable ImageFile normal() {
    ImageFile flipped = images.get(Role.DIRECTX_NORMAL);
    if (images.containsKey(Role.NORMAL) || flipped == null) {
      return images.get(Role.NORMAL);
    }
    Pixels pixels = Images.decode(flipped.bytes());
    for (int green = 1; green < pixels.rgba().length; green += 4) {
      pixels.rgba()[green] ^= (byte) 0xff;
    }
    return new ImageFile(name + "_normal", Images.encodePng(pixels), null);
  }

  private @Nullable ImageFile metallicRoughness() {
    if (images.containsKey(Role.PACKED)) {
      return images.get(Role.PACKED);
    }
    ImageFile metalFile = images.get(Role.METAL);
    boolean gloss = !images.containsKey(Role.ROUGHNESS) && images.containsKey(Role.GLOSS);
    ImageFile roughFile = images.get(gloss ? Role.GLOSS : Role.ROUGHNESS);
    // A grey image has its roughness in green as it is, and a factor of zero silences its blue.
    if (metalFile == null && !gloss) {
      return roughFile;
    }
    Pixels white = new Pixels(1, 1, new byte[] {-1, -1, -1, -1});
    Pixels rough = roughFile == null ? white : Images.decode(roughFile.bytes());
    Pixels metal = metalFile == null ? white : Images.decode(metalFile.bytes());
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
    return new ImageFile(
        name + "_metallic-roughness", Images.encodePng(new Pixels(width, height, rgba)), null);
  }

  private static byte red(Pixels pixels, int x, int y, int width, int height) {
    return pixels
        .rgba()[4 * (y * pixels.height() / height * pixels.width() + x * pixels.width() / width)];
  }
}
