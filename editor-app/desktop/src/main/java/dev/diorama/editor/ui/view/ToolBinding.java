package dev.diorama.editor.ui.view;

import dev.diorama.editor.tool.CameraController;
import dev.diorama.editor.tool.OptionValue;
import dev.diorama.editor.tool.Toolbox;
import dev.diorama.editor.tool.TransformMode;
import dev.diorama.editor.ui.common.Editor;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.Property;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;

/** The toolbox as the window has it: the pointer and the keys reach it, and panels follow it. */
public final class ToolBinding {
  private final FrameRequester viewfinder;
  private final Toolbox toolbox;
  private final ViewportInput gestures;
  private final List<Runnable> listeners = new ArrayList<>();
  private final StringProperty hint = new SimpleStringProperty("");

  ToolBinding(Editor editor, FrameRequester viewfinder, Node surface) {
    this.viewfinder = viewfinder;
    CameraController navigator = viewfinder.navigator();
    toolbox =
        new Toolbox(
            editor.bench(),
            navigator,
            value(editor.chosenModels()),
            value(editor.chosenTextures()));
    gestures =
        new ViewportInput(surface, viewfinder::projection, navigator, toolbox, this::changed);
    viewfinder.onChange(this::changed);
    editor.chosenModels().subscribe(this::changed);
    editor.chosenTextures().subscribe(this::changed);
    editor.onOpen(_ -> toolbox.take(Toolbox.Name.MOVE));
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
  public void grab(TransformMode motion, boolean copying) {
    gestures.grab(motion, copying);
  }

  ViewportInput gestures() {
    return gestures;
  }

  private void changed() {
    viewfinder.showGhost(toolbox.hand()::ghost);
    hint.set(toolbox.hand().hint());
    listeners.forEach(Runnable::run);
  }
}
