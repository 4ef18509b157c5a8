package dev.diorama.assets.usd;

import dev.diorama.assets.AtomicFile;
import dev.diorama.assets.Progress;
import dev.diorama.assets.interchange.Losses;
import dev.diorama.assets.interchange.TextWriter;
import dev.diorama.assets.interchange.UniqueNames;
import dev.diorama.assets.interchange.VisibleScene;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.mesh.Geometry.Topology;
import dev.diorama.assets.model.Model;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Writes a model's default scene with only what Apple's viewers accept. */
public final class UsdzWriter {
  private UsdzWriter() {}

  public static void write(Model model, Path file, Progress progress) {
    VisibleScene scene = new VisibleScene(model);
    AtomicFile.writeChannel(
        file,
        channel -> {
          UsdzArchive archive = new UsdzArchive(channel);
          Prototypes prototypes = new Prototypes(scene);
          Map<Integer, String> images = new TreeMap<>();
          Consumer<TextWriter> layer =
              text -> layer(scene, prototypes, text, images, progress.part(0, 0.5));
          archive.add("scene.usda", out -> TextWriter.write(out, layer));
          prototypes.writeLayers(archive, progress.part(0.5, 0.8));
          Set<String> added = new HashSet<>();
          for (Map.Entry<Integer, String> image : images.entrySet()) {
            progress.part(0.8, 1).reached(added.size() / (double) images.size());
            if (added.add(image.getValue())) {
              archive.add(image.getValue(), scene.universalImage(image.getKey())::writeTo);
            }
          }
          archive.finish();
        });
  }

  /** What {@link #write} leaves out. */
  public static List<String> losses(Model model) {
    VisibleScene scene = new VisibleScene(model);
    return new Losses(scene)
        .when(
            UsdHierarchy.isTooDeep(model),
            "the hierarchy below %d levels".formatted(UsdHierarchy.MAX_DEPTH))
        .whenAnyPrimitive(
            p -> p.shape().mode().topology() != Topology.TRIANGLES, "points and lines")
        .whenAnyPrimitive(
            p -> Prototypes.hasColours(p) && scene.material(p).map(Channel.BASE_COLOR) != null,
            "vertex colours on textured surfaces")
        .whenAnyMap(map -> map.sampler().magnify() == Sampler.Filter.NEAREST, "nearest filtering")
        .phrases();
  }

  private static void layer(
      VisibleScene scene,
      Prototypes prototypes,
      TextWriter out,
      Map<Integer, String> images,
      Progress progress) {
    out.line("#usda 1.0\n(\ndefaultPrim = \"Root\"").line(UsdSyntax.UNITS);
    String copyright = scene.model().root().object("asset").text("copyright");
    if (!copyright.isEmpty()) {
      out.line("customLayerData = {\nstring copyright = " + UsdSyntax.quote(copyright) + "\n}");
    }
    out.line(")");
    UsdSyntax.open(out, "def Xform", "Root", "", "kind = \"component\"");
    UniqueNames children = new UniqueNames();
    UsdMaterials materials = new UsdMaterials(scene, out, images);
    materials.write(children);
    new UsdHierarchy(scene, prototypes, materials, out).write(children, progress);
    out.line("}");
  }
}
