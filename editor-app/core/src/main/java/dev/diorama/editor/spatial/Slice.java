package dev.diorama.editor.spatial;

import dev.diorama.editor.document.ColumnComponent;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.NumberType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

@Doc(
    "Hides the models, lights and markers whose origins lie above a height, to work under a roof. Exports and bakes still have them.")
public record Slice(
    @Doc(value = "If left out, all are shown again.", unit = "m") @Nullable Double height)
    implements Edit {
  public static final ColumnComponent<Double> COMPONENT =
      ColumnComponent.setting("slice", () -> NumberType.ANY);

  /** Infinite if there is none. */
  static double heightOf(Document document) {
    return Objects.requireNonNullElse(COMPONENT.get(document, 0), Double.POSITIVE_INFINITY);
  }

  @Override
  public void apply(Draft draft) {
    COMPONENT.set(draft, 0, height);
  }
}
