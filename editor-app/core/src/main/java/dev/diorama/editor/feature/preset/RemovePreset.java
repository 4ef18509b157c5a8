package dev.diorama.editor.feature.preset;

import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Spelling;

@Doc("Removes an export preset.")
public record RemovePreset(@Doc(required = true) String name) implements Edit {
  @Override
  public void apply(Draft draft) {
    Preset.COMPONENT.set(
        draft,
        Preset.row(
            Spelling.require(name, "preset", Preset.all(draft.before()), Preset::name).name(),
            draft.before()),
        null);
  }
}
