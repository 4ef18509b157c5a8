package dev.diorama.assets.usd;

import dev.diorama.assets.AtomicFile;
import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.interchange.Losses;
import dev.diorama.assets.interchange.TextWriter;
import dev.diorama.assets.interchange.UniqueNames;
import dev.diorama.assets.interchange.VisibleScene;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.mesh.Geometry.Topology;
import dev.diorama.assets.model.Model;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Writes USDZ: the visible part of the default scene, with only what Apple's viewers accept. */
public final class UsdzWriter {
  private UsdzWriter() {}

  public static void write(Model model, Path file, Progress progress) {
    VisibleScene scene = new VisibleScene(model);
    UsdMaterials materials = new UsdMaterials(scene, progress.part(0, 0.2));
    AtomicFile.writeChannel(
        file,
        channel -> {
          UsdzArchive archive = new UsdzArchive(channel);
          Prototypes prototypes = new Prototypes(scene);
          Consumer<TextWriter> layer =
              text -> layer(scene, prototypes, materials, text, progress.part(0.2, 0.6));
          archive.add("scene.usda", out -> TextWriter.write(out, layer));
          prototypes.writeLayers(archive, progress.part(0.6, 1));
          for (Map.Entry<String, Blob> image : materials.files().entrySet()) {
            archive.add(image.getKey(), image.getValue()::writeTo);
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
        .mapsOtherThan(PreviewSurface.CHANNELS)
        .whenAnyMaterial(m -> m.layers().sheen().max() > 0, "sheen")
        .whenAnyMaterial(
            m -> m.metallic() > 0 && PreviewSurface.hasSpecularColour(m),
            "the specular colour of partly metallic surfaces")
        .whenAnyMaterial(
            m ->
                m.layers().transmission() > 0
                    && m.usesAlpha()
                    && m.alphaMode() == Material.AlphaMode.MASK,
            "transmission through cut-outs")
        .whenAnyMap(map -> map.sampler().magnify() == Sampler.Filter.NEAREST, "nearest filtering")
        .phrases();
  }

  private static void layer(
      VisibleScene scene,
      Prototypes prototypes,
      UsdMaterials materials,
      TextWriter out,
      Progress progress) {
    out.line("#usda 1.0\n(\ndefaultPrim = \"Root\"").line(UsdSyntax.UNITS);
    String copyright = scene.model().root().object("asset").text("copyright");
    if (!copyright.isEmpty()) {
      out.line("customLayerData = {\nstring copyright = " + UsdSyntax.quote(copyright) + "\n}");
    }
    out.line(")");
    UsdSyntax.open(out, "def Xform", "Root", "", "kind = \"component\"");
    UniqueNames children = new UniqueNames();
    materials.write(out, children);
    new UsdHierarchy(scene, prototypes, materials, out).write(children, progress);
    out.line("}");
  }
}
