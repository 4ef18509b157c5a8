package dev.diorama.assets;

import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;

/** Small glTF files, written out as text so that they owe nothing to the code under test. */
public final class TestModels {
  private TestModels() {}

  /** A 2x2 PNG of one colour. */
  public static Blob png(int rgb) {
    ByteBuffer pixels = ByteBuffer.allocate(16);
    while (pixels.hasRemaining()) {
      pixels.putInt(rgb << 8 | 0xff);
    }
    return Images.encodePng(new Pixels(2, 2, pixels.array()));
  }

  public static Path write(Path file, Blob content) {
    try {
      Files.createDirectories(file.getParent());
      return Files.write(file, content.toArray());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The JSON of a .glb file. */
  public static JsonCursor json(Path glb) {
    Blob file = Blob.read(glb);
    return JsonCursor.of("", JsonText.parse(file.slice(20, file.buffer().getInt(12))));
  }

  /**
   * A file with these members and these accessors, the first three in one view: 0 a triangle's
   * positions, 1 those of a triangle with the coordinate 77, 2 morph offsets, 3 UVs, 4 joints, 5
   * weights, 6 two times, 7 two translations, 8 two morph weights.
   */
  public static Path gltf(Path file, String members) {
    float[] floats = {
      0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 77, 0, 0, 0, 77, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1, //
      0, 1, 1, 1, 0, 0, //
      0, 0, 0, //
      1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, //
      0, 1, 0, 0, 0, 0, 2, 0, 0, 1
    };
    ByteBuffer data = ByteBuffer.allocate(4 * floats.length).order(ByteOrder.LITTLE_ENDIAN);
    data.asFloatBuffer().put(floats);
    String text =
        """
        {"asset": {"version": "2.0", "copyright": "© %s"},
         "buffers": [{"byteLength": 232, "uri": "data:application/octet-stream;base64,%s"}],
         "bufferViews": [
           {"buffer": 0, "byteLength": 108, "byteStride": 12, "target": 34962},
           {"buffer": 0, "byteOffset": 108, "byteLength": 24, "target": 34962},
           {"buffer": 0, "byteOffset": 132, "byteLength": 12, "target": 34962},
           {"buffer": 0, "byteOffset": 144, "byteLength": 48, "target": 34962},
           {"buffer": 0, "byteOffset": 192, "byteLength": 40}],
         "accessors": [
           {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
            "min": [0, 0, 0], "max": [1, 1, 0]},
           {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC3",
            "min": [0, 0, 0], "max": [77, 77, 0]},
           {"bufferView": 0, "byteOffset": 72, "componentType": 5126, "count": 3, "type": "VEC3",
            "min": [0, 0, 1], "max": [0, 0, 1]},
           {"bufferView": 1, "componentType": 5126, "count": 3, "type": "VEC2"},
           {"bufferView": 2, "componentType": 5121, "count": 3, "type": "VEC4"},
           {"bufferView": 3, "componentType": 5126, "count": 3, "type": "VEC4"},
           {"bufferView": 4, "componentType": 5126, "count": 2, "type": "SCALAR",
            "min": [0], "max": [1]},
           {"bufferView": 4, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"},
           {"bufferView": 4, "byteOffset": 32, "componentType": 5126, "count": 2, "type": "SCALAR"}],
         %s}
        """
            .formatted(
                FileNames.stem(file), Base64.getEncoder().encodeToString(data.array()), members);
    return write(file, Blob.of(text));
  }

  /** The members that give materials 0 and 1 a red texture and a blue colour. */
  public static String materials() {
    return """
    "images": [{"name": "red", "uri": "data:image/png;base64,%s"}],
    "samplers": [{"magFilter": 9728}],
    "textures": [{"source": 0, "sampler": 0}],
    "materials": [
      {"name": "red", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
       "extras": {"footstep": "stone"}},
      {"name": "blue", "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 1, 1]}},
      {"name": "unused"}]
    """
        .formatted(Base64.getEncoder().encodeToString(png(0xff0000).toArray()));
  }

  /**
   * A file with most things in it. Its nodes: 0 "figure" with 1 "body" (skinned) and 2 "hip", which
   * has 3 "knee"; 4 "face" (morphed, with variants); 5 "rock" (no UVs); 6 "lamp"; 7 in the second
   * scene only; 8 in no scene.
   *
   * @param vendor whether it has an unknown extension that holds indices
   */
  public static Path everything(Path file, boolean vendor) {
    return gltf(
        file,
        """
        "extensionsUsed": ["KHR_lights_punctual", "KHR_materials_variants", "KHR_animation_pointer"%s],
        "extensions": {
          "KHR_lights_punctual": {"lights": [{"type": "point", "name": "bulb"}]},
          "KHR_materials_variants": {"variants": [{"name": "night"}]}%s},
        "extras": {"level": 9007199254740993},
        %s,
        "meshes": [
          {"name": "body", "primitives": [{"material": 0, "attributes":
            {"POSITION": 0, "TEXCOORD_0": 3, "JOINTS_0": 4, "WEIGHTS_0": 5}}]},
          {"name": "face", "weights": [0.5], "primitives": [{"material": 1,
            "attributes": {"POSITION": 0}, "targets": [{"POSITION": 2}],
            "extensions": {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}]}}}]},
          {"name": "rock", "primitives": [{"attributes": {"POSITION": 1}}]}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 0.8, "znear": 0.1}}],
        "skins": [{"joints": [2, 3], "skeleton": 2}],
        "nodes": [
          {"name": "figure", "children": [1, 2]},
          {"name": "body", "mesh": 0, "skin": 0},
          {"name": "hip", "children": [3], "translation": [0, 1, 0]},
          {"name": "knee", "rotation": [0, 0.6, 0, 0.8]},
          {"name": "face", "mesh": 1, "extras": {"mood": ["glad", null]}},
          {"name": "rock", "mesh": 2, "scale": [0.01, 0.02, -0.01]},
          {"name": "lamp", "camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}},
          {"name": "石 \\"q\\"\\n/", "mesh": 1},
          {"name": ""}],
        "animations": [{"name": "walk",
          "samplers": [{"input": 6, "output": 7}, {"input": 6, "output": 8}],
          "channels": [
            {"sampler": 0, "target": {"node": 3, "path": "translation"}},
            {"sampler": 1, "target": {"node": 4, "path": "weights"}},
            {"sampler": 1, "target": {"path": "pointer", "extensions": {"KHR_animation_pointer":
              {"pointer": "/materials/1/pbrMetallicRoughness/roughnessFactor"}}}}]}],
        "scene": 0,
        "scenes": [{"name": "main", "nodes": [0, 4, 5, 6], "extras": {"music": 3}}, {"nodes": [7, 6]}]
        """
            .formatted(
                vendor ? ", \"VENDOR_game\"" : "",
                vendor ? ", \"VENDOR_game\": {\"spawn\": 6, \"skin\": 1}" : "",
                materials()));
  }
}
