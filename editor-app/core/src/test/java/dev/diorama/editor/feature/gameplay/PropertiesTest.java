package dev.diorama.editor.feature.gameplay;

import static dev.diorama.editor.feature.gameplay.Kit.byDefault;
import static dev.diorama.editor.feature.gameplay.Kit.on;
import static dev.diorama.editor.feature.gameplay.Kit.place;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonText;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.ExtrasValue;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.hierarchy.Delete;
import dev.diorama.editor.feature.library.ReplaceModel;
import dev.diorama.editor.feature.prefab.MakePrefab;
import dev.diorama.editor.feature.prefab.UpdatePrefab;
import dev.diorama.editor.feature.recipe.Revert;
import dev.diorama.editor.feature.scatter.ScatterLayout;
import dev.diorama.editor.feature.scatter.Scattering;
import dev.diorama.editor.project.ProjectFile;
import java.nio.file.Path;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PropertiesTest {
  @TempDir Path folder;

  private State twoGates() {
    return place(place(Kit.library(folder), "gate", "east", 5), "gate", "west", -5);
  }

  private static JsonObject json(State state, String name) {
    return state.document().nodes().rest(Scenes.node(state.document(), name));
  }

  private static String extras(State state, String name) {
    return JsonText.write(json(state, name).get("extras")).replace('"', '\'');
  }

  private static Json parse(String text) {
    return JsonText.parse(Blob.of(text));
  }

  private State reopened(State state) {
    Path file = folder.resolve("level.diorama");
    ProjectFile.write(state.document(), file, Progress.NONE);
    return Scenes.open(file);
  }

  @Test
  void aDefaultReachesTheCopiesThatHaveNotOverriddenThatKey() {
    State state =
        on(twoGates(), "west", GameplayFeature.property("hp").set(Targets.SELECTION, Json.of(99)));
    state =
        byDefault(
            state, "gate", GameplayFeature.property("hp").set(Targets.SELECTION, Json.of(20)));
    state =
        byDefault(
            state,
            "gate",
            GameplayFeature.property("team").set(Targets.SELECTION, Json.of("blue")));
    assertThat(extras(state, "east")).isEqualTo("{'hp':20,'team':'blue'}");
    assertThat(extras(state, "west")).isEqualTo("{'hp':99,'team':'blue'}");
    assertThat(extras(place(state, "gate", "new", 0), "new")).isEqualTo(extras(state, "east"));
    assertThat(json(on(state, "west", new RevertProperty(Targets.SELECTION, "hp")), "west"))
        .isEqualTo(json(state, "east"));
  }

  @Test
  void aReloadKeepsTheUsersDefaultsAndOverridesAndBringsTheFilesOtherChanges() {
    State state = on(place(twoGates(), "cube", "gone", 0), "gone", new Delete(Targets.SELECTION));
    state =
        byDefault(
            state, "gate", GameplayFeature.property("hp").set(Targets.SELECTION, Json.of(20)));
    state =
        byDefault(
            state, "gate", GameplayFeature.COLLISION.set(Targets.SELECTION, Collision.Fit.BOX));
    state =
        reopened(
            on(
                state,
                "west",
                GameplayFeature.property("team").set(Targets.SELECTION, Json.Literal.NULL)));
    for (String team : List.of("green", "gold")) {
      state =
          state.after(Kit.gate(folder, "\"hp\": 11, \"team\": \"%s\", \"new\": 1".formatted(team)));
      assertThat(json(state, "east").object("extras").text("team")).isEqualTo(team);
      assertThat(extras(state, "west"))
          .isEqualTo("{'hp':20,'diorama':{'collision':'box'},'new':1}");
    }
  }

  @Test
  void aPrefabLiesBetweenItsModelsAndItsCopies() {
    State state = place(Kit.library(folder), "gate", "inner", 0);
    state =
        state
            .after(GameplayFeature.property("hp").set(Targets.SELECTION, Json.of(50)))
            .after(new MakePrefab(Targets.SELECTION, "wall"));
    int first = state.selection().active();
    state =
        Scenes.send(
            place(state, "wall", "second", 9),
            "{'do':'set','nodes':'second/inner','field':'properties.hp','value':10}",
            "{'do':'set','nodes':'second/inner','field':'name','value':'inner_2'}");
    state =
        byDefault(
            state, "gate", GameplayFeature.property("hp").set(Targets.SELECTION, Json.of(20)));
    state =
        byDefault(
            state,
            "gate",
            GameplayFeature.property("team").set(Targets.SELECTION, Json.of("blue")));
    assertThat(extras(state, "inner")).isEqualTo("{'hp':50,'team':'blue'}");
    assertThat(extras(state, "inner_.*")).isEqualTo("{'hp':10,'team':'blue'}");

    state =
        on(state, "inner", GameplayFeature.property("locked").set(Targets.SELECTION, Json.of(true)))
            .after(new UpdatePrefab(first));
    assertThat(extras(state, "inner_.*")).isEqualTo("{'hp':10,'team':'blue','locked':true}");
  }

  @Test
  void aDefaultIsNoOverrideInAScatter() {
    State state = Kit.library(folder);
    Scattering row =
        Scattering.of(new ScatterLayout.Grid(3, 1, 1, 1), Kit.model(state, "cube").root());
    state = state.after(Scenes.scatter("row", new Vector3d(), row));
    Document document =
        byDefault(state, "cube", GameplayFeature.property("hp").set(Targets.SELECTION, Json.of(1)))
            .document();
    assertThat(Scenes.nodes(document, "cube.*"))
        .hasSize(3)
        .allMatch(node -> Revert.overrides(document, node).isEmpty())
        .allMatch(node -> ExtrasValue.property("hp").in(document.nodes().rest(node)) != null);
  }

  @Test
  void anotherModelBringsItsOwnDefaultsAndLeavesTheOverrides() {
    State state =
        byDefault(
            twoGates(),
            "cube",
            GameplayFeature.property("mass").set(Targets.SELECTION, Json.of(3)));
    state = on(state, "west", GameplayFeature.property("hp").set(Targets.SELECTION, Json.of(99)));
    state = state.after(new ReplaceModel(Targets.SELECTION, Kit.model(state, "cube").root()));
    assertThat(extras(state, "west")).isEqualTo("{'hp':99,'mass':3}");
  }

  @Test
  void nodesThatAreAlikeShareOneObjectInTheEditorInAProjectAndInAnExport() {
    State state =
        on(
            twoGates(),
            "east|west",
            GameplayFeature.property("locked").set(Targets.SELECTION, Json.of(true)));
    Path export = Scenes.export(state.document(), folder.resolve("out.glb"));
    for (State each : List.of(state, reopened(state), Scenes.open(export))) {
      assertThat(extras(each, "east")).contains("'locked':true");
      assertThat(json(each, "east")).isSameAs(json(each, "west"));
    }
    assertThat(
            state
                .after(GameplayFeature.property("locked").set(Targets.SELECTION, Json.of(true)))
                .document())
        .isSameAs(state.document());
  }

  @Test
  void importedExtrasOfAnyShapeAreNeverDamaged() {
    String odd = "{'id':9007199254740993,'deep':{'a':[1.50,null]},'diorama':7";
    State state =
        Scenes.open(
            TestModels.gltf(
                folder.resolve("odd.gltf"),
                "'nodes': [{'name': 'odd', 'extras': %s}}, {'name': 'bare', 'extras': [1, 2]}]"
                    .formatted(odd)
                    .replace('\'', '"')));
    Edit adding = new AddProperty(Targets.SELECTION, "hp", Json.of(1));
    assertThat(extras(on(state, "odd", adding), "odd")).isEqualTo(odd + ",'hp':1}");
    assertThatThrownBy(() -> on(state, "bare", adding)).isInstanceOf(Refusal.class);
    assertThatThrownBy(() -> on(state, "odd", new RenameProperty(Targets.SELECTION, "id", "deep")))
        .hasMessageContaining("already");
    assertThat(
            extras(
                on(state, "bare", new RenameProperty(Targets.SELECTION, "", "list")).after(adding),
                "bare"))
        .isEqualTo("{'list':[1,2],'hp':1}");
  }

  @Test
  void aSurveySaysWhatIsMixedOverriddenAndDropped() {
    State state =
        on(twoGates(), "west", GameplayFeature.property("hp").set(Targets.SELECTION, Json.of(99)));
    state =
        on(
                state,
                "east|west",
                GameplayFeature.property("team").set(Targets.SELECTION, Json.Literal.NULL))
            .after(new AddProperty(Targets.SELECTION, "key", Json.of("a")));
    assertThat(PropertySummary.of(state.document(), state.selection()).properties())
        .containsExactly(
            new PropertySummary.Property("hp", Json.of(99), true, true, false),
            new PropertySummary.Property("team", Json.of("red"), false, true, true),
            new PropertySummary.Property("key", Json.of("a"), false, false, false));
  }

  @Test
  void whatAFieldShowsIsReadBackAsItWas() {
    for (String text :
        List.of(
            "\"a b\"",
            "\"two\\nlines\"",
            "\"#00ff7F\"",
            "2.0",
            "-9007199254740993",
            "true",
            "null",
            "[1,2.5,3]",
            "{\"a\":[]}")) {
      Json value = parse(text);
      assertThat(PropertyType.of(value).parse(PropertyType.show(value))).isEqualTo(value);
    }
    for (PropertyType from : PropertyType.values()) {
      for (PropertyType to : PropertyType.values()) {
        assertThat(PropertyType.of(to.convert(from.blank())))
            .isEqualTo(from == PropertyType.COLOUR && to == PropertyType.TEXT ? from : to);
      }
    }
  }

  @Test
  void numbersKeepTheirTypeAndAreWorkedOutInDecimals() {
    assertThat(PropertyType.NUMBER.parse("3")).isEqualTo(parse("3.0"));
    assertThat(PropertyValue.TYPE.combined(parse("0.1"), parse("0.2"), Double::sum))
        .isEqualTo(parse("0.3"));
    assertThatThrownBy(
            () -> PropertyValue.TYPE.combined(parse("9007199254740993"), parse("1"), Double::sum))
        .hasMessageContaining("would lose digits");
    assertThat(PropertyType.WHOLE.convert(parse("2.5"))).isEqualTo(parse("3"));
    assertThatThrownBy(() -> PropertyType.WHOLE.parse("2.5")).hasMessageContaining("whole number");
    assertThatThrownBy(() -> PropertyType.JSON.parse("[1] 2")).isInstanceOf(Refusal.class);
  }

  @Test
  void theSearchFindsKeysAndValuesAndExactPairs() {
    JsonObject node =
        (JsonObject)
            parse(
                """
                {"extras": {"Team": "Red Fox", "hp": 50, "speed": 2.0, "loot": {"gems": ["ruby"]},
                            "diorama": {"collision": "box", "role": "volume"}}}
                """);
    assertThat(
            List.of(
                "team",
                "FOX gate",
                "team=red",
                "hp=50",
                "hp=",
                "speed=2",
                "ruby",
                "gems=ruby",
                "collision=box",
                "volume"))
        .allMatch(typed -> new SearchQuery(typed).matches("gate", node));
    assertThat(List.of("hp=5", "team=re", "team=50", "fox door", "box", "diorama", "marker"))
        .noneMatch(typed -> new SearchQuery(typed).matches("gate", node));
  }
}
