package dev.diorama.assets.usd;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.SideFiles;
import dev.diorama.assets.image.ImageFormat;
import dev.diorama.assets.interchange.BakedImage;
import dev.diorama.assets.interchange.TextWriter;
import dev.diorama.assets.interchange.UniqueNames;
import dev.diorama.assets.interchange.VisibleScene;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.material.TextureRef;
import dev.diorama.assets.material.UvTransform;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.usd.PreviewSurface.Constant;
import dev.diorama.assets.usd.PreviewSurface.Primvar;
import dev.diorama.assets.usd.PreviewSurface.TextureOutput;
import dev.diorama.assets.usd.PreviewSurface.UvTexture;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joml.Vector2f;

/**
 * Writes each material's {@link PreviewSurface} as a shading network, and bakes the images that
 * those need.
 */
final class UsdMaterials {
  private static final String SCOPE = "Materials";

  private final VisibleScene scene;
  private final Map<Integer, PreviewSurface> surfaces = new LinkedHashMap<>();
  private final Map<Integer, String> paths = new HashMap<>();
  private final Map<BakedImage, String> fileNames = new HashMap<>();
  private final Map<String, Blob> files = new LinkedHashMap<>();

  UsdMaterials(VisibleScene scene, Progress progress) {
    this.scene = scene;
    Set<Integer> coloured =
        scene
            .primitives()
            .filter(Prototypes::hasColours)
            .map(Primitive::material)
            .collect(Collectors.toSet());
    scene
        .materials()
        .forEach((id, material) ->
            surfaces.put(id, new PreviewSurface(scene, material, coloured.contains(id))));
    List<BakedImage> images =
        surfaces.values().stream().flatMap(UsdMaterials::textures).map(UvTexture::image).toList();
    BakedImage.bakeAll(images, scene.model(), progress)
        .forEach((image, bytes) -> {
          String suffix = ImageFormat.of(bytes).orElseThrow().suffixes().getFirst();
          String name =
              "textures/" + SideFiles.name(image.stem(scene.model()), bytes.hash(), suffix);
          fileNames.put(image, name);
          files.put(name, bytes);
        });
  }

  private static Stream<UvTexture> textures(PreviewSurface surface) {
    return surface.inputs().values().stream()
        .flatMap(source ->
            source instanceof TextureOutput output ? Stream.of(output.texture()) : Stream.empty())
        .distinct();
  }

  /** The images, by the names that they must have in the package. */
  Map<String, Blob> files() {
    return files;
  }

  /** Only after {@link #write}. */
  String path(int material) {
    return Objects.requireNonNull(paths.get(material));
  }

  void write(TextWriter out, UniqueNames siblings) {
    UniqueNames names = new UniqueNames();
    UsdSyntax.open(out, "def Scope", siblings.take(SCOPE), "");
    surfaces.forEach((id, surface) -> {
      String name = scene.materialName(id, "");
      String identifier = names.take(UsdSyntax.identifier(name, "material"));
      paths.put(id, UsdSyntax.ROOT + "/" + SCOPE + "/" + identifier);
      UsdSyntax.open(out, "def Material", identifier, name);
      network(out, path(id), surface);
      out.line("}");
    });
    out.line("}");
  }

  private void network(TextWriter out, String path, PreviewSurface surface) {
    out.line("token outputs:surface.connect = <" + path + "/Surface.outputs:surface>");
    shader(out, "Surface", "UsdPreviewSurface");
    List<Primvar> primvars = new ArrayList<>();
    surface
        .inputs()
        .forEach((declaration, source) -> {
          switch (source) {
            case Constant constant -> value(out, declaration, constant);
            case TextureOutput(UvTexture texture, String output) ->
                out.line(
                    declaration
                        + ".connect = <"
                        + path
                        + "/"
                        + texture.name()
                        + ".outputs:"
                        + output
                        + ">");
            case Primvar primvar -> {
              out.line(
                  declaration + ".connect = <" + path + "/" + primvar.name() + ".outputs:result>");
              primvars.add(primvar);
            }
          }
        });
    out.line("token outputs:surface").line("}");
    for (Primvar primvar : primvars) {
      String type = primvar.fallback().numbers().size() == 1 ? "float" : "float3";
      shader(out, primvar.name(), "UsdPrimvarReader_" + type);
      value(out, type + " inputs:fallback", primvar.fallback());
      out.line("string inputs:varname = " + UsdSyntax.quote(primvar.name()))
          .line(type + " outputs:result")
          .line("}");
    }
    textures(surface).forEach(texture -> texture(out, path, texture));
  }

  private void texture(TextWriter out, String path, UvTexture texture) {
    TextureRef map = texture.map();
    String uvs = uvs(out, path, texture.name(), map);
    shader(out, texture.name(), "UsdUVTexture");
    out.line("asset inputs:file = @" + fileNames.get(texture.image()) + "@");
    out.line("float2 inputs:st.connect = <" + uvs + ".outputs:result>");
    out.line("token inputs:wrapS = " + wrap(map.sampler().wrapU()));
    out.line("token inputs:wrapT = " + wrap(map.sampler().wrapV()));
    out.line(
        "token inputs:sourceColorSpace = "
            + (texture.usage() == Material.TexelUsage.COLOUR ? "\"sRGB\"" : "\"raw\""));
    Rgba scale = texture.scale();
    UsdSyntax.value(
        out, "float4 inputs:scale", scale.red(), scale.green(), scale.blue(), scale.alpha());
    if (texture.usage() == Material.TexelUsage.NORMALS) {
      UsdSyntax.value(out, "float4 inputs:bias", -1, -1, -1, 0);
    }
    out.line("float3 outputs:rgb");
    List.of("r", "g", "b", "a").forEach(part -> out.line("float outputs:" + part));
    out.line("}");
  }

  /** Writes the shaders that give a map its coordinates, and returns the last one's path. */
  private static String uvs(TextWriter out, String path, String name, TextureRef map) {
    String reader = name + "_uvs";
    shader(out, reader, "UsdPrimvarReader_float2");
    out.line("string inputs:varname = " + UsdSyntax.quote(MeshLayer.uvPrimvar(map.uvSet())));
    out.line("float2 outputs:result").line("}");
    UvTransform transform = map.transform();
    if (transform.equals(UvTransform.IDENTITY)) {
      return path + "/" + reader;
    }
    // USD's origin is glTF's (0, 1), and its V runs the other way.
    Vector2f origin = transform.matrix().transformPosition(new Vector2f(0, 1));
    shader(out, name + "_transform", "UsdTransform2d");
    out.line("float2 inputs:in.connect = <" + path + "/" + reader + ".outputs:result>");
    UsdSyntax.value(out, "float2 inputs:scale", transform.scaleU(), transform.scaleV());
    UsdSyntax.value(out, "float inputs:rotation", Math.toDegrees(transform.rotation()));
    UsdSyntax.value(out, "float2 inputs:translation", origin.x, 1 - origin.y);
    out.line("float2 outputs:result").line("}");
    return path + "/" + name + "_transform";
  }

  private static String wrap(Sampler.Wrap wrap) {
    return UsdSyntax.quote(wrap.name().toLowerCase(Locale.ROOT));
  }

  private static void shader(TextWriter out, String name, String id) {
    UsdSyntax.open(out, "def Shader", name, "");
    out.line("uniform token info:id = \"" + id + "\"");
  }

  private static void value(TextWriter out, String declaration, Constant constant) {
    UsdSyntax.value(
        out, declaration, constant.numbers().stream().mapToDouble(Float::doubleValue).toArray());
  }
}
