package dev.diorama.editor.ui.view;

import dev.diorama.editor.tool.Motion;
import dev.diorama.editor.tool.Navigator;
import dev.diorama.editor.tool.Toolbox;
import dev.diorama.editor.tool.Value;
import dev.diorama.editor.ui.common.Editor;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.Property;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;

/** The toolbox as the window has it: the pointer and the keys reach it, and panels follow it. */
public final class Tooling {
  private final Viewfinder viewfinder;
  private final Toolbox toolbox;
  private final Gestures gestures;
  private final List<Runnable> listeners = new ArrayList<>();
  private final StringProperty hint = new SimpleStringProperty("");

  Tooling(Editor editor, Viewfinder viewfinder, Node surface) {
    this.viewfinder = viewfinder;
    Navigator navigator = viewfinder.navigator();
    toolbox =
        new Toolbox(
            editor.bench(),
            navigator,
            value(editor.chosenModels()),
            value(editor.chosenTextures()));
    gestures = new Gestures(surface, viewfinder::projection, navigator, toolbox, this::changed);
    viewfinder.onChange(this::changed);
    editor.chosenModels().subscribe(this::changed);
    editor.chosenTextures().subscribe(this::changed);
    editor.onOpen(_ -> toolbox.take(Toolbox.Name.MOVE));
  }

  private static <T> Value<T> value(Property<T> property) {
    return Value.of(property::getValue, property::setValue);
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
  public void grab(Motion motion, boolean copying) {
    gestures.grab(motion, copying);
  }

  Gestures gestures() {
    return gestures;
  }

  private void changed() {
    viewfinder.showGhost(toolbox.hand()::ghost);
    hint.set(toolbox.hand().hint());
    listeners.forEach(Runnable::run);
  }
}
