package dev.diorama.editor.edit;

import dev.diorama.assets.animation.Emitter;
import dev.diorama.assets.animation.EmitterPreset;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Selection;
import java.util.Locale;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Adds a particle emitter over a point of the ground, and selects it. */
public record AddEmitter(EmitterPreset preset, Vector3dc ground) implements Edit {
  @Override
  public String label() {
    return "Add emitter";
  }

  @Override
  public void apply(Draft draft) {
    int node = draft.addGroup(preset.title().toLowerCase(Locale.ROOT), -1);
    draft.nodes().setTranslation(node, ground.add(0, preset.height(), 0, new Vector3d()));
    draft.nodes().setRest(node, Emitter.update(JsonObject.EMPTY, _ -> preset.emitter().json()));
    draft.select(Selection.of(node));
  }
}
