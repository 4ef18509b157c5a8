package dev.diorama.editor.feature.prefab;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.ExtrasValue;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.gameplay.SearchQuery;
import dev.diorama.editor.feature.library.ModelStamp;
import dev.diorama.editor.feature.library.Place;
import dev.diorama.editor.feature.recipe.Revert;
import dev.diorama.editor.feature.transform.TransformFeature;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.tool.SurfacePicker;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class PivotAndOverridesTest {
  private static final State TWO =
      Scenes.send(
          Scenes.withShapes(),
          "{'do': 'place', 'model': 'cube', 'name': 'box', 'position': [2, 0, 0]}",
          "{'do': 'make-prefab', 'nodes': ['box'], 'name': 'inner'}",
          "{'do': 'place', 'model': 'inner', 'name': 'second', 'position': [0, 0, 5], 'rotation': [0, 90, 0], 'scale': [2, 2, 2]}",
          "{'do': 'make-prefab', 'nodes': ['second'], 'name': 'outer'}",
          "{'do': 'place', 'model': 'outer', 'position': [9, 0, 0]}");

  private static List<String> boxes(State state) {
    World world = World.of(state.document());
    return Scenes.nodes(state.document(), "box")
        .mapToObj(node -> Decimals.round(world.origin(node, new Vector3d())).toString())
        .toList();
  }

  @Test
  void aNewPivotMovesNothingAndOverridesNothing() {
    int first = Scenes.nodes(TWO.document(), "box").findFirst().orElseThrow();
    State state = TWO.after(new SetPivot(first, new Vector3d(2.5, 1, 0)));
    assertThat(boxes(state)).hasSize(3).isEqualTo(boxes(TWO));
    assertThat(state.document().nodes().translation(first, new Vector3d()))
        .isEqualTo(new Vector3d(-0.5, -1, 0));
    assertThat(
            Scenes.nodes(state.document(), "box|second")
                .boxed()
                .flatMap(node -> Revert.overrides(state.document(), node).stream()))
        .isEmpty();
  }

  @Test
  void anAppliedOverrideReachesTheOtherPlacementsAlsoNestedOnes() {
    int first = Scenes.nodes(TWO.document(), "box").findFirst().orElseThrow();
    Document document =
        TWO.after(TransformFeature.SCALE.set(Targets.of(first), new Vector3d(3)))
            .after(new ApplyOverride(first, "scale"))
            .document();
    assertThat(
            Scenes.nodes(document, "box")
                .mapToObj(node -> document.nodes().scale(node, new Vector3d()).x))
        .containsExactly(3.0, 3.0, 3.0);
  }

  @Test
  void newThingsGoInTheActiveGroupAndKeepTheirPlaces() {
    State state =
        Scenes.send(
            Scenes.withShapes(),
            "{'do': 'place', 'model': 'cube', 'name': 'home', 'position': [5, 0, 0]}",
            "{'do': 'set-active-group', 'node': 'home'}",
            "{'do': 'add-marker', 'name': 'm', 'position': [1, 0, 0]}");
    int marker = Scenes.node(state.document(), "m");
    assertThat(state.document().nodes().parent(marker))
        .isEqualTo(Scenes.node(state.document(), "home"));
    assertThat(World.of(state.document()).origin(marker, new Vector3d()))
        .isEqualTo(new Vector3d(1, 0, 0));
  }

  @Test
  void aStampOnAWallStaysUprightWithItsBackOnIt() {
    State state = Scenes.withShapes();
    int cube =
        state.document().library().models().stream()
            .filter(model -> model.name().equals("cube"))
            .findFirst()
            .orElseThrow()
            .root();
    Place place =
        (Place)
            ModelStamp.of(World.of(state.document()), cube)
                .at(
                    new SurfacePicker.SurfacePoint(
                        0, new Vector3d(4, 1, 0), new Vector3d(-1, 0, 0)),
                    0,
                    false);
    assertThat(place.position()).isEqualTo(new Vector3d(3.5, 1, 0));
    assertThat(place.rotation()).isEqualTo(new Vector3d(0, -90, 0));
  }

  @Test
  void searchComparesNumbers() {
    JsonObject node = ExtrasValue.property("year").set(JsonObject.EMPTY, Json.of(2000));
    assertThat(
            Stream.of("year>1999.5", "year >= 2000", "year>2000", "year<2001", "age>1")
                .map(query -> new SearchQuery(query).matches("", node)))
        .containsExactly(true, true, false, true, false);
  }
}
