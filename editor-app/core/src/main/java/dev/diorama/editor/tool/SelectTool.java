package dev.diorama.editor.tool;

/** Selects, with no gizmo in the way. */
public record SelectTool(EditSession session) implements Tool {
  public static final String HINT =
      "Click or drag: select    Shift: add    Ctrl: subtract    Middle or Alt+drag: orbit, with Shift: pan    Right button+WASD: fly";

  @Override
  public String hint() {
    return HINT;
  }

  @Override
  public Gesture press(Pointer pointer) {
    return ClickGesture.orBox(session, pointer);
  }
}
