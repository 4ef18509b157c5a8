package dev.diorama.editor.tool;

/** The three ways to transform. */
public enum Motion {
  MOVE("Move"),
  ROTATE("Rotate"),
  SCALE("Scale");

  private final String verb;

  Motion(String verb) {
    this.verb = verb;
  }

  String verb() {
    return verb;
  }
}
