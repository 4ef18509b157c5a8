package dev.diorama.assets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.assets.gltf.GltfReader;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonText;
import dev.diorama.assets.model.Model;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes small glTF files for tests. Its JSON takes single quotes for double ones. */
public final class Sketch {
  /** The picture that {@link #courtyard} wears: red, green above blue, half-clear white. */
  public static final Pixels QUARTERS =
      new Pixels(2, 2, HexFormat.of().parseHex("ff0000ff00ff00ff0000ffffffffff80"));

  /** The name of one of the courtyard's nodes, and of one of its materials. */
  public static final String AWKWARD = "../a \"b\"\n#v 9 9 9 [é@} \\";

  private final List<String> views = new ArrayList<>();
  private final List<String> accessors = new ArrayList<>();
  private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();

  public Sketch() {}

  /** Adds an accessor of floats, with bounds. */
  public int floats(int width, double... numbers) {
    ByteBuffer bytes = ByteBuffer.allocate(4 * numbers.length).order(ByteOrder.LITTLE_ENDIAN);
    float[] min = new float[width];
    float[] max = new float[width];
    for (int i = 0; i < numbers.length; i++) {
      float number = (float) numbers[i];
      bytes.putFloat(number);
      min[i % width] = i < width ? number : Math.min(min[i % width], number);
      max[i % width] = i < width ? number : Math.max(max[i % width], number);
    }
    return add(
        bytes.array(),
        "'componentType':5126,'type':'%s','count':%d,'min':%s,'max':%s"
            .formatted(
                width == 1 ? "SCALAR" : width == 16 ? "MAT4" : "VEC" + width,
                numbers.length / width,
                Arrays.toString(min),
                Arrays.toString(max)));
  }

  public int indices(int... indices) {
    ByteBuffer bytes = ByteBuffer.allocate(4 * indices.length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asIntBuffer().put(indices);
    return add(bytes.array(), "'componentType':5125,'type':'SCALAR','count':" + indices.length);
  }

  /** Adds an accessor of four joints for each vertex. */
  public int joints(int... joints) {
    byte[] bytes = new byte[joints.length];
    IntStream.range(0, joints.length).forEach(i -> bytes[i] = (byte) joints[i]);
    return add(bytes, "'componentType':5121,'type':'VEC4','count':" + joints.length / 4);
  }

  /** Adds an accessor of the values of an animated boolean. */
  public int flags(boolean... flags) {
    byte[] bytes = new byte[(flags.length + 3) & ~3];
    IntStream.range(0, flags.length).forEach(i -> bytes[i] = (byte) (flags[i] ? 1 : 0));
    return add(bytes, "'componentType':5121,'type':'SCALAR','count':" + flags.length);
  }

  private int add(byte[] bytes, String members) {
    accessors.add("{'bufferView':%d,%s}".formatted(views.size(), members));
    views.add(
        "{'buffer':0,'byteOffset':%d,'byteLength':%d}".formatted(buffer.size(), bytes.length));
    buffer.writeBytes(bytes);
    return accessors.size() - 1;
  }

  /** Adds a bumpy sheet of so many squares a side, and returns a primitive's members for it. */
  public String sheet(int side) {
    int row = side + 1;
    double[] xyz = new double[3 * row * row];
    double[] normals = new double[xyz.length];
    double[] uvs = new double[2 * row * row];
    for (int i = 0; i < row * row; i++) {
      xyz[3 * i] = uvs[2 * i] = Math.floorMod(i, row) / (double) side;
      xyz[3 * i + 1] = uvs[2 * i + 1] = Math.floorDiv(i, row) / (double) side;
      xyz[3 * i + 2] = 0.1 * Math.sin(i);
      normals[3 * i] = 0.6 * Math.cos(i);
      normals[3 * i + 1] = 0.6 * Math.sin(i);
      normals[3 * i + 2] = 0.8;
    }
    int[] corners =
        IntStream.range(0, side * side)
            .map(square -> square / side * row + square % side)
            .flatMap(v -> IntStream.of(v, v + 1, v + row, v + 1, v + row + 1, v + row))
            .toArray();
    return "'attributes':{'POSITION':%d,'NORMAL':%d,'TEXCOORD_0':%d},'indices':%d"
        .formatted(floats(3, xyz), floats(3, normals), floats(2, uvs), indices(corners));
  }

  /** Writes the accessors so far, with these other members of the root. */
  public Path write(Path file, String members) {
    String data =
        accessors.isEmpty()
            ? ""
            : "'accessors':%s,'bufferViews':%s,'buffers':[{'byteLength':%d,'uri':'%s'}],"
                .formatted(
                    accessors,
                    views,
                    buffer.size(),
                    dataUri("application/octet-stream", Blob.of(buffer.toByteArray())));
    String json = "{'asset':{'version':'2.0'}," + data + members + "}";
    AtomicFile.write(file, out -> out.write(json.replace('\'', '"').getBytes(UTF_8)));
    return file;
  }

  /** A JSON array of so many items. */
  public static String each(int count, IntFunction<String> item) {
    return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(",", "[", "]"));
  }

