package dev.diorama.editor.feature.scatter;

import dev.diorama.editor.tool.Gesture;
import dev.diorama.editor.tool.OptionValue;
import dev.diorama.editor.tool.OverlayShape;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.Tool;
import dev.diorama.editor.tool.ToolOption;
import dev.diorama.editor.tool.ViewState;
import java.util.List;

/** Erases scattered instances. A fence outlasts the trees beside it, unless it is asked for. */
public final class EraserTool implements Tool {
  private final Brush brush;
  private final OptionValue<Boolean> ordered = OptionValue.of(false);

  public EraserTool(Brush brush) {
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
  public List<OverlayShape> overlay(ViewState viewState) {
    return brush.overlay(viewState, OverlayShape.Colour.ERASING);
  }
}
