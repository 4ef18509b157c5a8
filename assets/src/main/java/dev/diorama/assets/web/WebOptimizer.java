package dev.diorama.assets.web;

import dev.diorama.assets.DiskCache;
import dev.diorama.assets.Progress;
import dev.diorama.assets.gltf.Extensions;
import dev.diorama.assets.gltf.GpuInstancing;
import dev.diorama.assets.gltf.PropertyTable;
import dev.diorama.assets.mesh.LodCache;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelExtractor;
import dev.diorama.assets.model.Nodes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SortedSet;
import java.util.function.IntPredicate;

/**
 * The web preset: its options, and the passes that make a model small and quick for a page. The
 * same model gives the same bytes.
 *
 * @param compressGeometry whether to round and compress vertices, instance transforms and
 *     animations
 * @param largestTexture the longest side that an image may have, in pixels; 0 for any
 * @param atlases whether to pack many alike pictures into few textures, and merge what shows them
 */
public record WebOptimizer(
    boolean compressGeometry, int largestTexture, TextureCodec codec, boolean atlases) {
  /** The web preset's. */
  public static final WebOptimizer WEB = new WebOptimizer(true, 2048, TextureCodec.AUTO, true);

  /** The images' share of the progress. They take nearly all the time of a slow export. */
  private static final double IMAGES_DONE = 0.9;

  /**
   * Optimises a model, drops what it does not use, and GPU-instances its nodes by cell.
   *
   * @param instanceable the nodes that may lose their names and groups to GPU instancing or static
   *     batching
   * @param anonymous the nodes whose names were made up, so that losing them needs no warning
   * @param cache keeps the images that are encoded, which takes most of the time
   */
  public OptimizedModel apply(
      Model source,
      BitSet instanceable,
      IntPredicate anonymous,
      DiskCache cache,
      Progress progress) {
    List<String> warnings = new ArrayList<>();
    SortedSet<String> unknown = Extensions.present(source);
    unknown.removeIf(Extensions::allowsReencoding);
    boolean keepsData = !unknown.isEmpty();
    if (keepsData) {
      warnings.add(
          ("The file uses %s, which may depend on its exact data. So unused data stays, geometry is"
                  + " not rounded, and there are no atlases.")
              .formatted(String.join(", ", unknown)));
    }
    Model compatible = ThreeJsCompatibility.apply(source, progress.part(0, 0));
    Model model = keepsData ? compatible : ModelExtractor.used(PrimitiveLods.without(compatible));
    int ownImages = model.size(Kind.IMAGE);
    BitSet batchable =
        instanceable.isEmpty() ? instanceable : InstancingFilter.precise(model, instanceable);
    IntPredicate isAnonymous = anonymous;
    double done = 0;
    if (atlases && !keepsData) {
      AtlasPacker packer = new AtlasPacker(model, this, warnings::add);
      if (!packer.materials().isEmpty()) {
        done = IMAGES_DONE * Math.min(packer.materials().cardinality() / (double) ownImages, 1);
        StaticBatcher batcher =
            new StaticBatcher(
                packer.paint(cache, progress.part(0, done)), packer.materials(), batchable);
        model = batcher.model();
        batchable = batcher.instanceable();
        isAnonymous = node -> batcher.sourceOf(node) < 0 || anonymous.test(batcher.sourceOf(node));
      }
    }
    model =
        new TextureTranscoder(model, ownImages, this, cache)
            .apply(warnings::add, progress.part(done, IMAGES_DONE));
    model = keepsData ? model : ModelExtractor.used(model);

    InstanceFeatures features =
        keepsData ? InstanceFeatures.none(model) : InstanceFeatures.of(model, batchable);
    GpuInstancing instancing =
        new GpuInstancing(
            features.model(), InstancingFilter.drawable(model, batchable), features.ids());
    BitSet inTable = new BitSet();
    features.ids().keySet().forEach(inTable::set);
    warnOfInstancing(model, instancing, isAnonymous.or(inTable::get), warnings);
    model =
        keepsData
            ? instancing.byCell()
            : PrimitiveLods.addAsPrimitives(instancing.byCell(), new LodCache(cache));
    if (compressGeometry) {
      Progress last = progress.part(IMAGES_DONE, 1);
      model =
          keepsData
              ? LosslessCompressor.compress(model, last)
              : AccessorCompressor.apply(model, last);
    }
    progress.reached(1);
    return new OptimizedModel(
        PropertyTable.add(PrimitiveLods.fold(model), features.rows()), List.copyOf(warnings));
  }

  private static void warnOfInstancing(
      Model model, GpuInstancing instancing, IntPredicate isAnonymous, List<String> warnings) {
    Nodes nodes = model.nodes();
    long named =
        instancing
            .listed()
            .filter(node ->
                (nodes.parent(node) >= 0 || nodes.names().length(node) > 0)
                    && !isAnonymous.test(node))
            .count();
    GpuInstancing.losses((int) named)
        .forEach(loss -> warnings.add("The file will not hold %s.".formatted(loss)));
    if (instancing.meshes().anyMatch(mesh -> InstancingFilter.isBlended(model, mesh))) {
      warnings.add(
          ("The scene has over %,d see-through instances, too many for a page to sort one by one. If some"
                  + " overlap wrongly, turn instancing off for their group.")
              .formatted(InstancingFilter.MAX_SORTED));
    }
  }
}
