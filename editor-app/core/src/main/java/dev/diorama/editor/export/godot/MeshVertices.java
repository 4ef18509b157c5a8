package dev.diorama.editor.export.godot;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.UvTransform;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.AccessorFactory;
import dev.diorama.assets.mesh.ComponentType;
import dev.diorama.assets.mesh.ElementType;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.PrimitiveMode;
import dev.diorama.assets.mesh.Shape;
import dev.diorama.assets.mesh.Tangents;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ShapeWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix3x2f;
import org.joml.Vector2f;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** One primitive's vertex data while it is converted. What a step does not touch is not decoded. */
final class MeshVertices {
  private static final String NORMAL = "NORMAL";
  private static final String TANGENT = "TANGENT";
  private static final String UV = "TEXCOORD_";

  private final IdentityHashMap<Accessor, Integer> sourceIds = new IdentityHashMap<>();
  private final Map<String, Accessor> attributes;
  private final List<Map<String, Accessor>> targets = new ArrayList<>();
  private PrimitiveMode mode;
  private @Nullable Accessor indices;

  MeshVertices(JsonCursor primitive, Model model) {
    mode = PrimitiveMode.of(primitive.get("mode"));
    attributes = read(primitive.get("attributes"), model);
    primitive.get("targets").elements().forEach(target -> targets.add(read(target, model)));
    indices =
        primitive.get("indices").exists() ? read(primitive.get("indices").natural(), model) : null;
  }

  private Map<String, Accessor> read(JsonCursor named, Model model) {
    Map<String, Accessor> read = new LinkedHashMap<>();
    named.object().keys().forEach(name -> read.put(name, read(named.get(name).natural(), model)));
    return read;
  }

  private Accessor read(int id, Model model) {
    Accessor accessor = model.accessor(id);
    sourceIds.put(accessor, id);
    return accessor;
  }

  Shape shape() {
    return new Shape(mode, attributes, indices);
  }

  /** Undoes {@code KHR_mesh_quantization}. */
  void dequantize() {
    for (Map<String, Accessor> set : sets()) {
      set.replaceAll((name, data) ->
          data.component() == ComponentType.FLOAT
                  || !(List.of(Shape.POSITION, NORMAL, TANGENT).contains(name)
                      || name.startsWith(UV))
              ? data
              : AccessorFactory.floats(data.element(), data.floats()));
    }
  }

  /** Moves the vertices by the morph targets at these weights. */
  void morph(List<Float> weights) {
    for (String name : List.of(Shape.POSITION, NORMAL, TANGENT)) {
      Accessor base = attributes.get(name);
      if (base == null || weights.isEmpty()) {
        continue;
      }
      float[] numbers = base.floats();
      int width = base.element().width();
      for (int target = 0; target < Math.min(weights.size(), targets.size()); target++) {
        Accessor offsets = targets.get(target).get(name);
        float[] steps = offsets == null ? new float[0] : offsets.floats();
        for (int i = 0; i < Math.min(steps.length, 3 * base.count()); i++) {
          numbers[i / 3 * width + i % 3] += weights.get(target) * steps[i];
        }
      }
      attributes.put(name, AccessorFactory.floats(base.element(), numbers));
    }
  }

  /** Makes an indexed list of points or lines, or a list of whole triangles. */
  void makeList() {
    int count = indices == null ? shape().vertexCount() : indices.count();
    PrimitiveMode list =
        switch (mode.topology()) {
          case POINTS -> PrimitiveMode.POINTS;
          case LINES -> PrimitiveMode.LINES;
          case TRIANGLES -> PrimitiveMode.TRIANGLES;
        };
    // Godot welds unindexed points and lines, and their morph targets each in another way.
    if (mode != list
        || count % mode.topology().corners() != 0
        || (indices == null && list != PrimitiveMode.TRIANGLES)) {
      indices = AccessorFactory.indices(corners());
      mode = list;
    }
  }

  private int[] corners() {
    return mode.toList(
        indices == null ? IntStream.range(0, shape().vertexCount()).toArray() : indices.ints());
  }

