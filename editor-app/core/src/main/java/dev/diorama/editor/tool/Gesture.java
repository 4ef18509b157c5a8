package dev.diorama.editor.tool;

import java.util.List;
import java.util.Optional;

/** Owns the pointer and the keys for a while. It ends once, by finishing or by cancelling. */
public interface Gesture {
  /** For a press that has nothing to follow. */
  Gesture NONE = _ -> {};

  void move(Pointer pointer);

  default void release(Pointer pointer) {
    move(pointer);
    finish();
  }

  default void finish() {}

  /** Takes back what the gesture did to the document. */
  default void cancel() {}

  /** Takes a key, as {@link ToolController#type} gives it. */
  default void type(char key) {}

  /** A line for the status bar, in place of the tool's. */
  default Optional<String> hint() {
    return Optional.empty();
  }

  /** What to draw over a picture, in place of the tool's overlay. */
  default Optional<List<OverlayShape>> overlay(ViewState viewState) {
    return Optional.empty();
  }
}
