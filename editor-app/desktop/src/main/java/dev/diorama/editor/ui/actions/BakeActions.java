package dev.diorama.editor.ui.actions;

import dev.diorama.editor.feature.bake.Bake;
import dev.diorama.editor.feature.bake.ClearBake;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.viewport.BakeLight;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import org.kordamp.ikonli.feather.Feather;

/** Bakes the light and clears it, for the Light menu and the inspector. */
public final class BakeActions {
  private final WindowContext context;
  private final BooleanProperty idle = new SimpleBooleanProperty(true);

  public BakeActions(WindowContext context) {
    this.context = context;
  }

  public Action bake() {
    return Action.of("Bake light", this::start)
        .withIcon(Feather.SUN)
        .withKeys("Shortcut+Shift+B")
        .enabledWhen(idle);
  }

  public Action clear() {
    return Action.of("Clear baked light", () -> context.editor().apply(new ClearBake()))
        .enabledWhen(
            context.editor().documentProperty().map(document -> Bake.of(document) != null));
  }

  private void start() {
    idle.set(false);
    context
        .workspace()
        .start(
            new BakeLight(BakeLight.Quality.AUTO), _ -> context.notices().tell("Baked the light."));
    context.jobs().running().getLast().afterwards(() -> idle.set(true));
  }
}