  /**
   * Gives triangles without normals the flat ones that glTF prescribes, in each morph target too.
   */
  void addFlatNormals() {
    if (mode != PrimitiveMode.TRIANGLES || attributes.containsKey(NORMAL)) {
      return;
    }
    sets().forEach(set -> set.remove(TANGENT));
    gather(corners());
    indices = null;
    float[] positions = shape().positions();
    float[] normals = faceNormals(positions);
    attributes.put(NORMAL, AccessorFactory.floats(ElementType.VEC3, normals));
    for (Map<String, Accessor> target : targets) {
      Accessor offsets = target.get(Shape.POSITION);
      float[] moved = offsets == null ? new float[positions.length] : offsets.floats();
      addTo(moved, positions, 1);
      target.put(
          NORMAL, AccessorFactory.floats(ElementType.VEC3, addTo(faceNormals(moved), normals, -1)));
    }
  }

  private static float[] addTo(float[] sum, float[] other, float weight) {
    for (int i = 0; i < Math.min(sum.length, other.length); i++) {
      sum[i] += weight * other[i];
    }
    return sum;
  }

  private static float[] faceNormals(float[] corners) {
    float[] normals = new float[corners.length];
    for (int at = 0; at + 9 <= corners.length; at += 9) {
      Vector3d first = point(corners, at);
      Vector3d normal =
          point(corners, at + 3).sub(first).cross(point(corners, at + 6).sub(first)).normalize();
      for (int i = 0; i < 9; i++) {
        normals[at + i] = (float) (normal.isFinite() ? normal.get(i % 3) : i % 3 == 1 ? 1 : 0);
      }
    }
    return normals;
  }

  private static Vector3d point(float[] numbers, int at) {
    return new Vector3d(numbers[at], numbers[at + 1], numbers[at + 2]);
  }

  /**
   * Adds MikkTSpace tangents. Godot's own would go by the UVs that it is given, and split no seam.
   */
  void addTangents(int uvSet) {
    if (attributes.containsKey(TANGENT)) {
      return;
    }
    Geometry before = shape().decode();
    Geometry after = Tangents.addTo(before, uvSet);
    float[] tangents = after.tangents();
    if (tangents == null) {
      return;
    }
    if (after.vertexCount() > before.vertexCount()) {
      int[] sources = new int[after.vertexCount()];
      for (int corner = 0; corner < after.indices().length; corner++) {
        sources[after.indices()[corner]] = before.indices()[corner];
      }
      gather(sources);
      indices = AccessorFactory.indices(after.indices());
    }
    attributes.put(TANGENT, AccessorFactory.floats(ElementType.VEC4, tangents));
  }

  /** Makes a list of triangles its own back, with the relief of a normal map seen from behind. */
  void turnInsideOut() {
    int[] corners = corners();
    indices =
        AccessorFactory.indices(
            IntStream.range(0, corners.length).map(i -> corners[corners.length - 1 - i]).toArray());
    for (Map<String, Accessor> set : sets()) {
      for (String name : List.of(NORMAL, TANGENT)) {
        set.computeIfPresent(
            name,
            (_, data) ->
                AccessorFactory.floats(
                    data.element(),
                    addTo(new float[data.count() * data.element().width()], data.floats(), -1)));
      }
    }
  }

  /** Godot reports an error for morph targets without UVs, from which it would make tangents. */
  void addUvsIfMorphed() {
    if (!targets.isEmpty() && mode == PrimitiveMode.TRIANGLES) {
      attributes.computeIfAbsent(
          UV + 0,
          _ -> AccessorFactory.floats(ElementType.VEC2, new float[2 * shape().vertexCount()]));
    }
  }

  /**
   * Makes the first UV set a transformed copy of this one, since Godot's materials read no other.
   */
  void moveUvs(int uvSet, UvTransform transform) {
    Accessor source = attributes.get(UV + uvSet);
    if (source == null || (uvSet == 0 && transform.equals(UvTransform.IDENTITY))) {
      return;
    }
    float[] uvs = source.floats();
    Matrix3x2f matrix = transform.matrix();
    Vector2f uv = new Vector2f();
    for (int at = 0; at + 1 < uvs.length; at += 2) {
      matrix.transformPosition(uv.set(uvs[at], uvs[at + 1]));
      uvs[at] = uv.x;
      uvs[at + 1] = uv.y;
    }
    attributes.put(UV + 0, AccessorFactory.floats(source.element(), uvs));
  }

