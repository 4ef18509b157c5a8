package dev.diorama.editor.tool;

import dev.diorama.editor.document.Selection;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.World;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds one tool and at most one gesture, and passes the pointer and the keys on to them. */
public final class ToolController {
  public static final char ENTER = '\n';
  public static final char BACKSPACE = '\b';

  private final ToolPreview preview;
  private final Tool defaultTool;
  private Tool tool;
  private @Nullable Gesture gesture;
  private @Nullable Pointer hover;

  public ToolController(EditSession session, Tool defaultTool) {
    preview = new ToolPreview(session);
    this.defaultTool = defaultTool;
    tool = defaultTool;
  }

  public Tool tool() {
    return tool;
  }

  /** Changes tools, dropping what is unfinished. */
  public void activate(Tool other) {
    cancel();
    tool.reset();
    tool = other;
  }

  public boolean isBusy() {
    return gesture != null;
  }

  public void press(Pointer pointer) {
    hover = pointer;
    begin(tool.press(pointer));
    move(pointer);
  }

  public void begin(Gesture next) {
    cancel();
    gesture = next;
  }

  public void move(Pointer pointer) {
    hover = pointer;
    runOrCancel(open -> open.move(pointer));
  }

  /** The pointer has left the picture. */
  public void leave() {
    hover = null;
  }

  public void release(Pointer pointer) {
    move(pointer);
    finish();
  }

  public void finish() {
    runOrCancel(Gesture::finish);
    gesture = null;
  }

  public void cancel() {
    Gesture open = gesture;
    gesture = null;
    if (open != null) {
      open.cancel();
    }
  }

  /** A gesture whose edit is refused leaves nothing behind. */
  private void runOrCancel(Consumer<Gesture> step) {
    try {
      if (gesture != null) {
        step.accept(gesture);
      }
    } catch (RuntimeException | OutOfMemoryError e) {
      cancel();
      throw e;
    }
  }

  /** Goes one step back: out of a gesture, unfinished work or a tool. False if there is none. */
  public boolean escape() {
    if (gesture != null) {
      cancel();
    } else if (!tool.reset()) {
      if (tool.equals(defaultTool)) {
        return false;
      }
      activate(defaultTool);
    }
    return true;
  }

  /** Takes a character, where a capital means Shift, and says whether it was used. */
  public boolean type(char key) {
    if (gesture == null) {
      return tool.type(key);
    }
    if (key == ENTER) {
      finish();
    } else {
      runOrCancel(open -> open.type(key));
    }
    return true;
  }

  public String hint() {
    return preview
        .refusal()
        .or(() -> Optional.ofNullable(gesture).flatMap(Gesture::hint))
        .orElseGet(tool::hint);
  }

  public List<OverlayShape> overlay(World world, Selection selection, Projection view) {
    ViewState viewState = new ViewState(world, selection, view, hover);
    return Optional.ofNullable(gesture)
        .flatMap(open -> open.overlay(viewState))
        .orElseGet(() -> tool.overlay(viewState));
  }

  /** The scene with what the tool is about to do, if it is about to do anything. */
  public Optional<ToolPreview.PreviewScene> preview() {
    return preview.of(gesture instanceof EditGesture ? Optional.empty() : tool.preview(hover));
  }
}
