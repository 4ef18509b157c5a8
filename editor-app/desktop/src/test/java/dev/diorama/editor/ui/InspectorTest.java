package dev.diorama.editor.ui;

import static dev.diorama.editor.ui.User.act;
import static dev.diorama.editor.ui.User.ask;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.material.Rgba;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.GltfComponents;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.feature.FeatureRegistry;
import dev.diorama.editor.feature.recipe.Revert;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rows that are generated from the fields, and the list of overrides, in a real window. */
class InspectorTest {
  @TempDir Path folder;

  private static void selects(User user, String pattern) {
    act(() -> user.editor().select(Selection.of(Scenes.nodes(user.editor().document(), pattern))));
  }

  private static List<Object> values(User user, String field, String pattern) {
    Document document = user.editor().history().committed();
    return Scenes.nodes(document, pattern)
        .mapToObj(node -> FeatureRegistry.field(field).get(document, node))
        .toList();
  }

  @Test
  void rowsFollowTheirFieldsTypesRangesAndDescriptionsAndHideWhereTheyDoNotApply()
      throws Exception {
    try (User user =
        User.after(
            folder,
            "{'do': 'add-light', 'type': 'spot', 'name': 'spot'}",
            "{'do': 'add-light', 'name': 'bulb', 'distance': 1}",
            "{'do': 'add-emitter', 'preset': 'sparks', 'name': 'sparks'}",
            "{'do': 'set', 'nodes': 'sparks', 'field': 'emitter.count', 'value': 300}")) {
      selects(user, "spot");
      user.focuses("#light-outer-angle");
      user.enters("500");
      user.sees(() -> assertThat(user.text("#light-outer-angle")).isEqualTo("90"));
      user.sees(() ->
          assertThat(
                  ((Label)
                          user.root()
                              .lookup("#light-range")
                              .getParent()
                              .getParent()
                              .lookup(".caption"))
                      .getTooltip()
                      .getText())
              .contains(FeatureRegistry.field("light.range").description(), "light.range"));

      selects(user, "spot|bulb");
      user.sees(() ->
          assertThat(List.of(user.text("#light-intensity"), user.text("#position-y")))
              .containsExactly("", "3"));
      Point2D intensity = user.find("#light-intensity");
      user.drags(intensity, intensity.add(50, 0));
      user.sees(
          () -> assertThat(values(user, "light.intensity", "spot|bulb")).containsExactly(41f, 9f));
      user.chooses("#light-type", "Directional");
      user.sees(() ->
          assertThat(
                  Stream.of("#light-range", "#light-outer-angle", "#emitter-count")
                      .filter(user::shows))
              .isEmpty());
      assertThat(ask(user.editor().history()::labels))
          .containsExactly("Change outer angle", "Change intensity", "Change type");

      selects(user, "sparks");
      user.focuses("#emitter-count");
      user.enters("/=4");
      user.focuses("#emitter-end-colour-opacity");
      user.enters("0.25");
      user.sees(() -> {
        assertThat(values(user, "emitter.count", "sparks")).containsExactly(75);
        assertThat(((Rgba) values(user, "emitter.endColour", "sparks").getFirst()).alpha())
            .isEqualTo(0.25f);
      });
      act(() -> ((CheckBox) user.root().lookup("#exported")).fire());
      user.sees(() -> assertThat(values(user, "exported", "sparks")).containsExactly(false));
    }
  }

  @Test
  void anInstanceListsItsOverridesRevertsEachAndOutlastsItsPlaceWithANotice() throws Exception {
    try (User user =
        User.after(
            folder,
            "{'do': 'place', 'model': 'cube', 'name': 'shed', 'position': [40, 0, 0]}",
            "{'do': 'scatter', 'name': 'rows', 'models': 'cube', 'vary': true, 'layout': {'type': 'grid', 'columns': 20, 'rows': 20, 'stepX': 2, 'stepZ': 2}}")) {
      Document before = ask(user.editor()::document);
      Ids instances = before.nodes().children(Scenes.node(before, "rows"));
      int last = instances.get(399);
      act(() -> user.editor().select(Selection.of(last)));
      user.find("#overrides", "None");
      user.sends(
          "{'do': 'scale', 'nodes': 'selection', 'factors': [2, 2, 2], 'about': 'each-origin'}",
          "{'do': 'move', 'nodes': 'selection', 'offset': [0, 1, 0]}");
      user.sees(() ->
          assertThat(user.root().lookupAll("#overrides .button"))
              .map(Node::getId)
              .containsExactlyInAnyOrder("revert-position", "revert-scale", "revert-all"));
      user.clicks(user.find("#revert-scale"));
      user.sees(() ->
          assertThat(Revert.overrides(user.editor().document(), last))
              .containsExactly(GltfComponents.POSITION));

      // Only the last of the 400 differs, which the comparison in the background must find.
      act(() -> user.editor().select(Selection.of(instances).with(instances.get(0))));
      user.sees(() -> assertThat(user.text("#position-y")).isEmpty());

      selects(user, "rows");
      user.find("#scatter-avoid");
      act(() -> ((Button) user.root().lookup("#scatter-avoid")).fire());
      selects(user, "shed");
      user.find("Use the selection");
      act(user.button("Use the selection")::fire);
      user.sees(() ->
          assertThat(values(user, "scatter.avoid", "rows"))
              .containsExactly(Ids.of(Scenes.node(before, "shed"))));
      user.focuses("#scatter-rows");
      user.enters("2");
      user.reads("rows no longer makes these");
      user.reads("42 instances");
    }
  }

  @Test
  void noTwoRowsShareALabelAndEverySectionFolds() throws Exception {
    try (User user =
        User.after(
            folder,
            "{'do': 'add-light', 'type': 'spot', 'name': 'spot'}",
            "{'do': 'add-light', 'type': 'area', 'name': 'panel'}",
            "{'do': 'add-camera', 'name': 'lens'}",
            "{'do': 'add-emitter', 'preset': 'sparks', 'name': 'sparks'}",
            "{'do': 'rooms', 'name': 'house', 'cells': [[0, 0]]}",
            "{'do': 'scatter', 'name': 'rows', 'models': 'cube', 'layout': {'type': 'grid', 'columns': 2, 'rows': 2, 'stepX': 2, 'stepZ': 2}}",
            "{'do': 'terrain', 'name': 'land', 'size': [16, 16]}",
            "{'do': 'text', 'name': 'sign', 'text': 'Inn'}",
            "{'do': 'place', 'model': 'cube', 'name': 'shed'}")) {
      Supplier<List<String>> labels =
          () ->
              user.root().lookupAll(".inspector-panel .caption").stream()
                  .filter(User::isShown)
                  .map(caption -> ((Label) caption).getText())
                  .filter(text -> !text.isEmpty())
                  .toList();
      for (String name :
          List.of("spot", "panel", "lens", "sparks", "house", "rows", "land", "sign", "shed")) {
        selects(user, name);
        assertThat(ask(labels)).as(name).contains("Position").doesNotHaveDuplicates();
      }
      List<Node> titles =
          ask(() ->
              user.root().lookupAll(".inspector-panel .section > .line > .section-title").stream()
                  .filter(User::isShown)
                  .toList());
      act(() -> titles.forEach(title -> title.getOnMouseClicked().handle(null)));
      assertThat(ask(labels)).doesNotContain("Position", "Collision");
    }
  }
}