  public static String dataUri(String mimeType, Blob bytes) {
    return "data:" + mimeType + ";base64," + Base64.getEncoder().encodeToString(bytes.toArray());
  }

  public static Model read(Path file) {
    return GltfReader.read(file, ReadAccess.STRICT, Progress.NONE).model();
  }

  /** A mesh of one material and one of two: turned, nested, mirrored, sheared, and named badly. */
  public static Path courtyard(Path folder) {
    Sketch sketch = new Sketch();
    return sketch.write(
        folder.resolve("courtyard.gltf"),
        """
        'extensionsUsed':['KHR_texture_transform'],
        'images':[{'name':'-../../up','uri':'%1$s'}],'textures':[{'source':0}],
        'materials':[
          {'name':%2$s,'alphaMode':'MASK','alphaCutoff':0.75,'pbrMetallicRoughness':{'baseColorTexture':{'index':0,
            'extensions':{'KHR_texture_transform':{'offset':[0.25,0.5],'scale':[2,3],'rotation':0.5}}}}},
          {'name':'paint','pbrMetallicRoughness':{'baseColorFactor':[0.5,0.25,1,1]}},
          {'name':'paint','doubleSided':true,'normalTexture':{'index':0}}],
        'meshes':[{'name':'tile','primitives':[{%3$s,'material':0}]},
          {'primitives':[{%4$s,'material':1},{%3$s,'material':2}]}],
        'scene':0,'scenes':[{'nodes':[0,1,2,3]}],
        'nodes':[
          {'name':%2$s,'mesh':0,'translation':[1,2,3]},
          {'name':'Materials','mesh':0,'scale':[-1,1,2]},
          {'name':'twin','mesh':1,'children':[4,5],'scale':[1,3,1],'translation':[0,0,-4]},
          {'name':'twin','children':[6,7],'rotation':[0,0.6,0,0.8],'translation':[5,0,0]},
          {'name':'slot','mesh':0,'rotation':[0,0,0.28,0.96]},
          {'name':'2nd','mesh':1,'translation':[0,2,0]},
          {'mesh':0,'translation':[0,0,7],'scale':[2,2,2]},
          {'name':'marker'}]
        """
            .formatted(
                dataUri("image/png", Images.encodePng(QUARTERS)),
                JsonText.write(Json.of(AWKWARD)),
                sketch.sheet(2),
                sketch.sheet(5)));
  }

  /** One small mesh on each of so many nodes, each the child of the last and a step along X. */
  public static Path chain(Path folder, int length) {
    Sketch sketch = new Sketch();
    String nodes =
        IntStream.range(1, length)
            .mapToObj(next -> "{'mesh':0,'translation':[1,0,0],'children':[" + next + "]},")
            .collect(Collectors.joining());
    return sketch.write(
        folder.resolve("chain.gltf"),
        "'meshes':[{'primitives':[{%s}]}],'scenes':[{'nodes':[0]}],'nodes':[%s{'mesh':0,'translation':[1,0,0]}]"
            .formatted(sketch.sheet(1), nodes));
  }
}
