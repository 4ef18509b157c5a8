package dev.diorama.assets.usd;

import dev.diorama.assets.interchange.TextWriter;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.mesh.Geometry;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Writes a layer of meshes for instances to refer to. */
final class MeshLayer {
  private static final String PER_VERTEX = " (\ninterpolation = \"vertex\"\n)";

  private final TextWriter out;

  MeshLayer(TextWriter out) {
    this.out = out;
    out.line("#usda 1.0\n(").line(UsdSyntax.UNITS).line(")");
  }

  void add(String name, Prototypes.Prototype prototype) {
    Geometry geometry = prototype.shape().decode();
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
    uvs("st", geometry.uv0());
    uvs("st1", geometry.uv1());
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

  private void uvs(String name, float @Nullable [] uvs) {
    if (uvs != null) {
      list(
          "texCoord2f[] primvars:" + name,
          uvs.length / 2,
          i -> tuple(uvs[2 * i], 1 - uvs[2 * i + 1]),
          PER_VERTEX);
    }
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
