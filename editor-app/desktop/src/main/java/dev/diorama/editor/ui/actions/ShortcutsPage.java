package dev.diorama.editor.ui.actions;

import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Sheets;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Every key, by menu, and the pointer's gestures. */
public final class ShortcutsPage {
  private static final int COLUMNS = 3;

  private record Shortcut(String what, String how) {}

  private static final List<Shortcut> GESTURES =
      List.of(
          new Shortcut("Orbit", "Middle drag or Alt+drag"),
          new Shortcut("Pan", "Shift+middle drag"),
          new Shortcut("Zoom to the pointer", "Wheel"),
          new Shortcut("Fly", "Right button+WASD, Q, E"),
          new Shortcut("Cancel a gesture", "Escape"),
          new Shortcut("Next panel or field", "Tab"),
          new Shortcut("Menus", "F10"));

  private ShortcutsPage() {}

  /** The list is read when the page opens, so later menus may still add to it. */
  public static Action action(WindowContext context, List<MenuEntry> commands) {
    return Action.of("Shortcuts", () -> show(context, commands)).withKeys("F1");
  }

  private static void show(WindowContext context, List<MenuEntry> commands) {
    Map<String, List<Shortcut>> groups = new LinkedHashMap<>(Map.of("Getting around", GESTURES));
    commands.stream()
        .filter(command -> !command.keys().isEmpty())
        .forEach(command ->
            groups
                .computeIfAbsent(command.menu(), _ -> new ArrayList<>())
                .add(new Shortcut(command.name().replace("…", ""), command.keys())));
    List<VBox> columns =
        Stream.generate(() -> Controls.growing(Controls.styled(new VBox(), "column")))
            .limit(COLUMNS)
            .toList();
    groups.forEach((title, lines) -> {
      VBox shortest =
          columns.stream()
              .min(Comparator.comparingInt(column -> column.getChildren().size()))
              .orElseThrow();
      shortest.getChildren().add(Controls.label(title, "section-title"));
      lines.forEach(line ->
          shortest
              .getChildren()
              .add(
                  Controls.row(
                      "shortcut",
                      Controls.label(line.what()),
                      Controls.spacer(),
                      Controls.label(line.how(), "muted"))));
    });
    ScrollPane page =
        Controls.styled(new ScrollPane(new HBox(28, columns.toArray(VBox[]::new))), "shortcuts");
    page.setFitToWidth(true);
    page.setPrefViewportHeight(540);
    page.setAccessibleText("Shortcuts");
    context.sheets().show("Shortcuts", page, Sheets.Choice.CLOSE);
    page.getParent().getStyleClass().add("wide");
  }
}
