package dev.diorama.editor.ui.actions;

import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.Sheets;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Finds any command by its words. */
public final class CommandPalette {
  private final List<MenuEntry> commands;
  private final ListView<MenuEntry> list = Controls.styled(new ListView<>(), "palette");

  private CommandPalette(WindowContext context, List<MenuEntry> commands) {
    this.commands = commands;
    TextField search = Controls.searchField("Type a command");
    search.textProperty().subscribe(this::filter);
    search.addEventFilter(KeyEvent.KEY_PRESSED, this::step);
    // Escape closes the palette, where in another search field it would clear the text.
    search.setOnKeyPressed(null);
    list.setAccessibleText("Commands");
    list.setFocusTraversable(false);
    list.setPlaceholder(Controls.label("No command matches.", "placeholder"));
    list.setCellFactory(_ -> new EntryCell(context.sheets()));
    context
        .sheets()
        .show(
            "Commands",
            new VBox(8, search, list),
            new Sheets.Choice("Run", this::run),
            Sheets.Choice.CANCEL);
  }

  /** The list is read when the palette opens, so later menus may still add to it. */
  public static Action action(WindowContext context, List<MenuEntry> commands) {
    return Action.of("Command palette…", () -> new CommandPalette(context, commands))
        .withIcon(Feather.COMMAND)
        .withKeys("Shortcut+K");
  }

  /** Those that can run come first, and among them those that begin as typed. */
  private void filter(String query) {
    Predicate<String> matcher = Formatting.matcher(query);
    String start = query.strip().toLowerCase(Locale.ROOT);
    list.getItems()
        .setAll(
            commands.stream()
                .filter(command -> matcher.test(command.menu() + " " + command.title()))
                .sorted(
                    Comparator.comparing(
                            (MenuEntry command) -> !command.action().enabled().getValue())
                        .thenComparing(
                            command -> !command.title().toLowerCase(Locale.ROOT).startsWith(start)))
                .toList());
    list.getSelectionModel().selectFirst();
    list.scrollTo(0);
  }

  private void step(KeyEvent event) {
    if (event.getCode() == KeyCode.UP || event.getCode() == KeyCode.DOWN) {
      event.consume();
      int next =
          list.getSelectionModel().getSelectedIndex() + (event.getCode() == KeyCode.UP ? -1 : 1);
      list.getSelectionModel().select(Math.floorMod(next, Math.max(list.getItems().size(), 1)));
      list.scrollTo(Math.max(list.getSelectionModel().getSelectedIndex() - 5, 0));
    }
  }

  private void run() {
    MenuEntry chosen = list.getSelectionModel().getSelectedItem();
    if (chosen != null) {
      chosen.action().run();
    }
  }

  private static final class EntryCell extends ListCell<MenuEntry> {
    EntryCell(Sheets sheets) {
      setOnMouseClicked(_ -> {
        if (!isEmpty()) {
          sheets.accept();
        }
      });
    }

    @Override
    protected void updateItem(@Nullable MenuEntry command, boolean empty) {
      super.updateItem(command, empty);
      setGraphic(
          command == null
              ? null
              : Controls.row(
                  "command",
                  Controls.label(command.menu(), "muted", "menu-name"),
                  Controls.label(command.title()),
                  Controls.spacer(),
                  Controls.label(command.keys(), "muted")));
      setAccessibleText(command == null ? null : command.title());
      Controls.setPseudoClass(
          this, "unavailable", command != null && !command.action().enabled().getValue());
    }
  }
}
