package dev.diorama.editor.ui.view;

import dev.diorama.editor.feature.Toolbox;
import dev.diorama.editor.tool.CameraController;
import dev.diorama.editor.tool.OptionValue;
import dev.diorama.editor.tool.TransformMode;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.Property;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/** Connects the toolbox to a viewport's input and preview, and tells panels of its changes. */
public final class ToolBinding {
  private final FrameRequester frameRequester;
  private final Toolbox toolbox;
  private final ViewportInput input;
  private @Nullable ViewportInput secondInput;
  private final List<Runnable> listeners = new ArrayList<>();
  private final StringProperty hint = new SimpleStringProperty("");

  /** A second view has the tools of the {@code first}. */
  ToolBinding(
      WindowContext context,
      FrameRequester frameRequester,
      Node surface,
      @Nullable ToolBinding first) {
    this.frameRequester = frameRequester;
    Editor editor = context.editor();
    CameraController cameraController = frameRequester.cameraController();
    toolbox =
        first != null
            ? first.toolbox
            : new Toolbox(
                editor.session(),
                cameraController,
                value(editor.chosenModels()),
                value(editor.chosenTextures()));
    input =
        new ViewportInput(
            surface,
            frameRequester::projection,
            cameraController,
            toolbox,
            first != null ? first::changed : this::changed,
            context.notices()::tell);
    frameRequester.onChange(this::changed);
    if (first != null) {
      first.onChange(this::changed);
      first.secondInput = input;
      return;
    }
    editor.chosenModels().subscribe(this::changed);
    editor.chosenTextures().subscribe(this::changed);
    editor
        .chosenObject()
        .subscribe((_, object) -> change(() -> toolbox.libraryChoice().chooseObject(object)));
    editor.onOpen(_ -> toolbox.activate(Toolbox.ToolId.MOVE));
  }

  private static <T> OptionValue<T> value(Property<T> property) {
    return OptionValue.of(property::getValue, property::setValue);
  }

  public Toolbox toolbox() {
    return toolbox;
  }

  public ObservableValue<String> hint() {
    return hint;
  }

  /** Runs a listener now, and whenever the tool, its settings or the picture may have changed. */
  public void onChange(Runnable listener) {
    listeners.add(listener);
    listener.run();
  }

  /** Changes the tool or its settings, and shows the result. */
  public void change(Runnable change) {
    change.run();
    changed();
  }

  /** Lets the selection, or a copy of it, follow the pointer and the keys. */
  public void beginTransform(TransformMode motion, boolean copying) {
    (secondInput != null && secondInput.isUnderPointer() ? secondInput : input)
        .beginTransform(motion, copying);
  }

  ViewportInput input() {
    return input;
  }

  private void changed() {
    frameRequester.showPreview(toolbox.controller()::preview);
    hint.set(
        frameRequester.cameraController().isWalking()
            ? WalkControls.HINT
            : toolbox.controller().hint());
    listeners.forEach(Runnable::run);
  }
}
