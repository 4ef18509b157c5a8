package dev.diorama.editor.feature.preset;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.ColumnComponent;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Feature;
import dev.diorama.editor.export.ExportOptions;
import dev.diorama.editor.value.RecordType;
import dev.diorama.editor.value.Ref;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * An export that is saved with the project, under a name.
 *
 * @param path from the project's folder, with slashes. Its suffix gives the format.
 * @param groups the nodes that go out, with all under them; none for the whole scene. One that has
 *     been deleted may be -1.
 */
public record Preset(
    String name, String path, ExportOptions options, @Ref Ids groups, boolean onSave) {
  public static final ColumnComponent<Preset> COMPONENT =
      new ColumnComponent<>(
          EntityType.PRESET, "export", () -> RecordType.of(Preset.class), Component.Scope.OWN);

  public static final Feature FEATURE =
      new Feature(
          "Export presets",
          List.of(COMPONENT),
          List::of,
          List.of(),
          List.of(SavePreset.class, RemovePreset.class));

  static final int MAX_GROUPS = 1000;

  /** The oldest first. */
  public static List<Preset> all(Document document) {
    return IntStream.range(0, document.size(EntityType.PRESET))
        .mapToObj(row -> COMPONENT.get(document, row))
        .filter(Objects::nonNull)
        .toList();
  }

  public static Optional<Preset> named(String name, Document document) {
    return all(document).stream().filter(preset -> preset.name.equals(name)).findFirst();
  }

  /** -1 if there is none of that name. */
  static int row(String name, Document document) {
    for (int row = 0; row < document.size(EntityType.PRESET); row++) {
      Preset preset = COMPONENT.get(document, row);
      if (preset != null && preset.name.equals(name)) {
        return row;
      }
    }
    return -1;
  }
}