  /** Keeps each vertex's eight heaviest joints, as Godot has no more. Says whether any had more. */
  boolean limitJoints() {
    int sets =
        (int)
            IntStream.iterate(
                    0,
                    set ->
                        attributes.containsKey("JOINTS_" + set)
                            && attributes.containsKey("WEIGHTS_" + set),
                    set -> set + 1)
                .count();
    if (sets <= 2) {
      return false;
    }
    int vertices = shape().vertexCount();
    int[][] joints = new int[sets][];
    float[][] weights = new float[sets][];
    for (int set = 0; set < sets; set++) {
      joints[set] =
          Arrays.copyOf(
              Objects.requireNonNull(attributes.remove("JOINTS_" + set)).ints(), 4 * vertices);
      weights[set] =
          Arrays.copyOf(
              Objects.requireNonNull(attributes.remove("WEIGHTS_" + set)).floats(), 4 * vertices);
    }
    int[][] keptJoints = new int[2][4 * vertices];
    float[][] keptWeights = new float[2][4 * vertices];
    boolean dropped = false;
    for (int vertex = 0; vertex < vertices; vertex++) {
      int at = 4 * vertex;
      ToDoubleFunction<Integer> weight = slot -> weights[slot / 4][at + slot % 4];
      List<Integer> slots =
          IntStream.range(0, 4 * sets)
              .boxed()
              .sorted(Comparator.comparingDouble(weight).reversed())
              .toList();
      double total = Math.max(slots.stream().limit(8).mapToDouble(weight).sum(), Float.MIN_NORMAL);
      dropped |= weight.applyAsDouble(slots.get(8)) > 0;
      for (int rank = 0; rank < 8; rank++) {
        int slot = slots.get(rank);
        keptJoints[rank / 4][at + rank % 4] = joints[slot / 4][at + slot % 4];
        keptWeights[rank / 4][at + rank % 4] = (float) (weight.applyAsDouble(slot) / total);
      }
    }
    for (int set = 0; set < 2; set++) {
      attributes.put(
          "JOINTS_" + set,
          AccessorFactory.attribute(
              ComponentType.UNSIGNED_SHORT, ElementType.VEC4, false, keptJoints[set]));
      attributes.put("WEIGHTS_" + set, AccessorFactory.floats(ElementType.VEC4, keptWeights[set]));
    }
    return dropped;
  }

  private void gather(int[] vertices) {
    sets().forEach(set -> set.replaceAll((_, data) -> AccessorFactory.gather(data, vertices)));
  }

  private List<Map<String, Accessor>> sets() {
    return Stream.concat(Stream.of(attributes), targets.stream()).toList();
  }

  /** The members of a glTF primitive that say its shape. New accessors are added to the model. */
  JsonObject write(ShapeWriter writer) {
    for (String name : List.of(NORMAL, TANGENT)) {
      attributes.computeIfPresent(
          name, (_, data) -> sourceIds.containsKey(data) ? data : normalized(data));
    }
    JsonObject json =
        JsonObject.EMPTY
            .with("attributes", write(attributes, writer))
            .with("mode", mode.code())
            .with(
                "targets",
                targets.isEmpty()
                    ? null
                    : Json.array(targets.stream().map(target -> write(target, writer))));
    return indices == null
        ? json
        : json.with("indices", sourceIds.computeIfAbsent(indices, writer::indices));
  }

  private JsonObject write(Map<String, Accessor> set, ShapeWriter writer) {
    List<Json> ids = new ArrayList<>();
    set.forEach((name, data) ->
        ids.add(Json.of(sourceIds.computeIfAbsent(data, _ -> writer.attribute(name, data)))));
    return JsonObject.of(List.copyOf(set.keySet()), ids);
  }

  /** glTF wants directions in floats to be of unit length. */
  private static Accessor normalized(Accessor directions) {
    float[] numbers = directions.floats();
    for (int at = 0; at + 3 <= numbers.length; at += directions.element().width()) {
      Vector3d unit = point(numbers, at).normalize();
      for (int axis = 0; axis < 3; axis++) {
        numbers[at + axis] = (float) (unit.isFinite() ? unit.get(axis) : axis == 0 ? 1 : 0);
      }
    }
    return AccessorFactory.floats(directions.element(), numbers);
  }
}
