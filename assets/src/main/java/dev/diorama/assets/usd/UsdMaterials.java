package dev.diorama.assets.usd;

import dev.diorama.assets.Blob;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.SideFiles;
import dev.diorama.assets.image.Image;
import dev.diorama.assets.image.ImageFormat;
import dev.diorama.assets.interchange.TextWriter;
import dev.diorama.assets.interchange.UniqueNames;
import dev.diorama.assets.interchange.VisibleScene;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Material.AlphaMode;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.material.TextureRef;
import dev.diorama.assets.material.UvTransform;
import dev.diorama.assets.mesh.Primitive;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.joml.Vector2f;

/** Writes materials as networks of {@code UsdPreviewSurface}, and notes the images they need. */
final class UsdMaterials {
  private static final String SCOPE = "Materials";

  private final VisibleScene scene;
  private final TextWriter out;
  private final Map<Integer, String> paths = new HashMap<>();
  private final Map<Integer, String> imageNames;

  /** Adds to {@code imageNames}, by image id, the name that each image must have in the package. */
  UsdMaterials(VisibleScene scene, TextWriter out, Map<Integer, String> imageNames) {
    this.scene = scene;
    this.out = out;
    this.imageNames = imageNames;
  }

  String path(int material) {
    return Objects.requireNonNull(paths.get(material));
  }

  void write(UniqueNames siblings) {
    Set<Integer> coloured =
        scene
            .primitives()
            .filter(Prototypes::hasColours)
            .map(Primitive::material)
            .collect(Collectors.toSet());
    UniqueNames names = new UniqueNames();
    UsdSyntax.open(out, "def Scope", siblings.take(SCOPE), "");
    scene
        .materials()
        .forEach((id, material) -> {
          String name = scene.materialName(id, "");
          String identifier = names.take(UsdSyntax.identifier(name, "material"));
          paths.put(id, UsdSyntax.ROOT + "/" + SCOPE + "/" + identifier);
          UsdSyntax.open(out, "def Material", identifier, name);
          network(path(id), material, coloured.contains(id));
          out.line("}");
        });
    out.line("}");
  }

  private void network(String path, Material material, boolean coloured) {
    Rgba base = material.baseColor();
    Rgba glow = material.emissive();
    out.line("token outputs:surface.connect = <" + path + "/Surface.outputs:surface>");
    shader("Surface", "UsdPreviewSurface");
    boolean byVertex = coloured && scene.map(material, Channel.BASE_COLOR).isEmpty();
    if (byVertex) {
      out.line("color3f inputs:diffuseColor.connect = <" + path + "/Colours.outputs:result>");
    } else {
      input("color3f inputs:diffuseColor", path, material, Channel.BASE_COLOR, "rgb", rgb(base));
    }
    input("color3f inputs:emissiveColor", path, material, Channel.EMISSIVE, "rgb", rgb(glow));
    input(
        "float inputs:metallic",
        path,
        material,
        Channel.METALLIC_ROUGHNESS,
        "b",
        material.metallic());
    input(
        "float inputs:roughness",
        path,
        material,
        Channel.METALLIC_ROUGHNESS,
        "g",
        material.roughness());
    input("float inputs:occlusion", path, material, Channel.OCCLUSION, "r", 1);
    input("normal3f inputs:normal", path, material, Channel.NORMAL, "rgb", 0, 0, 1);
    if (material.alphaMode() != AlphaMode.OPAQUE) {
      input("float inputs:opacity", path, material, Channel.BASE_COLOR, "a", base.alpha());
    }
    if (material.alphaMode() == AlphaMode.MASK) {
      value("float inputs:opacityThreshold", material.alphaCutoff());
    }
    out.line("token outputs:surface").line("}");
    if (byVertex) {
      shader("Colours", "UsdPrimvarReader_float3");
      value("float3 inputs:fallback", rgb(base));
      out.line("string inputs:varname = \"displayColor\"").line("float3 outputs:result").line("}");
    }
    for (Channel channel : Channel.CORE) {
      scene.map(material, channel).ifPresent(map -> texture(path, material, channel, map));
    }
  }

