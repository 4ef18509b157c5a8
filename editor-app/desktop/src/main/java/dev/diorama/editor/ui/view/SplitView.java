package dev.diorama.editor.ui.view;

import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.motion.Playback;
import dev.diorama.editor.viewport.Viewport;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/**
 * The viewport, and on request a second one beside it, which begins as a plan from above. Both have
 * the same tools.
 */
public final class SplitView implements AutoCloseable {
  private final SplitPane pane;
  private final BooleanProperty isSplit = new SimpleBooleanProperty();
  private @Nullable Viewport renderer;
  private @Nullable ViewPanel second;

  public SplitView(WindowContext context, ViewPanel first, Playback playback) {
    pane = new SplitPane(first.node());
    isSplit.subscribe((_, on) -> {
      if (second == null) {
        renderer = Viewport.open();
        second = new ViewPanel(context, renderer, playback, first);
      }
      pane.getItems().setAll(on ? List.of(first.node(), second.node()) : List.of(first.node()));
      if (on) {
        second.showPlan();
      }
    });
  }

  public Region node() {
    return pane;
  }

  public Action action() {
    return Action.toggle("Split view", isSplit).withKeys("Shortcut+Alt+Q");
  }

  @Override
  public void close() {
    if (renderer != null) {
      renderer.close();
    }
  }
}
