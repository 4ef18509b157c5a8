package dev.diorama.editor.tool;

import dev.diorama.editor.document.Edit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the primary button does in the viewport. */
public interface Tool {
  /** A line for the status bar. */
  String hint();

  Gesture press(Pointer pointer);

  /** What to draw over a picture, back to front. */
  default List<OverlayShape> overlay(ViewState viewState) {
    return List.of();
  }

  /** What a click or Enter would do now. It is shown, but is no part of the document. */
  default Optional<Edit> preview(@Nullable Pointer hover) {
    return Optional.empty();
  }

  /**
   * Takes a key, as {@link ToolController#type} gives it, and says whether it was one of its own.
   */
  default boolean type(char key) {
    return false;
  }

  /** Forgets unfinished work, and says whether there was any. */
  default boolean reset() {
    return false;
  }

  default List<ToolOption> options() {
    return List.of();
  }

  /** Whether one of its options matters under the others' present values. If not, it is hidden. */
  default boolean isRelevant(ToolOption option) {
    return true;
  }
}
