package dev.diorama.assets.obj;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.assets.Blob;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Progress;
import dev.diorama.assets.SideFiles;
import dev.diorama.assets.image.ImageFormat;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.interchange.UniqueNames;
import dev.diorama.assets.interchange.VisibleScene;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Material.AlphaMode;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.TextureRef;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** An OBJ's {@code .mtl} file, and the images that it names. */
final class MaterialLibrary {
  /** The maps that MTL has a word for. The first that a material has decides its UVs. */
  static final List<Channel> CHANNELS =
      List.of(Channel.BASE_COLOR, Channel.EMISSIVE, Channel.NORMAL);

  private record Opacity(int image, AlphaMode mode, float cutoff) {}

  private final VisibleScene scene;
  private final SideFiles sideFiles;
  private final Map<Integer, String> names = new HashMap<>();
  private final Map<Integer, String> images = new HashMap<>();
  private final Map<Opacity, String> opacities = new HashMap<>();

  MaterialLibrary(VisibleScene scene, SideFiles sideFiles) {
    this.scene = scene;
    this.sideFiles = sideFiles;
  }

  /** The map whose UV set and transform the vertices get, since an OBJ has one UV for each. */
  static Optional<TextureRef> leadingMap(Material material) {
    return CHANNELS.stream().map(material::map).filter(Objects::nonNull).findFirst();
  }

  static boolean followsLead(Material material, TextureRef map) {
    TextureRef lead = leadingMap(material).orElse(map);
    return map.uvSet() == lead.uvSet() && map.transform().equals(lead.transform());
  }

  String name(int material) {
    return Objects.requireNonNull(names.get(material));
  }

  /** Writes the library, and returns its file's name. */
  String write(String hint, Progress progress) {
    UniqueNames unique = new UniqueNames();
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    scene
        .materials()
        .forEach((id, material) -> {
          progress.reached(names.size() / (double) scene.materials().size());
          names.put(id, unique.take(ObjWriter.word(scene.materialName(id, "material"))));
          text.writeBytes(describe(name(id), material).getBytes(UTF_8));
        });
    return sideFiles.add(hint, "mtl", Blob.of(text.toByteArray()));
  }

  private String describe(String name, Material material) {
    StringBuilder out = new StringBuilder("newmtl " + name + "\n");
    out.append("Kd ").append(srgb(material.baseColor())).append('\n');
    out.append("Ke ").append(srgb(material.emissive())).append('\n');
    // For readers that know only Phong: a faint highlight, with the exponent that Blender inverts.
    float gloss = 1 - material.roughness();
    out.append("Ks 0.2 0.2 0.2\nNs ").append(1000 * gloss * gloss).append("\nillum 2\n");
    out.append("Pr ").append(material.roughness()).append('\n');
    out.append("Pm ").append(material.metallic()).append('\n');
    if (material.alphaMode() == AlphaMode.BLEND) {
      out.append("d ").append(material.baseColor().alpha()).append('\n');
    }
    for (Channel channel : CHANNELS) {
      scene
          .map(material, channel)
          .filter(map -> followsLead(material, map))
          .ifPresent(map -> out.append(keyword(channel)).append(image(map.image())).append('\n'));
    }
    if (material.alphaMode() != AlphaMode.OPAQUE) {
      float cutoff = material.alphaCutoff() / material.baseColor().alpha();
      scene
          .map(material, Channel.BASE_COLOR)
          .map(map -> new Opacity(map.image(), material.alphaMode(), cutoff))
          .map(opacity -> opacities.computeIfAbsent(opacity, this::writeOpacity))
          .ifPresent(file -> out.append("map_d ").append(file).append('\n'));
    }
    return out.append('\n').toString();
  }

  private static String keyword(Channel channel) {
    return channel == Channel.BASE_COLOR
        ? "map_Kd "
        : channel == Channel.EMISSIVE ? "map_Ke " : "norm ";
  }

  private static String srgb(Rgba colour) {
    return srgb(colour.red()) + " " + srgb(colour.green()) + " " + srgb(colour.blue());
  }

  private static float srgb(float linear) {
    return Rgba.toSrgb(Math.max(linear, 0));
  }

  private String image(int id) {
    return images.computeIfAbsent(id, _ -> writeImage(id, "", scene.universalImage(id)));
  }

  /** Readers disagree on which channel of {@code map_d} counts, so all four get the opacity. */
  private String writeOpacity(Opacity opacity) {
    Pixels pixels = scene.pixels(opacity.image());
    byte[] rgba = pixels.rgba();
    for (int at = 0; at < rgba.length; at += 4) {
      int alpha = rgba[at + 3] & 255;
      if (opacity.mode() == AlphaMode.MASK) {
        alpha = alpha / 255f < opacity.cutoff() ? 0 : 255;
      }
      Arrays.fill(rgba, at, at + 4, (byte) alpha);
    }
    return writeImage(opacity.image(), "_opacity", Images.encodePng(pixels));
  }

  /** A name that began with a dash would be read as one of a map's options. */
  private String writeImage(int id, String role, Blob bytes) {
    String hint = FileNames.stem(scene.model().image(id).name()).replace('-', '_') + role;
    String suffix = ImageFormat.of(bytes).orElseThrow().suffixes().getFirst();
    return sideFiles.add(hint, suffix, bytes);
  }
}
