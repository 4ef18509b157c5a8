package dev.diorama.editor.ui.common;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.css.PseudoClass;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Factories for the controls that every panel uses. The stylesheets style them by class. */
public final class Controls {

  private Controls() {}

  public static <T extends Node> T styled(T node, String... classes) {
    node.getStyleClass().addAll(classes);
    return node;
  }

  public static void setPseudoClass(Node node, String state, boolean on) {
    node.pseudoClassStateChanged(PseudoClass.getPseudoClass(state), on);
  }

  /** A hidden node takes no room either. */
  public static void setShown(Node node, boolean shown) {
    node.setVisible(shown);
    node.setManaged(shown);
  }

  public static Label label(String text, String... classes) {
    return styled(new Label(text), classes);
  }

  /** Text that wraps, and is never cut short. */
  public static Label paragraph(String text, String... classes) {
    Label label = label(text, classes);
    label.setWrapText(true);
    label.setMinHeight(Region.USE_PREF_SIZE);
    return label;
  }

  /** Lets a node take the spare room of its row or column. */
  public static <T extends Region> T growing(T node) {
    HBox.setHgrow(node, Priority.ALWAYS);
    VBox.setVgrow(node, Priority.ALWAYS);
    node.setMaxWidth(Double.MAX_VALUE);
    return node;
  }

  public static Region spacer() {
    return growing(new Region());
  }

  public static HBox row(String style, Node... children) {
    return styled(new HBox(children), "row", style);
  }

  /** A line of a form: a caption, and the controls that share the rest. */
  public static HBox line(String caption, Node... controls) {
    HBox line = row("line", label(caption, "caption"));
    line.getChildren().addAll(controls);
    return line;
  }

  public static VBox form(Node... lines) {
    return styled(new VBox(lines), "form");
  }

  /** A list to choose one from, which takes its share of a line. */
  public static <T> ComboBox<T> comboBox(String name, List<T> options, Function<T, String> title) {
    ComboBox<T> box = growing(new ComboBox<>(FXCollections.observableArrayList(options)));
    box.setAccessibleText(name);
    box.setPrefWidth(0);
    box.setConverter(
        new StringConverter<>() {
          @Override
          public String toString(@Nullable T option) {
            return option == null ? "" : title.apply(option);
          }

          @Override
          public T fromString(String text) {
            throw new UnsupportedOperationException("The list is not editable.");
          }
        });
    return box;
  }

  /** A small button with an outline, for a form. Tab reaches it. */
  public static Button formButton(Action action) {
    Button button = styled(action.button(), "plain");
    button.setFocusTraversable(true);
    return button;
  }

  /** A button that looks like a field and fills its line, for a value that is chosen elsewhere. */
  public static Button fieldButton(Action action) {
    Button button = growing(styled(action.button(), "field-button"));
    button.setFocusTraversable(true);
    button.setMinWidth(0);
    button.setPrefWidth(0);
    return button;
  }

  /** A button whose menu is made when it is opened. */
  public static Button menuButton(String title, Ikon icon, Supplier<List<MenuItem>> items) {
    Button button = Action.of(title, () -> {}).withIcon(icon).iconButton();
    button.setAccessibleText(title);
    button.setFocusTraversable(true);
    button.setOnAction(_ -> {
      // It commits a field that is being typed in.
      button.requestFocus();
      new ContextMenu(items.get().toArray(MenuItem[]::new)).show(button, Side.BOTTOM, 0, 0);
    });
    return styled(button, "options");
  }

  public static Tooltip tooltip(ObservableValue<String> text) {
    Tooltip tooltip = new Tooltip();
    tooltip.textProperty().bind(text);
    tooltip.setShowDelay(Duration.millis(600));
    tooltip.setHideOnEscape(false);
    return tooltip;
  }

  public static Tooltip tooltip(String text) {
    Tooltip tooltip = tooltip(new SimpleStringProperty(text));
    tooltip.setWrapText(true);
    tooltip.setMaxWidth(360);
    return tooltip;
  }

  /** A field that Escape or its button clears. */
  public static TextField searchField(String prompt) {
    var field = styled(new atlantafx.base.controls.CustomTextField(), "search");
    field.setLeft(new FontIcon(Feather.SEARCH));
    Button clear = Action.of("Clear the search", field::clear).withIcon(Feather.X).iconButton();
    clear.visibleProperty().bind(field.textProperty().isNotEmpty());
    field.setRight(clear);
    field.setPromptText(prompt);
    field.setAccessibleText(prompt);
    field.setOnKeyPressed(event -> {
      if (event.getCode() == KeyCode.ESCAPE && !field.getText().isEmpty()) {
        field.clear();
        event.consume();
      }
    });
    return field;
  }

  public static void setContextMenu(Node node, List<Action> actions) {
    ContextMenu menu =
        new ContextMenu(actions.stream().map(Action::menuItem).toArray(MenuItem[]::new));
    node.setOnContextMenuRequested(event -> {
      menu.show(node.getScene().getWindow(), event.getScreenX(), event.getScreenY());
      event.consume();
    });
  }
}
