package dev.diorama.editor.feature.preset;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Spelling;

@Doc("Removes an export preset.")
public record RemovePreset(@Doc(required = true) String name) implements Edit {
  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    Preset preset = Spelling.require(name, "preset", Preset.all(document), Preset::name);
    Preset.COMPONENT.set(draft, Preset.row(preset.name(), document), null);
  }
}
