package dev.diorama.editor.tool;

/** Owns the pointer from a press to its release. It ends once, by release or by cancel. */
public interface Gesture {
  void move(Pointer pointer);

  default void release(Pointer pointer) {
    move(pointer);
  }

  /** Takes back what the gesture did to the document. */
  default void cancel() {}
}
