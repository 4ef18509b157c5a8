package dev.diorama.assets.assimp;

import dev.diorama.assets.Blob;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.AccessorFactory;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.mesh.ComponentType;
import dev.diorama.assets.mesh.ElementType;
import dev.diorama.assets.mesh.PrimitiveMode;
import dev.diorama.assets.mesh.Shape;
import dev.diorama.assets.mesh.Welding;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.ShapeWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.lwjgl.assimp.AIAnimMesh;
import org.lwjgl.assimp.AIMesh;
import org.lwjgl.assimp.Assimp;
import org.lwjgl.system.StructBuffer;

/**
 * Turns one of Assimp's meshes, which has a vertex for each corner, into welded glTF primitives.
 */
final class PrimitiveConverter {
  private static final String NORMAL = "NORMAL";
  private static final String JOINTS = "JOINTS_0";
  private static final String COLOR = "COLOR_0";

  /** An attribute of {@code width} numbers for each vertex. */
  @SuppressWarnings("ArrayRecordComponent")
  private record VertexData(int width, float[] numbers) {
    static VertexData of(@Nullable StructBuffer<?, ?> vectors, int width, int count) {
      return new VertexData(
          width,
          vectors == null
              ? new float[0]
              : AssimpValues.floats(vectors.address(), Math.multiplyExact(width, count)));
    }

    boolean isPresent() {
      return numbers.length > 0;
    }

    /** The first {@code kept} numbers of these vertices. */
    float[] gather(int[] vertices, int kept) {
      float[] gathered = new float[kept * vertices.length];
      for (int i = 0; i < vertices.length; i++) {
        for (int part = 0; part < kept; part++) {
          gathered[kept * i + part] = numbers[width * vertices[i] + part];
        }
      }
      return gathered;
    }
  }

  private final int count;
  private final Map<String, VertexData> attributes = new LinkedHashMap<>();
  private final List<Map<String, VertexData>> targets = new ArrayList<>();

  /** The indices of the points, the lines and the triangles. */
  private final List<int[]> lists;

  private double extent;

  /** Every primitive of a mesh must have the same number of morph targets. */
  PrimitiveConverter(AIMesh mesh, SourceFormat format, SkinConverter skin, int targetCount) {
    count = mesh.mNumVertices();
    attributes.put(Shape.POSITION, VertexData.of(mesh.mVertices(), 3, count));
    // An STL has only face normals, often wrong ones. Without normals, glTF shades flat anyway.
    attributes.put(
        NORMAL, VertexData.of(format == SourceFormat.STL ? null : mesh.mNormals(), 3, count));
    for (int set = 0;
        set < Assimp.AI_MAX_NUMBER_OF_TEXTURECOORDS && mesh.mTextureCoords(set) != null;
        set++) {
      attributes.put("TEXCOORD_" + set, VertexData.of(mesh.mTextureCoords(set), 3, count));
    }
    attributes.put(COLOR, VertexData.of(mesh.mColors(0), 4, count));
    attributes.values().removeIf(data -> !data.isPresent());
    if (!skin.isEmpty()) {
      SkinConverter.Influences influences = skin.influences(mesh);
      attributes.put(JOINTS, new VertexData(SkinConverter.INFLUENCES, influences.joints()));
      attributes.put("WEIGHTS_0", new VertexData(SkinConverter.INFLUENCES, influences.weights()));
    }
    List<AIAnimMesh> shapes = AssimpValues.list(mesh.mAnimMeshes(), AIAnimMesh::create);
    for (int i = 0; i < targetCount; i++) {
      targets.add(
          target(
              i < shapes.size() && shapes.get(i).mNumVertices() == count ? shapes.get(i) : null));
    }
    lists = faces(mesh);
  }

