package dev.diorama.assets.web;

import dev.diorama.assets.DiskCache;
import dev.diorama.assets.Progress;
import dev.diorama.assets.gltf.Extensions;
import dev.diorama.assets.gltf.GpuInstancing;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.MaterialExtensions;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelExtractor;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SortedSet;

/**
 * How to make a model small and quick for a web page. The same model gives the same bytes.
 *
 * @param compressGeometry whether to round and compress vertices, instance lists and animations
 * @param largestTexture the longest side that an image may have, in pixels; 0 for any
 * @param atlases whether to pack many alike pictures into few textures, and merge what shows them
 */
public record WebOptimizer(
    boolean compressGeometry, int largestTexture, TextureCodec codec, boolean atlases) {
  /** The web preset's. */
  public static final WebOptimizer WEB = new WebOptimizer(true, 2048, TextureCodec.AUTO, true);

  /** The progress once the images are done. Where it takes long at all, they are the reason. */
  private static final double IMAGES_DONE = 0.9;

  /**
   * Slims a model, drops what it does not use, and lists its instances by cell.
   *
   * @param instanceable the nodes that may lose their names and groups to a list or a merged mesh
   * @param cache keeps the images that are encoded, which takes most of the time
   */
  public OptimizedModel apply(
      Model source, BitSet instanceable, DiskCache cache, Progress progress) {
    List<String> cautions = new ArrayList<>();
    SortedSet<String> unknown = Extensions.unknown(source);
    boolean pinned = !unknown.isEmpty();
    if (pinned) {
      cautions.add(
          ("Diorama does not know %s, which may hold indices. So unused data stays, geometry is not"
                  + " rounded, and there are no atlases.")
              .formatted(String.join(", ", unknown)));
    }
    Model model = pinned ? source : ModelExtractor.used(source);
    int ownImages = model.size(Kind.IMAGE);
    BitSet loose = instanceable;
    int merged = 0;
    double done = 0;
    if (atlases && !pinned) {
      AtlasPacker packing = new AtlasPacker(model, this, cautions::add);
      if (!packing.materials().isEmpty()) {
        done = IMAGES_DONE * Math.min(packing.materials().cardinality() / (double) ownImages, 1);
        StaticBatcher merging =
            new StaticBatcher(
                packing.paint(cache, progress.part(0, done)), packing.materials(), instanceable);
        model = merging.model();
        loose = merging.instanceable();
        merged = merging.emptied();
      }
    }
    model =
        new TextureTranscoder(model, ownImages, this, cache)
            .apply(cautions::add, progress.part(done, IMAGES_DONE));
    model = pinned ? model : ModelExtractor.used(model);

    GpuInstancing instancing = new GpuInstancing(model, drawableInstanced(model, loose));
    for (String loss : GpuInstancing.losses(merged + (int) instancing.listed().count())) {
      cautions.add("The file will not hold %s.".formatted(loss));
    }
    warnOfBlending(model, instancing, cautions);
    if (Extensions.present(model).contains(MaterialExtensions.SPECULAR_GLOSSINESS)) {
      cautions.add(
          "three.js does not draw specular-glossiness materials, only what they fall back on.");
    }
    model = instancing.byCell();
    if (compressGeometry) {
      Progress last = progress.part(IMAGES_DONE, 1);
      model =
          pinned ? LosslessCompressor.compress(model, last) : AccessorCompressor.apply(model, last);
    }
    progress.reached(1);
    return new OptimizedModel(model, List.copyOf(cautions));
  }

  /** three.js shows just one of a list of points or lines, and cannot morph a list. */
  private static BitSet drawableInstanced(Model model, BitSet instanceable) {
    BitSet unfit = new BitSet();
    for (int mesh : model.table(Kind.MESH).ids().toArray()) {
      List<JsonCursor> parts = model.field(Kind.MESH, mesh).get("primitives").elements();
      unfit.set(
          mesh,
          parts.stream().anyMatch(part -> part.get("targets").exists())
              || model.mesh(mesh).stream()
                  .anyMatch(part -> part.shape().mode().topology() != Geometry.Topology.TRIANGLES));
    }
    BitSet fit = new BitSet();
    instanceable.stream()
        .filter(node -> model.nodes().mesh(node) >= 0 && !unfit.get(model.nodes().mesh(node)))
        .forEach(fit::set);
    return fit;
  }

  private static void warnOfBlending(Model model, GpuInstancing instancing, List<String> cautions) {
    BitSet meshes = new BitSet();
    instancing.listed().map(model.nodes()::mesh).forEach(meshes::set);
    if (meshes.stream()
        .mapToObj(model::mesh)
        .flatMap(List::stream)
        .anyMatch(
            part -> model.material(part.material()).alphaMode() == Material.AlphaMode.BLEND)) {
      cautions.add(
          "A page does not sort the see-through instances of one list. If they overlap wrongly,"
              + " turn instancing off for their group.");
    }
  }
}
