package dev.diorama.editor.ui;

import static dev.diorama.editor.ui.User.ask;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import java.nio.file.Path;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.input.KeyCode;
import javafx.scene.paint.Color;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** What the viewport draws over the scene, and when it leaves that out. */
class ViewportOverlaysTest {
  @TempDir Path folder;

  @Test
  void aSelectionShowsEdgeOnAForestHasNoOutlineAndACameraSeesNoGrid() throws Exception {
    try (User user =
        User.after(
            folder,
            "{'do': 'place', 'model': 'ground', 'name': 'lawn'}",
            "{'do': 'scatter', 'name': 'wood', 'models': 'cube', 'over': 'lawn', 'density': 0.1}",
            "{'do': 'place', 'model': 'quad', 'name': 'poster', 'position': [1, 2, 1]}",
            "{'do': 'add-camera'}")) {
      user.sends("{'do': 'select', 'nodes': 'wood'}");
      assertThat(user.picture().request().overlays().outline()).isFalse();
      user.sees(() -> assertThat(user.shows(".origin-dot")).isTrue());

      user.sends("{'do': 'select', 'nodes': 'poster'}");
      assertThat(user.picture().request().overlays().outline()).isTrue();
      Node edges = ask(() -> user.root().lookup(".edge-on"));
      assertThat(ask(edges::getLayoutBounds).isEmpty()).isTrue();
      user.presses(KeyCode.DIGIT7);
      user.sees(() -> assertThat(edges.getLayoutBounds().getWidth()).isGreaterThan(10));

      assertThat(user.picture().request().overlays().grid()).isTrue();
      user.presses(KeyCode.B);
      XDisplay.eventually(() -> assertThat(user.picture().request().overlays().grid()).isFalse());
      user.presses(KeyCode.Q);
      XDisplay.eventually(() -> assertThat(user.picture().request().overlays().grid()).isTrue());
      user.presses(KeyCode.DIGIT0);
      user.reads("Through");
      assertThat(user.picture().request().overlays().grid()).isFalse();
    }
  }

  @Test
  void aMarkersPinStandsForItsPrefabAndLetsABrushThrough() throws Exception {
    try (User user =
        User.after(
            folder,
            "{'do': 'add-marker', 'name': 'flag'}",
            "{'do': 'make-prefab', 'nodes': 'flag', 'name': 'spawn'}")) {
      Document document = ask(user.editor()::document);
      int prefab = document.roots().get(0);
      String pin = "#pin-" + document.nodes().children(prefab).get(0);
      user.clicks(user.find(pin));
      user.sees(() -> {
        assertThat(user.editor().selection()).isEqualTo(Selection.of(prefab));
        assertThat(
                ((FontIcon) ((Parent) user.root().lookup(pin)).getChildrenUnmodifiable().getLast())
                    .getIconColor())
            .isEqualTo(Color.web("#ffa230"));
        assertThat(user.root().lookupAll("#models .tile .ikonli-font-icon"))
            .filteredOn(User::isShown)
            .map(icon -> ((FontIcon) icon).getIconCode())
            .contains(Feather.MAP_PIN);
      });

      user.presses(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.A);
      user.clicks(user.find("#models", "cube"));
      Point2D button = user.find("Tile brush");
      user.clicks(button);
      user.find("#tool-options", "Connect");
      assertThat(user.find(".tool-strip", "Tile brush")).isEqualTo(button);
      user.clicks(user.find(pin));
      user.seesTitle("*level - Diorama");
    }
  }
}
