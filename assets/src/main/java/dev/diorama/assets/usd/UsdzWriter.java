package dev.diorama.assets.usd;

import dev.diorama.assets.AtomicFile;
import dev.diorama.assets.Progress;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.mesh.Geometry.Topology;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.plain.Losses;
import dev.diorama.assets.plain.Shown;
import dev.diorama.assets.plain.TextOut;
import dev.diorama.assets.plain.UniqueNames;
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
    Shown shown = new Shown(model);
    AtomicFile.writeChannel(
        file,
        channel -> {
          UsdzArchive archive = new UsdzArchive(channel);
          Prototypes prototypes = new Prototypes(shown);
          Map<Integer, String> images = new TreeMap<>();
          Consumer<TextOut> layer =
              text -> layer(shown, prototypes, text, images, progress.part(0, 0.5));
          archive.add("scene.usda", out -> TextOut.write(out, layer));
          prototypes.writeLayers(archive, progress.part(0.5, 0.8));
          Set<String> added = new HashSet<>();
          for (Map.Entry<Integer, String> image : images.entrySet()) {
            progress.part(0.8, 1).reached(added.size() / (double) images.size());
            if (added.add(image.getValue())) {
              archive.add(image.getValue(), shown.universalImage(image.getKey())::writeTo);
            }
          }
          archive.finish();
        });
  }

  /** What {@link #write} leaves out. */
  public static List<String> losses(Model model) {
    Shown shown = new Shown(model);
    return new Losses(shown)
        .when(
            UsdHierarchy.isTooDeep(model),
            "the hierarchy below %d levels".formatted(UsdHierarchy.MAX_DEPTH))
        .whenAnyPrimitive(
            p -> p.shape().mode().topology() != Topology.TRIANGLES, "points and lines")
        .whenAnyPrimitive(
            p -> Prototypes.hasColours(p) && shown.material(p).map(Channel.BASE_COLOR) != null,
            "vertex colours on textured surfaces")
        .whenAnyMap(map -> map.sampler().magnify() == Sampler.Filter.NEAREST, "nearest filtering")
        .phrases();
  }

  private static void layer(
      Shown shown,
      Prototypes prototypes,
      TextOut out,
      Map<Integer, String> images,
      Progress progress) {
    out.line("#usda 1.0\n(\ndefaultPrim = \"Root\"").line(Prims.UNITS);
    String copyright = shown.model().root().object("asset").text("copyright");
    if (!copyright.isEmpty()) {
      out.line("customLayerData = {\nstring copyright = " + Prims.quote(copyright) + "\n}");
    }
    out.line(")");
    Prims.open(out, "def Xform", "Root", "", "kind = \"component\"");
    UniqueNames children = new UniqueNames();
    UsdMaterials surfaces = new UsdMaterials(shown, out, images);
    surfaces.write(children);
    new UsdHierarchy(shown, prototypes, surfaces, out).write(children, progress);
    out.line("}");
  }
}
