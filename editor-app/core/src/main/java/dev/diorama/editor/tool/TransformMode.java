package dev.diorama.editor.tool;

/** The three ways to transform. */
public enum TransformMode {
  MOVE("Move"),
  ROTATE("Rotate"),
  SCALE("Scale");

  private final String verb;

  TransformMode(String verb) {
    this.verb = verb;
  }

  public String verb() {
    return verb;
  }
}
