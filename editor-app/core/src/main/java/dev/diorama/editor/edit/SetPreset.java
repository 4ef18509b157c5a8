package dev.diorama.editor.edit;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Preset;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Saves an export preset in place of any other of its name, or for null removes that one. */
public record SetPreset(String name, @Nullable Preset preset) implements Edit {
  public SetPreset(Preset preset) {
    this(preset.name(), preset);
  }

  @Override
  public String label() {
    return preset == null ? "Remove preset" : "Save preset";
  }

  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    if (!Preset.named(name, document).equals(Optional.ofNullable(preset))) {
      Stream<Preset> others =
          Preset.all(document).stream().filter(each -> !each.name().equals(name));
      draft.setPreference(
          Preset.KEY, Preset.json(Stream.concat(others, Stream.ofNullable(preset))));
    }
  }
}
