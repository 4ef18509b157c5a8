package dev.diorama.editor.feature.animation;

import dev.diorama.assets.animation.EmitterPreset;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.value.Doc;

@Doc("Gives emitters all the values of a preset.")
public record ResetEmitter(Targets nodes, EmitterPreset preset) implements Edit {
  @Override
  public void apply(Draft draft) {
    AnimationFeature.EMITTER_JSON.change(
        draft, nodes.in(draft), json -> preset.emitter().json().filledFrom(json));
  }
}
