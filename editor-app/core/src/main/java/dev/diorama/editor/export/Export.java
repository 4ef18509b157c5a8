package dev.diorama.editor.export;

import dev.diorama.assets.DiskCache;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.light.Light;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Variants;
import dev.diorama.editor.feature.bake.Bake;
import dev.diorama.editor.feature.recipe.Recipes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What is to be exported, and how.
 *
 * @param groups the nodes that go out, with all under them; none for every scene
 */
public record Export(Document document, Ids groups, ExportFormat format, ExportOptions options) {
  /** The one warning that is about a mistake, and not about what a format cannot hold. */
  public static final String LOST_GROUP =
      "A group that this preset includes has been deleted or ungrouped.";

  public Export {
    options = format.isGltf() ? options : ExportOptions.PLAIN;
  }

  /** Does all but the writing. Call it from a worker. */
  public PreparedExport prepare(ExportTarget target, DiskCache textures, Progress progress) {
    List<String> warnings = new ArrayList<>();
    FlatScene scene = flatten(warnings);
    progress.reached(0);
    boolean forWeb = isForWeb();
    Optional<BakeExport> bake = forWeb ? BakeExport.of(document, warnings::add) : Optional.empty();
    Model flat =
        forWeb
            ? BakeExport.withoutEarlier(EnvironmentExport.withoutEarlier(scene.model()))
            : scene.model();
    Model model =
        target.prepare(
            bake.map(light -> light.withLightmaps(flat, scene.numbering())).orElse(flat),
            new ExportTarget.Context(
                options,
                Variants.chosen(document),
                options.instancing().nodes(document, scene),
                node ->
                    scene.numbering().oldId(node) >= 0
                        && Recipes.isAnonymous(document, scene.numbering().oldId(node)),
                textures,
                progress,
                warnings::add));
    Model lit = bake.map(light -> light.withImages(model)).orElse(model);
    return PreparedExport.of(
        forWeb ? EnvironmentExport.apply(lit, document, options.page(), warnings::add) : lit,
        format,
        options.page().title(),
        warnings);
  }

  /**
   * Whether it is for the web and has lamps, but no bake. A page shows baked lamps better and
   * faster.
   */
  public boolean wouldGainByBaking() {
    Model model = document.model();
    boolean[] hasLamps = {false};
    model
        .nodes()
        .rests()
        .forEachRow(node -> {
          int light = Light.idIn(model.nodes().rest(node));
          hasLamps[0] |=
              light >= 0
                  && document.isLive(node)
                  && Light.of(model.field(Kind.LIGHT, light)).type() != Light.Type.DIRECTIONAL;
        });
    return isForWeb() && hasLamps[0] && Bake.of(document) == null;
  }

  private boolean isForWeb() {
    return format == ExportFormat.HTML || options.reader() == ExportOptions.Reader.WEB;
  }

  /** What goes out, as a plain model. It adds what the user should hear of that. */
  public FlatScene flatten(List<String> warnings) {
    FlatScene scene = groups.isEmpty() ? FlatScene.of(document) : flattenGroups(warnings);
    warnings.addAll(scene.warnings());
    return scene;
  }

  private FlatScene flattenGroups(List<String> warnings) {
    if (groups.stream().anyMatch(group -> group < 0 || !document.isLive(group))) {
      warnings.add(LOST_GROUP);
    }
    Document exportable = FlatScene.exportable(document);
    Ids left = Ids.of(groups.stream().filter(group -> group >= 0 && exportable.isLive(group)));
    if (left.isEmpty()) {
      throw new Refusal(
          "Nothing was exported: all that was chosen has been deleted, or is marked Do not export.");
    }
    return FlatScene.of(exportable, Selection.of(left));
  }
}
