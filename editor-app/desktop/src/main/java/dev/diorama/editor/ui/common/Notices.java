package dev.diorama.editor.ui.common;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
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
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * What the editor tells the user. Warnings and errors stay in a bar over the viewport until they
 * are dismissed; other messages are shown briefly in the status bar.
 */
public final class Notices {
  private static final int LONGEST_LINE = 320;
  private static final double LOWEST = 40;
  private static final double TALLEST = 110;

  private final NotificationPane pane = new NotificationPane();
  private final Set<String> unread = new LinkedHashSet<>();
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
                  sheets.list(
                      "Messages", List.copyOf(unread), new Sheets.Choice("Close", () -> {}));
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
        () -> bar.setPrefHeight(Math.clamp(text.prefHeight(text.getWidth()) + 10, LOWEST, TALLEST));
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
    show(sentence, false);
  }

  /** Any thread may call it. */
  public void warnLater(String sentence) {
    Platform.runLater(() -> show(sentence, false));
  }

  /** Something that the user can do, if they like. */
  public void offer(String sentence, Action remedy) {
    show(sentence, false);
    if (unread.size() == 1) {
      icon.setIconCode(Feather.INFO);
      Controls.setPseudoClass(pane, "offer", true);
    }
    addRemedy(remedy);
  }

  /** Says why work was not done. */
  public void fail(String sentence) {
    show(sentence, true);
  }

  public void fail(String sentence, Action remedy) {
    fail(sentence);
    addRemedy(remedy);
  }

  private void addRemedy(Action remedy) {
    Runnable take =
        () -> {
          dismiss();
          remedy.run();
        };
    String title = remedy.title().getValue();
    offers.getChildren().removeIf(offer -> ((Button) offer).getText().equals(title));
    offers.getChildren().add(Action.of(title, take).button());
  }

  private void show(String sentence, boolean failure) {
    unread.add(sentence);
    String line = sentence.lines().findFirst().orElse("");
    line = line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + "…" : line;
    text.setText(
        unread.size() == 1 ? line : "%s (and %,d more)".formatted(line, unread.size() - 1));
    abridged.set(!text.getText().equals(sentence));
    icon.setIconCode(failure ? Feather.ALERT_OCTAGON : Feather.ALERT_TRIANGLE);
    Controls.setPseudoClass(pane, "failure", failure);
    Controls.setPseudoClass(pane, "offer", false);
    reveal();
  }

  /** A pane that is told to show before it has a skin never does, then or later. */
  private void reveal() {
    if (!unread.isEmpty() && pane.getSkin() != null && !pane.isShowing()) {
      pane.show();
    }
  }

  /** Takes back the sentences that begin so, which are no longer true. */
  public void retract(String beginning) {
    if (unread.removeIf(sentence -> sentence.startsWith(beginning))) {
      List<String> rest = List.copyOf(unread);
      if (rest.isEmpty()) {
        dismiss();
      } else {
        show(rest.getLast(), false);
      }
    }
  }

  public void dismiss() {
    unread.clear();
    offers.getChildren().clear();
    if (pane.isShowing()) {
      pane.hide();
    }
  }
}
