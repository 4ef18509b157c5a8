package dev.diorama.assets.web;

import dev.diorama.assets.Blob;
import dev.diorama.assets.DiskCache;
import dev.diorama.assets.Paintings;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Sketch;
import dev.diorama.assets.Validator;
import dev.diorama.assets.gltf.GltfWriter;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.model.Model;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;

/** What the web's tests share. */
public final class Web {
  /** It keeps nothing, so that every image is encoded. */
  public static final DiskCache NO_CACHE = new DiskCache(() -> Path.of("/dev/null"), 0);

  private Web() {}

  static BitSet all(Model model) {
    BitSet all = new BitSet();
    all.set(0, model.nodes().size());
    return all;
  }

  public static OptimizedModel optimize(Model model, WebOptimizer options) {
    return options.apply(model, all(model), _ -> false, NO_CACHE, Progress.NONE);
  }

  public static Path write(Model model, Path glb) {
    GltfWriter.writeGlb(model, glb, Progress.NONE);
    return glb;
  }

  /** The validator cannot look into compressed views, so it gets them unpacked as well. */
  static List<Path> packedAndUnpacked(Model optimized, Path glb) {
    write(optimized, glb);
    return List.of(glb, write(Sketch.read(glb), Path.of(glb + ".unpacked.glb")));
  }

  /** The model as a reader gets it from a file, which must be valid. */
  static Model validated(Model optimized, Path folder) {
    Path glb = folder.resolve("optimized.glb");
    Validator.assertValid(packedAndUnpacked(optimized, glb).toArray(Path[]::new));
    return Sketch.read(glb);
  }

  static String image(Blob png) {
    return "{'uri':'%s'}".formatted(Sketch.dataUri("image/png", png));
  }

  /**
   * Framed pictures in rows of five, facing +Z, as an export has them: a mesh and a material for
   * each. Every third is cropped, and every other one is wide.
   *
   * @param material further members of a picture's material, each after a comma
   * @param node the same for its node
   */
  static Model gallery(
      Path folder, int count, IntFunction<String> material, IntFunction<String> node) {
    Sketch sketch = new Sketch();
    String quad =
        "'attributes':{'POSITION':%d,'NORMAL':%d,'TEXCOORD_0':%d},'indices':%d"
            .formatted(
                sketch.floats(3, 0, 0, 0.1, 1, 0, 0.1, 1, 1, 0.1, 0, 1, 0.1),
                sketch.floats(3, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1),
                sketch.floats(2, 0, 1, 1, 1, 1, 0, 0, 0),
                sketch.indices(0, 1, 2, 0, 2, 3));
    String frame = sketch.sheet(24);
    String crop = ",'extensions':{'KHR_texture_transform':{'offset':[0.25,0],'scale':[0.5,1]}}";
    String members =
        """
        'extensionsUsed':['KHR_texture_transform'],'images':%s,'textures':%s,'materials':%s,
        'meshes':%s,'nodes':%s,'scenes':[{'nodes':%s}]
        """
            .formatted(
                Sketch.each(
                    count, i -> image(Images.encodePng(Paintings.of(i, i % 2 == 0 ? 64 : 90, 64)))),
                Sketch.each(count, i -> "{'source':%d}".formatted(i)),
                Sketch.each(
                    count,
                    i ->
                        "{'name':'m%d','pbrMetallicRoughness':{'metallicFactor':0,'baseColorTexture':{'index':%d%s}}%s}"
                            .formatted(i, i, i % 3 == 0 ? crop : "", material.apply(i))),
                Sketch.each(
                    count,
                    i -> "{'primitives':[{%s},{%s,'material':%d}]}".formatted(frame, quad, i)),
                Sketch.each(
                    count,
                    i ->
                        "{'name':'p%d','mesh':%d,'translation':[%s,%s,0],'rotation':[0,0.28,0,0.96],'scale':[1,0.9,0.5]%s}"
                            .formatted(
                                i, i, i % 5 * 1.2, Math.floorDiv(i, 5) * 1.2, node.apply(i))),
                Sketch.each(count, String::valueOf));
    return Sketch.read(sketch.write(folder.resolve("gallery.gltf"), members));
  }

  /** The peak signal-to-noise ratio of the colours, in decibels. */
  public static double psnr(Pixels a, Pixels b) {
    double squares = 0;
    for (int i = 0; i < a.rgba().length; i++) {
      squares += i % 4 == 3 ? 0 : Math.pow((a.rgba()[i] & 255) - (b.rgba()[i] & 255), 2);
    }
    return 10 * Math.log10(255 * 255 * 0.75 * a.rgba().length / squares);
  }
}
