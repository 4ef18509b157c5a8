package dev.diorama.editor.tool;

import java.util.List;

/** Erases the instances of any scatter, and nothing else. */
record Eraser(Brush brush) implements Tool {
  @Override
  public String hint() {
    return "Drag: erase what has been scattered    [ and ]: radius";
  }

  @Override
  public List<Option> options() {
    return List.of(brush.option());
  }

  @Override
  public boolean type(char key) {
    return brush.type(key);
  }

  @Override
  public Gesture press(Pointer pointer) {
    return brush.erase();
  }

  @Override
  public List<Mark> marks(Sight sight) {
    return brush.marks(sight, Mark.Ink.ERASING);
  }
}