  /** Assimp holds where a target's vertices are, and not how far they move. */
  private Map<String, VertexData> target(@Nullable AIAnimMesh shape) {
    Map<String, VertexData> target = new LinkedHashMap<>();
    VertexData positions = VertexData.of(shape == null ? null : shape.mVertices(), 3, count);
    target.put(
        Shape.POSITION,
        positions.isPresent() ? positions : Objects.requireNonNull(attributes.get(Shape.POSITION)));
    VertexData normals = VertexData.of(shape == null ? null : shape.mNormals(), 3, count);
    if (normals.isPresent() && attributes.containsKey(NORMAL)) {
      target.put(NORMAL, normals);
    }
    return target;
  }

  private List<int[]> faces(AIMesh mesh) {
    List<IntList> byCorners = List.of(new IntList(), new IntList(), new IntList());
    AssimpValues.forEachCorner(
        mesh,
        (corners, vertex) -> {
          if (corners <= 3) {
            byCorners.get(corners - 1).add(vertex);
          }
        });
    // A scan may have no faces at all.
    return mesh.mNumFaces() == 0
        ? List.of(IntStream.range(0, count).toArray())
        : byCorners.stream().map(IntList::toArray).toList();
  }

  /** The longest side of what has been added. */
  double extent() {
    return extent;
  }

  /** Adds the data, transformed, and returns a primitive for each kind of face. */
  List<JsonObject> addTo(ModelEditor model, Matrix4x3dc toModel) {
    int[] vertices = weld();
    if (vertices.length == 0) {
      return List.of();
    }
    if (toModel.determinant() < 0) {
      // A mirror would turn the triangles inside out.
      lists.forEach(PrimitiveConverter::reverse);
    }
    ShapeWriter writer = new ShapeWriter(model);
    Map<String, float[]> values = new HashMap<>();
    Map<String, Json> members = new LinkedHashMap<>();
    attributes.forEach((name, data) -> {
      float[] numbers = converted(name, data, vertices, toModel);
      // If every normal is zero they are left out, and the mesh is shaded flat.
      if (!name.equals(NORMAL)
          || repairNormals(numbers, Objects.requireNonNull(values.get(Shape.POSITION)))) {
        values.put(name, numbers);
        members.put(
            name, Json.of(writer.attribute(name, accessor(name, numbers, vertices.length))));
      }
    });
    extent = Bounds.of(Objects.requireNonNull(values.get(Shape.POSITION))).longestSide();
    List<JsonObject> offsets =
        targets.stream().map(target -> offsets(target, values, vertices, toModel, writer)).toList();
    JsonObject shared =
        JsonObject.EMPTY
            .with("attributes", JsonObject.of(members))
            .with("targets", offsets.isEmpty() ? null : Json.array(offsets.stream()));
    List<PrimitiveMode> modes =
        List.of(PrimitiveMode.POINTS, PrimitiveMode.LINES, PrimitiveMode.TRIANGLES);
    List<JsonObject> primitives = new ArrayList<>();
    for (int i = lists.size() - 1; i >= 0; i--) {
      int[] list = lists.get(i);
      if (list.length > 0) {

        primitives.add(
            shared
                .with("mode", modes.get(i).code())
                .with("indices", writer.indices(AccessorFactory.indices(list))));
      }
    }
    return primitives;
  }

  private static void reverse(int[] indices) {
    int[] before = indices.clone();
    Arrays.setAll(indices, i -> before[before.length - 1 - i]);
  }

  /** Renumbers the lists, and returns for each new vertex one of Assimp's. */
  private int[] weld() {
    int[] firsts =
        Welding.firstEqual(
            Stream.concat(Stream.of(attributes), targets.stream())
                .flatMap(each -> each.values().stream())
                .map(data ->
                    new Welding.VertexStream(
                        Blob.ofFloats(data.numbers()), Float.BYTES * data.width()))
                .toList(),
            count);
    lists.forEach(list -> Arrays.setAll(list, i -> firsts[list[i]]));
    return Welding.renumberByFirstUse(lists, count);
  }

