package dev.diorama.editor.feature.preset;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.export.ExportOptions;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;

@Doc("Keeps an export in the project, in place of any other of its name.")
public record SavePreset(
    @Doc(required = true) String name,
    @Doc(
            value = "The file to write, from the project's folder. Its suffix gives the format.",
            required = true)
        String path,
    @Doc(otherwise = "{}") ExportOptions options,
    @Doc("The nodes that go out, with all under them. If left out, the whole scene.") @Ref
        Ids groups,
    @Doc("Whether the window exports it on every save.") boolean onSave)
    implements Edit {
  public SavePreset(Preset preset) {
    this(preset.name(), preset.path(), preset.options(), preset.groups(), preset.onSave());
  }

  @Override
  public void apply(Draft draft) {
    if (groups.size() > Preset.MAX_GROUPS) {
      throw new Refusal(
          "A preset can name at most %,d nodes. Group them, and export that group."
              .formatted(Preset.MAX_GROUPS));
    }
    int row = Preset.row(name, draft.before());
    Preset.COMPONENT.set(
        draft,
        row < 0 ? draft.add(EntityType.PRESET) : row,
        new Preset(name, path, options, groups, onSave));
  }
}
