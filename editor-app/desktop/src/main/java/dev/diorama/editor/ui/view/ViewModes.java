package dev.diorama.editor.ui.view;

import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.viewport.Shading;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.kordamp.ikonli.feather.Feather;

/** The one way in which the viewport shows surfaces, and the commands that choose it. */
public final class ViewModes {
  private final ObjectProperty<Shading> shading = new SimpleObjectProperty<>(Shading.LIT);
  private final BooleanProperty grid = new SimpleBooleanProperty(true);
  private final Action unlit =
      action("Unlit", Shading.UNLIT).withIcon(Feather.IMAGE).withKeys("Alt+2");
  private final List<Action> actions =
      List.of(
          action("Lit", Shading.LIT).withKeys("Alt+1"),
          unlit,
          action("Wireframe", Shading.WIREFRAME).withKeys("Alt+3"),
          action("Normals", Shading.NORMALS).withKeys("Alt+4"),
          action("UV checker", Shading.UV_CHECKER).withKeys("Alt+5"));

  ViewModes() {}

  public Action unlit() {
    return unlit;
  }

  ObservableValue<Shading> shading() {
    return shading;
  }

  BooleanProperty grid() {
    return grid;
  }

  public List<Action> actions() {
    return actions;
  }

  /** Choosing the mode that is on leads back to the lit one. */
  private Action action(String title, Shading mode) {
    BooleanProperty on = new SimpleBooleanProperty();
    shading.subscribe(now -> on.set(now == mode));
    on.subscribe((_, wanted) -> {
      if (wanted || shading.get() == mode) {
        shading.set(wanted ? mode : Shading.LIT);
        on.set(shading.get() == mode);
      }
    });
    return Action.switching(title, on);
  }
}
