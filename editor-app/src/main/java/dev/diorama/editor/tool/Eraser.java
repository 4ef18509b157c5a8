package dev.diorama.editor.tool;

import java.util.List;

/** Erases scattered instances. A fence outlasts the trees beside it, unless it is asked for. */
final class Eraser implements Tool {
  private final Brush brush;
  private final Value<Boolean> ordered = Value.of(false);

  Eraser(Brush brush) {
    this.brush = brush;
  }

  @Override
  public String hint() {
    return "Drag: erase what has been scattered    [ and ]: radius";
  }

  @Override
  public List<Option> options() {
    return List.of(brush.option(), new Option.Switch("Paths and patterns too", ordered));
  }

  @Override
  public boolean type(char key) {
    return brush.type(key);
  }

  @Override
  public Gesture press(Pointer pointer) {
    return brush.erase(ordered.get());
  }

  @Override
  public List<Mark> marks(Sight sight) {
    return brush.marks(sight, Mark.Ink.ERASING);
  }
}
