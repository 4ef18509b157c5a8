package dev.diorama.editor.feature.animation;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.animation.Emitter;
import dev.diorama.assets.animation.EmitterPreset;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.value.Doc;
import java.util.Locale;
import org.joml.Vector3d;
import org.joml.Vector3dc;

@Doc(
    "Adds a particle emitter over a point of the ground, and selects it. Answers with its key as `node`.")
public record AddEmitter(
    EmitterPreset preset, String name, @Doc(unit = "m", otherwise = "[0, 0, 0]") Vector3dc position)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    int node =
        draft.addNode(
            name,
            preset.title().toLowerCase(Locale.ROOT),
            position.add(0, Decimals.widened(preset.height()), 0, new Vector3d()));
    draft.nodes().setRest(node, Emitter.update(JsonObject.EMPTY, _ -> preset.emitter().json()));
  }
}
