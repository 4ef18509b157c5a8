package dev.diorama.editor.ui.common;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.util.Duration;
import org.controlsfx.control.NotificationPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * What the editor tells the user. Warnings and errors stay in a bar over the viewport until they
 * are dismissed; other messages are shown briefly in the status bar.
 */
public final class Notices {
  private static final int LONGEST_LINE = 320;
  private static final double MIN_HEIGHT = 40;
  private static final double MAX_HEIGHT = 110;

  /** From the mildest to the worst. */
  private enum Severity {
    OFFER,
    WARNING,
    FAILURE
  }

  private record Notice(Severity severity, @Nullable Action remedy) {}

  private final NotificationPane pane = new NotificationPane();

  /** By their sentences, the newest last. */
  private final SequencedMap<String, Notice> unread = new LinkedHashMap<>();

  private final ReadOnlyStringWrapper status = new ReadOnlyStringWrapper("");
  private final PauseTransition statusTimer = new PauseTransition(Duration.seconds(6));
  private final Label text = Controls.growing(new Label());
  private final FontIcon icon = new FontIcon();
  private final HBox offers = Controls.row("offers");
  private final BooleanProperty abridged = new SimpleBooleanProperty();

  public Notices(Sheets sheets) {
    Button details =
        Action.of(
                "Show all",
                () -> {
                  sheets.list("Messages", List.copyOf(unread.keySet()), Sheets.Choice.CLOSE);
                  dismiss();
                })
            .button();
    text.setWrapText(true);
    details.visibleProperty().bind(abridged.or(text.textTruncatedProperty()));
    offers.setMinWidth(Region.USE_PREF_SIZE);
    Button close = Action.of("Dismiss", this::dismiss).withIcon(Feather.X).iconButton();
    HBox bar = Controls.row("notice", icon, text, details, offers, close);
    bar.prefWidthProperty().bind(pane.widthProperty().subtract(20));
    // What to do comes last in a message, so the bar grows to show all of it.
    Runnable fit =
        () ->
            bar.setPrefHeight(
                Math.clamp(text.prefHeight(text.getWidth()) + 10, MIN_HEIGHT, MAX_HEIGHT));
    text.widthProperty().subscribe(() -> Platform.runLater(fit));
    text.textProperty().subscribe(() -> Platform.runLater(fit));
    pane.setGraphic(bar);
    pane.setCloseButtonVisible(false);
    // The viewport's own controls are at its top.
    pane.setShowFromTop(false);
    pane.skinProperty().subscribe(() -> Platform.runLater(this::reveal));
    statusTimer.setOnFinished(_ -> status.set(""));
  }

  /** Wraps the node over which the bar appears. */
  public Region over(Node content) {
    pane.setFocusTraversable(false);
    pane.setContent(content);
    return pane;
  }

  public ReadOnlyStringProperty status() {
    return status.getReadOnlyProperty();
  }

  public void tell(String sentence) {
    status.set(Formatting.oneLine(sentence));
    statusTimer.playFromStart();
  }

  public void warn(String sentence) {
    add(sentence, Severity.WARNING, null);
  }

  /** Any thread may call it. */
  public void warnLater(String sentence) {
    Platform.runLater(() -> warn(sentence));
  }

  /** Something that the user can do, if they like. */
  public void offer(String sentence, Action remedy) {
    add(sentence, Severity.OFFER, remedy);
  }

  /** Says why work was not done. */
  public void fail(String sentence) {
    add(sentence, Severity.FAILURE, null);
  }

  public void fail(String sentence, Action remedy) {
    add(sentence, Severity.FAILURE, remedy);
  }

  /** Removes the notices that begin with these words, and says whether there were any. */
  public boolean retract(String beginning) {
    boolean found = unread.keySet().removeIf(sentence -> sentence.startsWith(beginning));
    update();
    return found;
  }

  public void dismiss() {
    unread.clear();
    update();
  }

  private void add(String sentence, Severity severity, @Nullable Action remedy) {
    unread.putLast(sentence, new Notice(severity, remedy));
    update();
  }

  /** The bar shows the newest sentence, the worst severity, and every remedy. */
  private void update() {
    Map<String, Button> remedies = new LinkedHashMap<>();
    Severity worst = Severity.OFFER;
    for (Notice notice : unread.values()) {
      worst = notice.severity().compareTo(worst) > 0 ? notice.severity() : worst;
      Action remedy = notice.remedy();
      if (remedy != null) {
        remedies.put(remedy.title().getValue(), button(remedy));
      }
    }
    offers.getChildren().setAll(remedies.values());
    if (!unread.isEmpty()) {
      showText(unread.sequencedKeySet().getLast());
      showSeverity(worst);
      reveal();
    } else if (pane.isShowing()) {
      pane.hide();
    }
  }

  private Button button(Action remedy) {
    return Action.of(
            remedy.title(),
            () -> {
              dismiss();
              remedy.run();
            })
        .button();
  }

  private void showText(String sentence) {
    String line = sentence.lines().findFirst().orElse("");
    line = line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + "…" : line;
    text.setText(
        unread.size() == 1 ? line : "%s (and %,d more)".formatted(line, unread.size() - 1));
    abridged.set(!text.getText().equals(sentence));
  }

  private void showSeverity(Severity severity) {
    icon.setIconCode(
        switch (severity) {
          case OFFER -> Feather.INFO;
          case WARNING -> Feather.ALERT_TRIANGLE;
          case FAILURE -> Feather.ALERT_OCTAGON;
        });
    Controls.setPseudoClass(pane, "offer", severity == Severity.OFFER);
    Controls.setPseudoClass(pane, "failure", severity == Severity.FAILURE);
  }

  /** A pane that is told to show before it has a skin never does, then or later. */
  private void reveal() {
    if (!unread.isEmpty() && pane.getSkin() != null && !pane.isShowing()) {
      pane.show();
    }
  }
}
