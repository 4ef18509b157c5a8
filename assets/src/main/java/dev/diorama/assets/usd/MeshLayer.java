package dev.diorama.assets.usd;

import dev.diorama.assets.animation.JointWeights;
import dev.diorama.assets.interchange.TextWriter;
import dev.diorama.assets.interchange.UniqueNames;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.Shape;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a layer of meshes for instances to refer to. */
final class MeshLayer {
  private static final String PER_VERTEX = " (\ninterpolation = \"vertex\"\n)";

  private static final Pattern UV_SET = Pattern.compile("TEXCOORD_(0|[1-9]\\d{0,8})");

  private final TextWriter out;

  MeshLayer(TextWriter out) {
    this.out = out;
    out.line("#usda 1.0\n(").line(UsdSyntax.UNITS).line(")");
  }

  void add(String name, Prototypes.Prototype prototype) {
    Shape shape = prototype.shape();
    Geometry geometry = shape.decode();
    int count = geometry.vertexCount();
    int[] indices = geometry.indices();
    float[] points = geometry.positions();
    // Only what lies below an instance is shared, so the mesh needs a parent.
    UsdSyntax.open(out, "def Xform", name, "");
    UsdSyntax.open(out, "def Mesh", "mesh", "");
    out.line("uniform bool doubleSided = " + (prototype.doubleSided() ? 1 : 0));
    out.line("uniform token subdivisionScheme = \"none\"");
    extent(points);
    list("int[] faceVertexCounts", indices.length / 3, _ -> out.text("3"), "");
    list("int[] faceVertexIndices", indices.length, i -> out.integer(indices[i]), "");
    list("point3f[] points", count, i -> triple(points, 3 * i), "");
    float[] normals = geometry.normals();
    if (normals != null) {
      list("normal3f[] normals", count, i -> triple(normals, 3 * i), PER_VERTEX);
    }
    UniqueNames primvars = new UniqueNames();
    new TreeSet<>(shape.attributes().keySet())
        .forEach(attribute -> primvar(shape, attribute, primvars));
    float[] rgba = geometry.colors();
    if (rgba != null) {
      Rgba tint = prototype.tint();
      list(
          "color3f[] primvars:displayColor",
          count,
          i ->
              tuple(
                  rgba[4 * i] * tint.red(),
                  rgba[4 * i + 1] * tint.green(),
                  rgba[4 * i + 2] * tint.blue()),
          PER_VERTEX);
      if (shape.hasVertexAlpha() && prototype.usesAlpha()) {
        list(
            "float[] primvars:displayOpacity",
            count,
            i -> out.number(rgba[4 * i + 3] * tint.alpha()),
            PER_VERTEX);
      }
    }
    out.line("}").line("}");
  }

  private void extent(float[] points) {
    Bounds box = Bounds.of(points);
    float[] corners = {
      (float) box.minX(),
      (float) box.minY(),
      (float) box.minZ(),
      (float) box.maxX(),
      (float) box.maxY(),
      (float) box.maxZ()
    };
    list("float3[] extent", 2, i -> triple(corners, 3 * i), "");
  }

  /** The name of the primvar that holds a UV set. */
  static String uvPrimvar(int set) {
    return set == 0 ? "st" : "st" + set;
  }

  /** Writes an attribute that USD's mesh has no place of its own for, such as UVs or tangents. */
  private void primvar(Shape shape, String attribute, UniqueNames primvars) {
    if (Set.of(Shape.POSITION, "NORMAL", "COLOR_0").contains(attribute)
        || JointWeights.isAttribute(attribute)) {
      return;
    }
    int count = shape.vertexCount();
    Matcher uvSet = UV_SET.matcher(attribute);
    if (uvSet.matches()) {
      float[] uvs = Objects.requireNonNull(shape.attribute(attribute, 2));
      list(
          "texCoord2f[] primvars:" + uvPrimvar(Integer.parseInt(uvSet.group(1))),
          count,
          i -> tuple(uvs[2 * i], 1 - uvs[2 * i + 1]),
          PER_VERTEX);
      return;
    }
    int width = Objects.requireNonNull(shape.attributes().get(attribute)).element().width();
    float[] numbers = Objects.requireNonNull(shape.attribute(attribute, width));
    list(
        "float[] primvars:" + primvars.take(UsdSyntax.identifier(attribute, "_")),
        numbers.length,
        i -> out.number(numbers[i]),
        " (\nelementSize = " + width + "\ninterpolation = \"vertex\"\n)");
  }

  private void list(String declaration, int count, IntConsumer element, String metadata) {
    out.text(declaration).text(" = [");
    for (int i = 0; i < count; i++) {
      out.text(i == 0 ? "" : ", ");
      element.accept(i);
    }
    out.text("]").line(metadata);
  }

  private void triple(float[] numbers, int at) {
    tuple(numbers[at], numbers[at + 1], numbers[at + 2]);
  }

  private void tuple(double... numbers) {
    out.text("(").numbers(", ", numbers).text(")");
  }
}
