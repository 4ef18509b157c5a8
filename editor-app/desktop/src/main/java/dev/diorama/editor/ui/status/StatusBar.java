package dev.diorama.editor.ui.status;

import dev.diorama.assets.OperatingSystem;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.viewport.GraphicsDevice;
import dev.diorama.editor.workspace.Jobs;
import java.util.List;
import java.util.Locale;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A message or the tool's hint, the long work that is under way, and what the scene holds. */
public final class StatusBar {
  private final Label activity = Controls.label("", "job");
  private final ProgressBar progress = new ProgressBar(0);
  private final HBox work =
      Controls.row(
          "work",
          activity,
          progress,
          Action.of("Cancel", this::cancel).withIcon(Feather.X).iconButton());
  private final HBox bar;
  private Jobs.@Nullable Job shown;

  public StatusBar(WindowContext context, ObservableValue<String> hint, GraphicsDevice device) {
    Label message = Controls.growing(new Label());
    message.setId("status");
    ReadOnlyStringProperty status = context.notices().status();
    message
        .textProperty()
        .bind(
            Bindings.createStringBinding(
                () ->
                    status.get().isEmpty()
                        ? Formatting.hintOn(OperatingSystem.CURRENT, hint.getValue())
                        : status.get(),
                status,
                hint));
    status.subscribe(text -> Controls.setPseudoClass(message, "message", !text.isEmpty()));

    Editor editor = context.editor();
    Label selected =
        statistic(
            editor
                .selectionProperty()
                .map(nodes ->
                    nodes.isEmpty()
                        ? ""
                        : String.format(Locale.ROOT, "%,d selected", nodes.size())));
    Label instances =
        statistic(editor.instances().map(count -> Formatting.count(count.intValue(), "instance")));
    Label renderer = statistic(new SimpleStringProperty(device.kind()));
    renderer.setGraphic(new FontIcon(Feather.CPU));
    renderer.setTooltip(Controls.tooltip(new SimpleStringProperty(device.name())));
    bar = Controls.row("status-bar", message, work, selected, instances, renderer);

    work.setMinWidth(Region.USE_PREF_SIZE);
    Controls.setShown(work, false);
    context.jobs().onChange(() -> show(context.jobs().running()));
  }

  /** Shows the newest. */
  private void show(List<Jobs.Job> jobs) {
    Controls.setShown(work, !jobs.isEmpty());
    shown = jobs.isEmpty() ? null : jobs.getLast();
    if (shown != null) {
      activity.setText(Formatting.oneLine(shown.label()));
      progress.setProgress(shown.percent() / 100.0);
    }
  }

  private void cancel() {
    if (shown != null) {
      shown.cancel();
    }
  }

  public Region node() {
    return bar;
  }

  private static Label statistic(ObservableValue<String> text) {
    Label label = new Label();
    label.textProperty().bind(text);
    label.setMinWidth(Region.USE_PREF_SIZE);
    return label;
  }
}
