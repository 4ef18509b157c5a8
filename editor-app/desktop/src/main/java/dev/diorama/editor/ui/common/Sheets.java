package dev.diorama.editor.ui.common;

import dev.diorama.assets.Refusal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.RadioButton;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/**
 * Questions and forms, shown one at a time over the panels. They are part of the window, so they
 * keep the keyboard under any window manager, or none.
 */
public final class Sheets {
  /**
   * An answer. The sheet is gone by the time that it runs.
   *
   * @param isRisky whether it is one that a stray Enter must not give
   */
  public record Choice(String title, boolean isRisky, Runnable then) {
    public static final Choice CANCEL = new Choice("Cancel", () -> {});
    public static final Choice CLOSE = new Choice("Close", () -> {});

    public Choice(String title, Runnable then) {
      this(title, false, then);
    }

    public static Choice risky(String title, Runnable then) {
      return new Choice(title, true, then);
    }
  }

  private record Sheet(Node card, List<Choice> choices) {}

  private final StackPane layer = Controls.styled(new StackPane(), "question-layer");
  private final Deque<Sheet> sheets = new ArrayDeque<>();

  /** Shown only while there is no other, since the work that they wait for may ask a question. */
  private final Deque<Sheet> busy = new ArrayDeque<>();

  private final Runnable afterLast;

  /** The listener hears when the last sheet has gone, and should put the focus somewhere. */
  public Sheets(Runnable afterLast) {
    this.afterLast = afterLast;
    layer.setVisible(false);
    layer.addEventHandler(KeyEvent.KEY_PRESSED, this::onKey);
    // A check box or radio button would take Enter as a click, but the user means the whole form.
    layer.addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getTarget() instanceof CheckBox || event.getTarget() instanceof RadioButton) {
            onKey(event);
          }
        });
  }

  /** To be laid over the panels. It is visible while a sheet is open. */
  public Node layer() {
    return layer;
  }

  /** Keeps the keyboard out of the panels while a sheet is open. */
  public void cover(Node panels) {
    panels
        .focusWithinProperty()
        .subscribe(inside -> {
          if (inside && layer.isVisible()) {
            Platform.runLater(this::focus);
          }
        });
    panels.addEventFilter(
        KeyEvent.ANY,
        event -> {
          if (layer.isVisible()) {
            event.consume();
          }
        });
  }

  /** Keeps the user from the panels until the result is run. A choice does not close it. */
  public Runnable showWhileBusy(String title, Node body, Choice... choices) {
    Sheet sheet = sheet(title, body, List.of(choices));
    busy.add(sheet);
    showNext();
    return () -> {
      busy.remove(sheet);
      showNext();
    };
  }

  /** Enter gives the first choice that is not risky, and Escape the last. */
  public void ask(String title, String text, Choice... choices) {
    show(title, Controls.paragraph(text), choices);
  }

  /** Lists any number of sentences. */
  public void list(String title, List<String> lines, Choice... choices) {
    TextArea text = new TextArea(String.join("\n\n", lines));
    text.setEditable(false);
    text.setWrapText(true);
    text.setFocusTraversable(false);
    text.setPrefRowCount(Math.min(3 * lines.size() + 1, 14));
    show(title, text, choices);
  }

  public void show(String title, Node body, Choice... choices) {
    sheets.add(sheet(title, body, List.of(choices)));
    showNext();
  }

  /** A form that stays open if its answer is refused, and then says why under its fields. */
  public void showForm(String title, Node fields, Choice answer, Choice cancel) {
    Label refusal = Controls.paragraph("", "refusal");
    Controls.setShown(refusal, false);
    sheets.add(formSheet(title, Controls.form(fields, refusal), refusal, answer, cancel));
    showNext();
  }

  private Sheet formSheet(String title, Node body, Label refusal, Choice answer, Choice cancel) {
    Runnable attempt =
        () -> {
          try {
            answer.then().run();
          } catch (Refusal e) {
            refusal.setText(e.getMessage());
            Controls.setShown(refusal, true);
            sheets.addFirst(formSheet(title, body, refusal, answer, cancel));
            showNext();
          }
        };
    return sheet(title, body, List.of(new Choice(answer.title(), attempt), cancel));
  }

  private Sheet sheet(String title, Node body, List<Choice> choices) {
    HBox buttons = Controls.row("choices");
    for (Choice choice : choices) {
      Button button = new Button(choice.title());
      button.setOnAction(_ -> answer(choice));
      if (usual(choices).filter(choice::equals).isPresent()) {
        Controls.styled(button, "accent");
      }
      buttons.getChildren().addFirst(button);
    }

    VBox card =
        Controls.styled(
            new VBox(Controls.paragraph(title, "question-title"), body, buttons), "question");
    card.setMaxSize(Region.USE_PREF_SIZE, Region.USE_PREF_SIZE);
    return new Sheet(card, choices);
  }

  private @Nullable Sheet current() {
    return sheets.isEmpty() ? busy.peekFirst() : sheets.peekFirst();
  }

  private List<Choice> choices() {
    Sheet sheet = current();
    return sheet == null ? List.of() : sheet.choices();
  }

  /** Closes the open sheet as Enter does. */
  public void accept() {
    usual(choices()).ifPresent(this::answer);
  }

  private static Optional<Choice> usual(List<Choice> choices) {
    return choices.stream().filter(choice -> !choice.isRisky()).findFirst();
  }

  private void answer(Choice choice) {
    sheets.pollFirst();
    showNext();
    choice.then().run();
  }

  private void showNext() {
    Sheet next = current();
    List<Node> shown = next == null ? List.of() : List.of(next.card());
    if (shown.equals(layer.getChildren())) {
      return;
    }
    layer.getChildren().setAll(shown);
    layer.setVisible(next != null);
    if (next == null) {
      afterLast.run();
    }
    focus();
  }

  private void focus() {
    if (current() instanceof Sheet(Node card, _)) {
      Stream.of(card.lookup(".text-field"), card.lookup(".accent"), card)
          .filter(Objects::nonNull)
          .findFirst()
          .ifPresent(Node::requestFocus);
    }
  }

  private void onKey(KeyEvent event) {
    if (choices().isEmpty()) {
      event.consume();
    } else if (event.getCode() == KeyCode.ENTER) {
      event.consume();
      accept();
    } else if (event.getCode() == KeyCode.ESCAPE) {
      event.consume();
      answer(choices().getLast());
    }
  }
}