  private void input(
      String declaration,
      String path,
      Material material,
      Channel channel,
      String output,
      double... plain) {
    if (scene.map(material, channel).isPresent()) {
      out.line("%s.connect = <%s/%s.outputs:%s>".formatted(declaration, path, channel, output));
    } else {
      value(declaration, plain);
    }
  }

  private void texture(String path, Material material, Channel channel, TextureRef map) {
    String uvs = uvs(path, channel, map);
    shader(channel.name(), "UsdUVTexture");
    out.line(
        "asset inputs:file = @" + imageNames.computeIfAbsent(map.image(), this::imageName) + "@");
    out.line("float2 inputs:st.connect = <" + uvs + ".outputs:result>");
    out.line("token inputs:wrapS = " + wrap(map.sampler().wrapU()));
    out.line("token inputs:wrapT = " + wrap(map.sampler().wrapV()));
    boolean colour = channel.reading() == Material.Reading.COLOUR;
    out.line("token inputs:sourceColorSpace = " + (colour ? "\"sRGB\"" : "\"raw\""));
    Rgba scale =
        switch (channel) {
          case BASE_COLOR -> material.baseColor();
          case EMISSIVE -> material.emissive();
          case METALLIC_ROUGHNESS -> new Rgba(1, material.roughness(), material.metallic(), 1);
          case NORMAL -> new Rgba(2, 2, 2, 1);
          default -> Rgba.WHITE;
        };
    value("float4 inputs:scale", scale.red(), scale.green(), scale.blue(), scale.alpha());
    if (channel == Channel.NORMAL) {
      value("float4 inputs:bias", -1, -1, -1, 0);
    }
    out.line("float3 outputs:rgb");
    List.of("r", "g", "b", "a").forEach(part -> out.line("float outputs:" + part));
    out.line("}");
  }

  /** Writes the shaders that give a map its coordinates, and returns the last one's path. */
  private String uvs(String path, Channel channel, TextureRef map) {
    String reader = channel + "_uvs";
    shader(reader, "UsdPrimvarReader_float2");
    out.line("string inputs:varname = " + (map.uvSet() == 0 ? "\"st\"" : "\"st1\""));
    out.line("float2 outputs:result").line("}");
    UvTransform transform = map.transform();
    if (transform.equals(UvTransform.IDENTITY)) {
      return path + "/" + reader;
    }
    // USD's origin is glTF's (0, 1), and its V runs the other way.
    Vector2f origin = transform.matrix().transformPosition(new Vector2f(0, 1));
    shader(channel + "_transform", "UsdTransform2d");
    out.line("float2 inputs:in.connect = <" + path + "/" + reader + ".outputs:result>");
    value("float2 inputs:scale", transform.scaleU(), transform.scaleV());
    value("float inputs:rotation", Math.toDegrees(transform.rotation()));
    value("float2 inputs:translation", origin.x, 1 - origin.y);
    out.line("float2 outputs:result").line("}");
    return path + "/" + channel + "_transform";
  }

  private String imageName(int id) {
    Image image = scene.model().image(id);
    Blob bytes = Objects.requireNonNull(image.bytes());
    ImageFormat format =
        ImageFormat.of(bytes).filter(ImageFormat::isUniversal).orElse(ImageFormat.PNG);
    return "textures/"
        + SideFiles.name(FileNames.stem(image.name()), bytes.hash(), format.suffixes().getFirst());
  }

  private static String wrap(Sampler.Wrap wrap) {
    return UsdSyntax.quote(wrap.name().toLowerCase(Locale.ROOT));
  }

  private static double[] rgb(Rgba colour) {
    return new double[] {colour.red(), colour.green(), colour.blue()};
  }

  private void shader(String name, String id) {
    UsdSyntax.open(out, "def Shader", name, "");
    out.line("uniform token info:id = \"" + id + "\"");
  }

  private void value(String declaration, double... numbers) {
    boolean tuple = numbers.length > 1;
    out.text(declaration)
        .text(tuple ? " = (" : " = ")
        .numbers(", ", numbers)
        .line(tuple ? ")" : "");
  }
}
