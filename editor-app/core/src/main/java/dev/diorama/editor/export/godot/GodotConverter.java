package dev.diorama.editor.export.godot;

import dev.diorama.assets.Progress;
import dev.diorama.assets.gltf.Extensions;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.ModelExtractor;
import java.util.function.Consumer;

/** Rewrites a model so that Godot 4's glTF importer makes of it what the editor shows. */
final class GodotConverter {
  private GodotConverter() {}

  /**
   * The result is to be written as plain glTF: Godot reads no GPU instancing and no compression.
   *
   * @param variant the name of the material variant to export; empty for the meshes' own materials
   */
  static Model prepare(Model flat, String variant, Consumer<String> warnings, Progress progress) {
    Model named = GodotNames.escape(DefaultScene.of(flat, warnings), warnings);
    GodotBodies bodies = new GodotBodies(named, progress.part(0, 0.4));
    Model visuals =
        convertVisuals(
            GodotBodies.withoutSettings(named), variant, warnings, progress.part(0.4, 0.9));
    // An extension that we do not know may use what seems unused.
    Model pruned = Extensions.unknown(visuals).isEmpty() ? ModelExtractor.used(visuals) : visuals;
    Model solid = bodies.addTo(pruned, warnings, progress.part(0.9, 1));
    return GodotNames.withImportHints(GodotNodes.split(solid, warnings));
  }

  static Model convertVisuals(
      Model source, String variant, Consumer<String> warnings, Progress progress) {
    Model model = MaterialAssignment.apply(DenseAccessors.of(source), variant);
    ModelEditor result = model.edit();
    Omissions omissions = new Omissions();
    AnimatedProperties animated = new AnimatedProperties(model);
    GodotImages.convert(model, result);
    GodotMaterials materials = new GodotMaterials(model, result, animated, omissions);
    materials.convertAll(progress.part(0, 0.6));
    GodotMeshes.convert(model, result, materials, omissions, progress.part(0.6, 1));
    GodotLights.convert(model, result, animated);
    GodotAnimations.convert(model, result, materials, omissions);
    omissions.report(warnings);
    result.setRoot(GodotExtensions.declare(result.root()));
    return result.build();
  }
}