  private static float[] converted(
      String name, VertexData data, int[] vertices, Matrix4x3dc toModel) {
    boolean isUv = name.startsWith("TEXCOORD_");
    float[] numbers = data.gather(vertices, isUv ? 2 : data.width());
    if (isUv) {
      for (int v = 1; v < numbers.length; v += 2) {
        numbers[v] = 1 - numbers[v];
      }
    } else if (name.equals(COLOR)) {
      // These formats hold vertex colours in sRGB, and glTF in linear light.
      for (int i = 0; i < numbers.length; i++) {
        float value = Math.clamp(numbers[i], 0, 1);
        numbers[i] = i % 4 == 3 ? value : Rgba.toLinear(value);
      }
    } else if (name.equals(Shape.POSITION)) {
      transform(numbers, toModel::transformPosition);
    } else if (name.equals(NORMAL)) {
      Matrix3d normalMatrix = toModel.normal(new Matrix3d());
      transform(numbers, normal -> normalMatrix.transform(normal).normalize());
    }
    return numbers;
  }

  private static void transform(float[] numbers, UnaryOperator<Vector3d> change) {
    Vector3d vector = new Vector3d();
    for (int at = 0; at < numbers.length; at += 3) {
      set(numbers, at, change.apply(vector.set(numbers[at], numbers[at + 1], numbers[at + 2])));
    }
  }

  private static void set(float[] numbers, int at, Vector3dc vector) {
    numbers[at] = AssimpValues.finite(vector.x());
    numbers[at + 1] = AssimpValues.finite(vector.y());
    numbers[at + 2] = AssimpValues.finite(vector.z());
  }

  /** Replaces each zero normal with that of an adjacent face. Returns whether any was not zero. */
  private boolean repairNormals(float[] normals, float[] positions) {
    IntPredicate isBlank =
        v -> normals[3 * v] == 0 && normals[3 * v + 1] == 0 && normals[3 * v + 2] == 0;
    int[] blank = IntStream.range(0, normals.length / 3).filter(isBlank).toArray();
    int[] triangles = blank.length > 0 && lists.size() == 3 ? lists.getLast() : new int[0];
    IntFunction<Vector3d> point =
        v -> new Vector3d(positions[3 * v], positions[3 * v + 1], positions[3 * v + 2]);
    for (int corner = 0; corner < triangles.length; corner++) {
      if (isBlank.test(triangles[corner])) {
        int first = corner - corner % 3;
        Vector3d origin = point.apply(triangles[first]);
        set(
            normals,
            3 * triangles[corner],
            point
                .apply(triangles[first + 1])
                .sub(origin)
                .cross(point.apply(triangles[first + 2]).sub(origin))
                .normalize());
      }
    }
    IntStream.of(blank).filter(isBlank).forEach(v -> normals[3 * v + 1] = 1);
    return blank.length < normals.length / 3;
  }

  private static Accessor accessor(String name, float[] numbers, int vertices) {
    if (name.equals(JOINTS)) {
      return AccessorFactory.attribute(
          ComponentType.UNSIGNED_SHORT,
          ElementType.VEC4,
          false,
          IntStream.range(0, numbers.length).map(i -> (int) numbers[i]).toArray());
    }
    return AccessorFactory.floats(ElementType.valueOf("VEC" + numbers.length / vertices), numbers);
  }

  private static JsonObject offsets(
      Map<String, VertexData> target,
      Map<String, float[]> base,
      int[] vertices,
      Matrix4x3dc toModel,
      ShapeWriter writer) {
    Map<String, Json> members = new LinkedHashMap<>();
    target.forEach((name, data) -> {
      float[] from = base.get(name);
      if (from != null) {
        float[] numbers = converted(name, data, vertices, toModel);
        for (int i = 0; i < numbers.length; i++) {
          numbers[i] = AssimpValues.finite(numbers[i] - from[i]);
        }
        members.put(
            name,
            Json.of(writer.attribute(name, AccessorFactory.floats(ElementType.VEC3, numbers))));
      }
    });
    return JsonObject.of(members);
  }
}
