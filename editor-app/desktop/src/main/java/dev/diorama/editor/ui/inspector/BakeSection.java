package dev.diorama.editor.ui.inspector;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.feature.bake.Bake;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.ui.actions.BakeActions;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.LatestTask;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Whether the light is baked, and whether that bake is out of date. */
final class BakeSection implements Section {
  private final Editor editor;
  private final Label state = Controls.paragraph("", "muted");
  private final Button clear;
  private final VBox box;
  private final LatestTask checking = new LatestTask();
  private @Nullable Document checked;

  BakeSection(Editor editor, BakeActions actions) {
    this.editor = editor;
    state.setId("bake-state");
    Action baking = actions.bake();
    clear = Controls.formButton(Action.of("Clear", actions.clear()::run));
    box =
        new VBox(
            Controls.row(
                "line",
                Controls.label("Baked light", "section-title"),
                Controls.spacer(),
                clear,
                Controls.formButton(Action.of("Bake", baking::run).enabledWhen(baking.enabled()))),
            state);
  }

  @Override
  public Node node() {
    return box;
  }

  @Override
  public boolean show(Document document, int node) {
    Bake bake = Bake.of(document);
    Controls.setShown(clear, bake != null);
    if (bake == null) {
      state.setText("None. Baking adds the light that bounces, here and in exports for the web.");
    } else if (!document.equals(checked)) {
      if (checked == null || !bake.equals(Bake.of(checked))) {
        state.setText("In use.");
      }
      World world = editor.session().world();
      checking.run(
          () -> bake.isOutOfDate(world),
          outOfDate -> {
            if (document.equals(checked)) {
              state.setText(
                  outOfDate
                      ? "Out of date: the scene has changed. It stays in use, and what has moved is lit more coarsely."
                      : "Up to date.");
            }
          });
    }
    checked = document;
    return true;
  }
}
