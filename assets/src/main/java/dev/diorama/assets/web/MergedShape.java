package dev.diorama.assets.web;

import dev.diorama.assets.column.IntList;
import dev.diorama.assets.light.BakeExtension;
import dev.diorama.assets.material.TextureRef;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.AccessorFactory;
import dev.diorama.assets.mesh.ComponentType;
import dev.diorama.assets.mesh.ElementType;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.LightmapUvs;
import dev.diorama.assets.mesh.PrimitiveMode;
import dev.diorama.assets.mesh.Shape;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.joml.Matrix3d;
import org.joml.Matrix3x2f;
import org.joml.Matrix4x3dc;
import org.joml.Vector2f;
import org.joml.Vector2ic;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Gathers up to 65,535 alike primitives into one shape, with their transforms baked in and each
 * one's number on its vertices.
 */
final class MergedShape {
  /** An attribute's floats, as their bits. */
  private record AttributeData(ElementType element, IntList bits) {}

  private final Map<String, AttributeData> columns = new HashMap<>();
  private final IntList indices = new IntList();
  private final IntList parts = new IntList();
  private final IntList lightmapUvs = new IntList();
  private int partCount;

  /** The transform must not mirror. A place in the lightmap is added to the lightmap UVs. */
  void add(BatchablePrimitive primitive, Matrix4x3dc transform, @Nullable Vector2ic place) {
    Geometry geometry = primitive.shape().decode();
    Matrix3d forNormals = transform.normal(new Matrix3d());
    float[] positions = geometry.positions();
    append(Shape.POSITION, ElementType.VEC3, changed(positions, 3, transform::transformPosition));
    append(
        "NORMAL", ElementType.VEC3, changed(geometry.normals(), 3, v -> unit(v.mul(forNormals))));
    append(
        "TANGENT",
        ElementType.VEC4,
        changed(geometry.tangents(), 4, v -> unit(transform.transformDirection(v))));
    append("COLOR_0", ElementType.VEC4, geometry.colors());
    TextureRef picture = primitive.picture();
    for (int set = 0; set < 2; set++) {
      boolean baked = picture != null && set == primitive.uvSet();
      append(
          "TEXCOORD_" + set,
          ElementType.VEC2,
          picture != null && baked ? baked(geometry, picture) : uvs(geometry, set));
    }
    Accessor lightmap = primitive.shape().attributes().get(BakeExtension.UV);
    int[] steps = lightmap == null || place == null ? new int[0] : lightmap.ints();
    for (int i = 0; place != null && i < steps.length; i++) {
      lightmapUvs.add(steps[i] + LightmapUvs.STEPS * place.get(i % 2));
    }
    for (int index : geometry.indices()) {
      indices.add(parts.size() + index);
    }
    for (int vertex = 0; vertex < geometry.vertexCount(); vertex++) {
      parts.add(partCount);
    }
    partCount++;
  }

  private static float @Nullable [] uvs(Geometry geometry, int set) {
    return set == 0 ? geometry.uv0() : geometry.uv1();
  }

  private static float[] baked(Geometry geometry, TextureRef picture) {
    float[] uvs = Objects.requireNonNull(uvs(geometry, picture.uvSet())).clone();
    Matrix3x2f transform = picture.transform().matrix();
    Vector2f uv = new Vector2f();
    for (int at = 0; at < uvs.length; at += 2) {
      transform.transformPosition(uv.set(uvs[at], uvs[at + 1]));
      uvs[at] = uv.x;
      uvs[at + 1] = uv.y;
    }
    return uvs;
  }

  private static void unit(Vector3d direction) {
    if (!direction.normalize().isFinite()) {
      direction.set(0, 1, 0);
    }
  }

  /** A copy, with the first three numbers of each element changed. */
  private static float @Nullable [] changed(
      float @Nullable [] given, int width, Consumer<Vector3d> change) {
    if (given == null) {
      return null;
    }
    float[] numbers = given.clone();
    Vector3d vector = new Vector3d();
    for (int at = 0; at < numbers.length; at += width) {
      change.accept(vector.set(numbers[at], numbers[at + 1], numbers[at + 2]));
      numbers[at] = (float) vector.x;
      numbers[at + 1] = (float) vector.y;
      numbers[at + 2] = (float) vector.z;
    }
    return numbers;
  }

  private void append(String name, ElementType element, float @Nullable [] numbers) {
    if (numbers != null) {
      IntList bits =
          columns.computeIfAbsent(name, _ -> new AttributeData(element, new IntList())).bits();
      for (float number : numbers) {
        bits.add(Float.floatToRawIntBits(number));
      }
    }
  }

  boolean hasLightmap() {
    return !lightmapUvs.isEmpty() && lightmapUvs.size() == 2 * parts.size();
  }

  Shape build() {
    Map<String, Accessor> attributes = new HashMap<>();
    columns.forEach((name, column) ->
        attributes.put(
            name,
            AccessorFactory.attribute(
                ComponentType.FLOAT, column.element(), false, column.bits().toArray())));
    attributes.put(
        PictureNames.ATTRIBUTE,
        AccessorFactory.attribute(
            ComponentType.UNSIGNED_SHORT, ElementType.SCALAR, false, parts.toArray()));
    if (hasLightmap()) {
      attributes.put(
          BakeExtension.UV,
          AccessorFactory.attribute(
              ComponentType.UNSIGNED_SHORT, ElementType.VEC2, false, lightmapUvs.toArray()));
    }
    return new Shape(
        PrimitiveMode.TRIANGLES, attributes, AccessorFactory.indices(indices.toArray()));
  }
}
