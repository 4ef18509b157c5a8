package dev.diorama.assets.usd;

import dev.diorama.assets.Progress;
import dev.diorama.assets.interchange.TextWriter;
import dev.diorama.assets.interchange.VisibleScene;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.mesh.Shape;
import java.io.IOException;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * USD instancing: the distinct meshes of a scene. Materials are bound on the instances, so those
 * that differ only in their looks share one. Each lies in a layer of its own, since three.js
 * follows no reference within a layer, until there are more than a package has room for.
 */
final class Prototypes {
  private static final int MAX_LAYERS = 16_384;

  /** A preview surface cannot multiply vertex colours by its own, so they are written tinted. */
  record Prototype(Shape shape, boolean doubleSided, Rgba tint, boolean usesAlpha) {}

  /** A primitive as its instances write it. */
  record PrimitiveReference(String reference, int material) {}

  private final VisibleScene scene;
  private final Map<Prototype, Integer> numbers = new LinkedHashMap<>();
  private final IdentityHashMap<List<Primitive>, List<PrimitiveReference>> references =
      new IdentityHashMap<>();

  Prototypes(VisibleScene scene) {
    this.scene = scene;
  }

  static boolean hasColours(Primitive primitive) {
    return primitive.shape().attributes().containsKey("COLOR_0");
  }

  /** References to a mesh's triangles, whose prototypes are added at the first call. */
  List<PrimitiveReference> references(List<Primitive> mesh) {
    return references.computeIfAbsent(
        mesh,
        _ ->
            mesh.stream().filter(p -> p.shape().triangleCount() > 0).map(this::reference).toList());
  }

  private PrimitiveReference reference(Primitive primitive) {
    Material material = scene.material(primitive);
    Rgba tint = hasColours(primitive) ? material.baseColor() : Rgba.WHITE;
    Prototype prototype =
        new Prototype(
            primitive.shape(),
            material.doubleSided(),
            tint,
            primitive.shape().hasVertexAlpha() && material.usesAlpha());
    int number = numbers.computeIfAbsent(prototype, _ -> numbers.size());
    return new PrimitiveReference(
        "@./%s@</%s>".formatted(layerName(number), primName(number)), primitive.material());
  }

  void writeLayers(UsdzArchive archive, Progress progress) throws IOException {
    List<Prototype> all = List.copyOf(numbers.keySet());
    for (int layer = 0; layer < Math.min(all.size(), MAX_LAYERS); layer++) {
      progress.reached(layer / (double) Math.min(all.size(), MAX_LAYERS));
      int first = layer;
      Consumer<TextWriter> content =
          text -> {
            MeshLayer meshes = new MeshLayer(text);
            for (int number = first; number < all.size(); number += MAX_LAYERS) {
              meshes.add(primName(number), all.get(number));
            }
          };
      archive.add(layerName(layer), out -> TextWriter.write(out, content));
    }
  }

  private static String layerName(int number) {
    return "meshes/" + number % MAX_LAYERS + ".usda";
  }

  private static String primName(int number) {
    return "shape_" + number;
  }
}
