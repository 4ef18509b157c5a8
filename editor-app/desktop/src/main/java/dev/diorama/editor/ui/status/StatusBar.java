package dev.diorama.editor.ui.status;

import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.Jobs;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.viewport.GraphicsDevice;
import java.util.List;
import java.util.Locale;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** News or the tool's hint, the long work that is under way, and what the scene holds. */
public final class StatusBar {
  private final HBox work = Controls.row("work");
  private final HBox bar;

  public StatusBar(WindowContext desk, ObservableValue<String> hint, GraphicsDevice device) {
    Label message = Controls.growing(new Label());
    message.setId("status");
    ReadOnlyStringProperty news = desk.notices().news();
    message
        .textProperty()
        .bind(
            Bindings.createStringBinding(
                () -> news.get().isEmpty() ? hint.getValue() : news.get(), news, hint));
    news.subscribe(text -> Controls.setState(message, "news", !text.isEmpty()));

    Editor editor = desk.editor();
    Label selected =
        figure(
            editor
                .selectionProperty()
                .map(nodes ->
                    nodes.isEmpty()
                        ? ""
                        : String.format(Locale.ROOT, "%,d selected", nodes.size())));
    Label instances =
        figure(editor.instances().map(count -> Formatting.count(count.intValue(), "instance")));
    Label renderer = figure(new SimpleStringProperty(device.kind()));
    renderer.setGraphic(new FontIcon(Feather.CPU));
    renderer.setTooltip(Controls.tooltip(new SimpleStringProperty(device.name())));
    bar = Controls.row("status-bar", message, work, selected, instances, renderer);

    work.setMinWidth(Region.USE_PREF_SIZE);
    ObservableList<Jobs.Job> jobs = desk.jobs().running();
    jobs.subscribe(
        () -> work.getChildren().setAll(jobs.isEmpty() ? List.of() : progress(jobs.getLast())));
  }

  public Region node() {
    return bar;
  }

  private static Label figure(ObservableValue<String> text) {
    Label label = new Label();
    label.textProperty().bind(text);
    label.setMinWidth(Region.USE_PREF_SIZE);
    return label;
  }

  private static List<Node> progress(Jobs.Job job) {
    ProgressBar fraction = new ProgressBar(0);
    fraction.progressProperty().bind(job.fraction());
    return List.of(
        Controls.label(Formatting.oneLine(job.label()), "job"),
        fraction,
        Action.of("Cancel", job::cancel).withIcon(Feather.X).iconButton());
  }
}
