package dev.diorama.editor.edit;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelMerger;
import dev.diorama.assets.model.Scene;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.GltfPassthrough;
import java.util.List;
import java.util.Map;

/**
 * Merges a whole file into the document. What it shows goes under a group of its name, and its
 * other scenes become scenes.
 */
public record Append(ModelFile file) implements Edit {
  @Override
  public String label() {
    return "Merge";
  }

  @Override
  public void apply(Draft draft) {
    Model model = file.model();
    GltfPassthrough baggage = GltfPassthrough.ofOpened(model);
    ModelMerger.Mapping mapping =
        file.appendTo(draft, new ModelMerger(draft.model()), baggage, Map.of());
    draft.opened().add(baggage.mapped(mapping));
    draft.reserveNames(model.nodes());

    int group = draft.nodes().add();
    draft.rename(group, file.name());
    draft.nodes().setChildren(group, mapping.apply(Kind.NODE, model.roots()));
    draft.attach(group, -1);

    Document merged = draft.build();
    Copier copier = new Copier(draft, merged);
    List<Scene> scenes = draft.model().scenes();
    for (int index = 0; index < model.scenes().size(); index++) {
      Scene scene = model.scenes().get(index).renumbered(mapping::apply);
      if (index == Math.max(model.scene(), 0)) {
        JsonObject rest = scene.rest();
        draft.nodes().setRest(group, JsonObject.EMPTY.with("extras", rest.get("extras")));
        scenes.set(merged.scene(), scenes.get(merged.scene()).withExtensionsOf(scene));
      } else {
        // A node that has gone under the group can no longer be a root as well.
        Ids roots =
            Ids.of(
                mapping.apply(Kind.NODE, scene.roots()).stream()
                    .map(root -> merged.nodes().parent(root) < 0 ? root : copier.copy(root)));
        scenes.add(scene.withRoots(roots));
      }
    }
  }
}
