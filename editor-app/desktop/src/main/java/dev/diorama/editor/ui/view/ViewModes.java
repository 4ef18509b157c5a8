package dev.diorama.editor.ui.view;

import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.viewport.ShadingMode;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.kordamp.ikonli.feather.Feather;

/** The viewport's shading mode, grid and selection outline, and the commands that choose them. */
public final class ViewModes {
  private final ObjectProperty<ShadingMode> shading = new SimpleObjectProperty<>(ShadingMode.LIT);
  private final BooleanProperty grid = new SimpleBooleanProperty(true);
  private final BooleanProperty outline = new SimpleBooleanProperty(true);
  private final BooleanProperty gridSuppressed = new SimpleBooleanProperty();
  private final BooleanProperty outlineSuppressed = new SimpleBooleanProperty();
  private final Action unlit =
      action("Unlit", ShadingMode.UNLIT).withIcon(Feather.IMAGE).withKeys("Alt+2");
  private final List<Action> actions =
      List.of(
          action("Lit", ShadingMode.LIT).withKeys("Alt+1"),
          unlit,
          action("Wireframe", ShadingMode.WIREFRAME).withKeys("Alt+3"),
          action("Normals", ShadingMode.NORMALS).withKeys("Alt+4"),
          action("UV checker", ShadingMode.UV_CHECKER).withKeys("Alt+5"),
          action("Path traced", ShadingMode.TRACED).withKeys("Alt+6"));

  ViewModes() {}

  public Action unlit() {
    return unlit;
  }

  ObservableValue<ShadingMode> shading() {
    return shading;
  }

  public Action gridAction() {
    return Action.toggle("Grid", grid).withIcon(Feather.HASH);
  }

  /** Whether the selection is outlined. */
  BooleanProperty outline() {
    return outline;
  }

  /** Whether a tool is at work on the selected group, whose outline would hide what it does. */
  BooleanProperty outlineSuppressed() {
    return outlineSuppressed;
  }

  BooleanProperty grid() {
    return grid;
  }

  /** Whether a tool draws a grid of its own cells. */
  BooleanProperty gridSuppressed() {
    return gridSuppressed;
  }

  public List<Action> actions() {
    return actions;
  }

  /** Choosing the mode that is on leads back to the lit one. */
  private Action action(String title, ShadingMode mode) {
    return Action.of(title, () -> shading.set(shading.get() == mode ? ShadingMode.LIT : mode))
        .checkedWhen(shading.map(now -> now == mode));
  }
}
