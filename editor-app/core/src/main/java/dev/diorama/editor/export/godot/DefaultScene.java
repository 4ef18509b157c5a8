package dev.diorama.editor.export.godot;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.gltf.Extensions;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.ModelExtractor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.References;
import dev.diorama.assets.model.Scene;
import java.util.BitSet;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Leaves only the default scene, which is all that Godot imports, and makes one if there is none.
 */
final class DefaultScene {
  static final String CAUTION =
      "Godot takes one scene, so all that is not in the default scene is left out.";

  private DefaultScene() {}

  static Model of(Model model, Consumer<String> warnings) {
    BitSet kept = needed(model);
    int[] others =
        IntStream.range(0, model.nodes().size()).filter(node -> !kept.get(node)).toArray();
    ModelEditor result = model.edit();
    Scene scene =
        model.scenes().isEmpty()
            ? new Scene(model.roots())
            : model.scenes().get(Math.max(model.scene(), 0));
    // Godot builds a skeleton only from joints that are in the scene.
    BitSet roots = scene.roots().stream().collect(BitSet::new, BitSet::set, BitSet::or);
    int[] skeletons =
        kept.stream().filter(node -> model.nodes().parent(node) < 0 && !roots.get(node)).toArray();
    result.scenes().clear();
    result.scenes().add(scene.withRoots(scene.roots().plus(skeletons)));
    result.setDefaultScene(0);
    if (others.length == 0) {
      return result.build();
    }
    warnings.accept(CAUTION);
    if (Extensions.unknown(model).isEmpty()) {
      Ids animations = Ids.of(model.table(Kind.ANIMATION).ids());
      return ModelExtractor.of(result.build(), kept, Map.of(Kind.ANIMATION, animations), Map.of())
          .model();
    }
    // An extension that we do not know may refer to nodes by index.
    IntStream.of(others).forEach(result.nodes()::strip);
    return result.build();
  }

  /** The scene's nodes, and their skins' joints wherever those are. */
  private static BitSet needed(Model model) {
    Nodes nodes = model.nodes();
    BitSet found = new BitSet();
    BitSet skins = new BitSet();
    nodes.descend(
        model.roots(),
        node -> {
          found.set(node);
          int skin = nodes.link(node, "skin");
          if (skin >= 0) {
            skins.set(skin);
          }
          return true;
        });
    skins.stream()
        .forEach(skin ->
            References.to(Kind.NODE, Kind.SKIN, model.field(Kind.SKIN, skin).object())
                .forEach(found::set));
    return nodes.withAncestors(found);
  }
}
