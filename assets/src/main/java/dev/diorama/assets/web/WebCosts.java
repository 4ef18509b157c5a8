package dev.diorama.assets.web;

import dev.diorama.assets.Blob;
import dev.diorama.assets.ByteSizes;
import dev.diorama.assets.gltf.GltfWriter;
import dev.diorama.assets.gltf.GpuInstancing;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Images.Size;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.light.BakeExtension;
import dev.diorama.assets.material.Texture;
import dev.diorama.assets.mesh.ComponentType;
import dev.diorama.assets.mesh.ElementType;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.PrimitiveMode;
import dev.diorama.assets.mesh.Shape;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.Reachability;
import dev.diorama.assets.model.References;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * What a model costs a web page. All but the download are for the scene that is shown, with nothing
 * culled. Sizes are in bytes.
 *
 * @param download of a {@code .glb}, before any compression by the server
 * @param textureMemory with mipmaps: a byte a texel for KTX2, and four for the rest
 * @param geometryMemory vertices, indices, morph targets and a matrix for each GPU instance
 * @param notInstanced how many nodes that share a mesh are drawn one by one, for each reason
 */
public record WebCosts(
    long download,
    long textureMemory,
    long geometryMemory,
    long drawCalls,
    long triangles,
    List<String> notInstanced) {
  private static final int MATRIX_BYTES = 64;

  /** Works from the model's JSON and its images' headers, so the model may be an optimised one. */
  public static WebCosts of(Model model) {
    Nodes nodes = model.nodes();
    BitSet shown = new BitSet();
    nodes.descend(
        model.roots(),
        node -> {
          shown.set(node);
          return true;
        });
    long[] draws = new long[model.size(Kind.MESH)];
    long[] copies = new long[draws.length];
    long listed = 0;
    for (int node = shown.nextSetBit(0); node >= 0; node = shown.nextSetBit(node + 1)) {
      if (nodes.mesh(node) >= 0) {
        int instances = GpuInstancing.count(model, node);
        listed += instances;
        draws[nodes.mesh(node)]++;
        copies[nodes.mesh(node)] += Math.max(instances, 1);
      }
    }
    Reachability reach = new Reachability(model);
    reach.addNodes(shown);
    long drawCalls = 0;
    long triangles = 0;
    BitSet accessors = new BitSet();
    for (int id : reach.of(Kind.MESH).stream().toArray()) {
      JsonCursor mesh = model.field(Kind.MESH, id);
      References.to(Kind.ACCESSOR, Kind.MESH, mesh.object()).forEach(accessors::set);
      for (JsonCursor primitive : mesh.get("primitives").elements()) {
        drawCalls += draws[id];
        triangles += copies[id] * triangles(model, primitive);
      }
    }
    return new WebCosts(
        GltfWriter.glb(model).size(),
        reach.of(Kind.TEXTURE).stream()
                .mapToObj(model::texture)
                .flatMap(Optional::stream)
                .distinct()
                .mapToLong(texture -> memory(model, texture))
                .sum()
            + bakeMemory(model),
        listed * MATRIX_BYTES + accessors.stream().mapToLong(id -> memory(model, id)).sum(),
        drawCalls,
        triangles,
        InstancingObstacles.of(model));
  }

  long gpuMemory() {
    return textureMemory + geometryMemory;
  }

  /** Such as "112 kB to download, 2.2 MB of GPU memory, 52 draw calls, 2,867,664 triangles". */
  public String line() {
    return "%s to download, %s of GPU memory, %,d draw call%s, %,d triangle%s"
            .formatted(
                ByteSizes.bytes(download),
                ByteSizes.bytes(gpuMemory()),
                drawCalls,
                drawCalls == 1 ? "" : "s",
                triangles,
                triangles == 1 ? "" : "s")
        + (notInstanced.isEmpty() ? "" : ". Not instanced: " + String.join(", ", notInstanced));
  }

  /** For an export that was not asked to instance anything. */
  public WebCosts withoutNotInstanced() {
    return new WebCosts(download, textureMemory, geometryMemory, drawCalls, triangles, List.of());
  }

  WebCosts plusDownload(long more) {
    return new WebCosts(
        download + more, textureMemory, geometryMemory, drawCalls, triangles, notInstanced);
  }

  static long memory(Size size, boolean compressed) {
    return (long) size.width() * size.height() * (compressed ? 1 : 4) * 4 / 3;
  }

  /** A bake's images have no mipmaps. */
  private static long bakeMemory(Model model) {
    JsonCursor images = JsonCursor.of("", model.root()).extension(BakeExtension.NAME).get("images");
    return images.object().keys().stream()
        .flatMap(name -> model.image(images.get(name).natural()).size().stream())
        .mapToLong(size -> 4L * size.width() * size.height())
        .sum();
  }

  /** WebGL holds an image once for each way that it is sampled. */
  private static long memory(Model model, Texture texture) {
    Blob bytes = model.image(texture.image()).bytes();
    return model
        .image(texture.image())
        .size()
        .map(size -> memory(size, bytes != null && Images.isBasis(bytes)))
        .orElse(0L);
  }

  private static long memory(Model model, int id) {
    JsonCursor accessor = model.field(Kind.ACCESSOR, id);
    ElementType element = ElementType.of(accessor.get("type"));
    int size = element.bytes(ComponentType.of(accessor.get("componentType")));
    return accessor.get("count").natural()
        * (element == ElementType.SCALAR ? size : Math.ceilDiv(size, 4) * 4L);
  }

  private static int count(Model model, JsonCursor accessor) {
    return accessor.exists()
        ? model.field(Kind.ACCESSOR, accessor.natural()).get("count").natural()
        : 0;
  }

  private static int triangles(Model model, JsonCursor primitive) {
    PrimitiveMode mode = PrimitiveMode.of(primitive.get("mode"));
    JsonCursor indices = primitive.get("indices");
    return mode.topology() == Geometry.Topology.TRIANGLES
        ? mode.count(
            count(
                model,
                indices.exists() ? indices : primitive.get("attributes").get(Shape.POSITION)))
        : 0;
  }
}
