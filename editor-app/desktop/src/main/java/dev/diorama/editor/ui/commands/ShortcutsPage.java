package dev.diorama.editor.ui.commands;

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

  private record Line(String what, String how) {}

  private static final List<Line> GESTURES =
      List.of(
          new Line("Orbit", "Middle drag or Alt+drag"),
          new Line("Pan", "Shift+middle drag"),
          new Line("Zoom to the pointer", "Wheel"),
          new Line("Fly", "Right button+WASD, Q, E"),
          new Line("Cancel a gesture", "Escape"),
          new Line("Next panel or field", "Tab"),
          new Line("Menus", "F10"));

  private ShortcutsPage() {}

  /** The list may still grow. */
  public static Action action(WindowContext desk, List<MenuEntry> commands) {
    return Action.of("Shortcuts", () -> show(desk, commands)).withKeys("F1");
  }

  private static void show(WindowContext desk, List<MenuEntry> commands) {
    Map<String, List<Line>> groups = new LinkedHashMap<>(Map.of("Getting around", GESTURES));
    commands.stream()
        .filter(command -> !command.keys().isEmpty())
        .forEach(command ->
            groups
                .computeIfAbsent(command.menu(), _ -> new ArrayList<>())
                .add(new Line(command.name().replace("…", ""), command.keys())));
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
    desk.sheets().show("Shortcuts", page, new Sheets.Choice("Close", () -> {}));
    page.getParent().getStyleClass().add("wide");
  }
}
