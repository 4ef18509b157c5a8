package dev.diorama.assets.assimp;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.gltf.ExternalResources;
import dev.diorama.assets.gltf.GltfFile;
import dev.diorama.assets.gltf.GltfReader;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonPath;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.TextureRef;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.process.DecoderJob;
import dev.diorama.assets.volume.FileSignature;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads an FBX, OBJ, Collada, PLY or STL file as a model in metres with Y up, or refuses it. */
final class AssimpReader {
  private final ExternalResources resources;
  private final Set<String> warnings = new LinkedHashSet<>();

  private AssimpReader(ExternalResources resources) {
    this.resources = resources;
  }

  static GltfFile read(SourceFormat format, ExternalResources resources, Progress progress) {
    return new AssimpReader(resources).read(format, progress);
  }

  private GltfFile read(SourceFormat format, Progress progress) {
    Path file = resources.model();
    Blob content = isText(format) ? ObjText.utf8(resources.content()) : resources.content();
    ObjText obj =
        format == SourceFormat.OBJ ? ObjText.scan(content) : new ObjText(List.of(), false);
    List<Blob> parts =
        Refusal.withContext(
            file,
            () -> decode(content, ImportRequest.of(format, file, content, obj.smooth()), progress));
    parts.get(1).text().lines().forEach(warnings::add);
    // It is checked like any glTF, since a damaged file may have corrupted the child's output.
    Model converted = GltfReader.read(parts.getFirst(), resources, progress).model();
    List<TextureFiles.TextureFile> embedded =
        IntStream.iterate(2, at -> at < parts.size(), at -> at + 2)
            .mapToObj(
                at -> new TextureFiles.TextureFile(parts.get(at).text(), parts.get(at + 1), null))
            .toList();
    ModelEditor model = converted.edit();
    TextureBinder binder =
        new TextureBinder(
            model, new TextureFiles(resources, embedded, warnings::add), warnings::add);
    try {
      Map<String, SourceMaterial> library =
          new MtlFiles(resources, warnings::add).materials(obj.libraries());
      for (int id = 0; id < converted.size(Kind.MATERIAL); id++) {
        Entry entry = converted.table(Kind.MATERIAL).get(id);
        SourceMaterial source =
            library.getOrDefault(entry.name(), new SourceMaterial(entry.json()));
        model.set(Kind.MATERIAL, id, new Entry(binder.bind(source)));
      }
    } catch (Refusal e) {
      throw e.in(file);
    }
    fitVertexData(model);
    return new GltfFile(
        model.build(),
        warnings.stream().map(warning -> file + ": " + warning).toList(),
        binder.imageFiles(),
        resources.sources());
  }

  /**
   * Whether a byte-order mark counts. A binary STL may begin with any bytes, and XML states its own
   * encoding.
   */
  private boolean isText(SourceFormat format) {
    return format != SourceFormat.COLLADA && !FileSignature.isBinaryStl(resources.content());
  }

  private static List<Blob> decode(Blob content, ImportRequest request, Progress progress) {
    if (content.size() == 0) {
      throw new Refusal("it is empty.");
    }
    try {
      return DecoderJob.of(AssimpDecoder.class, "it", content.size(), content, request.toBlob())
          .run(progress);
    } catch (Refusal e) {
      throw FileSignature.isOtherThan(content, request.format().signature())
          ? new Refusal(FileSignature.describe(content, request.format().title()), e)
          : e;
    }
  }

  /** Adapts each primitive's attributes to its material, whose maps are only now known. */
  private static void fitVertexData(ModelEditor editor) {
    Model model = editor.build();
    JsonPath primitives = new JsonPath("primitives/*");
    for (int id : model.table(Kind.MESH).ids().toArray()) {
      JsonObject mesh =
          primitives.rewrite(
              model.field(Kind.MESH, id),
              primitive -> {
                Material material = model.material(primitive.get("material").natural());
                return primitive.object().update("attributes", own -> fitted(own, material));
              });
      editor.set(Kind.MESH, id, new Entry(mesh));
    }
  }

  private static JsonObject fitted(JsonObject attributes, Material material) {
    // With a colour map, vertex colours are masks for a game's shader. glTF would multiply the map
    // by them, so they become a custom attribute.
    JsonObject fitted =
        material.map(Material.Channel.BASE_COLOR) == null
            ? attributes
            : attributes.without("COLOR_0").with("_COLOR_0", attributes.get("COLOR_0"));
    // 3ds Max counts UV sets from one, which Assimp cannot always tell.
    int lastSet = material.maps().values().stream().mapToInt(TextureRef::uvSet).max().orElse(0);
    for (int set = lastSet; set > 0; set--) {
      if (!fitted.has("TEXCOORD_" + set)) {
        fitted = fitted.with("TEXCOORD_" + set, attributes.get("TEXCOORD_0"));
      }
    }
    return fitted;
  }
}
