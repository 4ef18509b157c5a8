package dev.diorama.editor.tool;

import java.util.List;

/** Erases scattered instances. A fence outlasts the trees beside it, unless it is asked for. */
final class EraserTool implements Tool {
  private final Brush brush;
  private final OptionValue<Boolean> ordered = OptionValue.of(false);

  EraserTool(Brush brush) {
    this.brush = brush;
  }

  @Override
  public String hint() {
    return "Drag: erase what has been scattered    [ and ]: radius";
  }

  @Override
  public List<ToolOption> options() {
    return List.of(brush.option(), new ToolOption.Switch("Paths and patterns too", ordered));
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
  public List<OverlayShape> marks(ViewState sight) {
    return brush.marks(sight, OverlayShape.Ink.ERASING);
  }
}
