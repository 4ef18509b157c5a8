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

/** The one way in which the viewport shows surfaces, and the commands that choose it. */
public final class ViewModes {
  private final ObjectProperty<ShadingMode> shading = new SimpleObjectProperty<>(ShadingMode.LIT);
  private final BooleanProperty grid = new SimpleBooleanProperty(true);
  private final BooleanProperty outline = new SimpleBooleanProperty(true);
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

  /** Whether the selection has one. */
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

  public List<Action> actions() {
    return actions;
  }

  /** Choosing the mode that is on leads back to the lit one. */
  private Action action(String title, ShadingMode mode) {
    BooleanProperty on = new SimpleBooleanProperty();
    shading.subscribe(now -> on.set(now == mode));
    on.subscribe((_, wanted) -> {
      if (wanted || shading.get() == mode) {
        shading.set(wanted ? mode : ShadingMode.LIT);
        on.set(shading.get() == mode);
      }
    });
    return Action.toggle(title, on);
  }
}
