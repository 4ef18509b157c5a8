package dev.diorama.editor.feature.gameplay;

import static dev.diorama.editor.feature.gameplay.Kit.byDefault;
import static dev.diorama.editor.feature.gameplay.Kit.on;
import static dev.diorama.editor.feature.gameplay.Kit.place;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.export.Export;
import dev.diorama.editor.export.ExportFormat;
import dev.diorama.editor.export.ExportOptions;
import dev.diorama.editor.feature.hierarchy.CopiedNodes;
import dev.diorama.editor.feature.hierarchy.Group;
import dev.diorama.editor.feature.hierarchy.HierarchyFeature;
import dev.diorama.editor.feature.hierarchy.Ungroup;
import dev.diorama.editor.feature.prefab.MakePrefab;
import dev.diorama.editor.feature.prefab.UpdatePrefab;
import dev.diorama.editor.feature.preset.Preset;
import dev.diorama.editor.feature.preset.SavePreset;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a level says of a node stays with it through the edits that rearrange the level. */
class FollowingTest {
  @TempDir Path folder;

  private static JsonObject extras(State state) {
    return state.document().nodes().rest(state.selection().active()).object("extras");
  }

  private State twoCubes() {
    return Scenes.select(place(place(Kit.library(folder), "cube", "a", 0), "cube", "b", 2), "a|b");
  }

  @Test
  void aPasteTakesTheDefaultsOfToday() {
    State state =
        place(Kit.library(folder), "gate", "north", 0)
            .after(GameplayFeature.property("team").set(Targets.SELECTION, Json.of("blue")));
    CopiedNodes clip = CopiedNodes.of(state, Targets.SELECTION, new EditContext());
    State pasted =
        byDefault(state, "gate", GameplayFeature.property("hp").set(Targets.SELECTION, Json.of(50)))
            .after(clip);
    assertThat(extras(pasted)).isEqualTo(JsonObject.EMPTY.with("hp", 50).with("team", "blue"));
  }

  @Test
  void anOverrideIsRenamedWithItsDefault() {
    State state =
        place(Kit.library(folder), "gate", "north", 0)
            .after(GameplayFeature.property("hp").set(Targets.SELECTION, Json.of(3)));
    State renamed = byDefault(state, "gate", new RenameProperty(Targets.SELECTION, "hp", "health"));
    assertThat(extras(renamed)).isEqualTo(JsonObject.EMPTY.with("team", "red").with("health", 3));
  }

  @Test
  void aPrefabsPartIsLeftOutOfEveryCopy() {
    State state = twoCubes().after(new MakePrefab(Targets.SELECTION, "pair"));
    int first = state.selection().active();
    state = Scenes.select(place(state, "pair", "second", 9), "a");
    state =
        state
            .after(HierarchyFeature.EXPORTED.set(Targets.of(state.selection()), false))
            .after(new UpdatePrefab(first));
    assertThat(state.document().having(Flag.NOT_EXPORTED).size()).isEqualTo(2);
  }

  @Test
  void theChildrenOfAGroupThatWasLeftOutStayOut() {
    State group = twoCubes().after(new Group(Targets.SELECTION, ""));
    State freed =
        group
            .after(HierarchyFeature.EXPORTED.set(Targets.of(group.selection()), false))
            .after(new Ungroup(Targets.SELECTION));
    assertThat(freed.document().having(Flag.NOT_EXPORTED).size()).isEqualTo(2);
  }

  @Test
  void aPresetFollowsTheChildrenOfItsGroup() {
    State group =
        twoCubes()
            .after(new Group(Targets.SELECTION, ""))
            .after(GameplayFeature.property("zone").set(Targets.SELECTION, Json.of(1)));
    Preset preset =
        new Preset(
            "south", "s.glb", ExportOptions.PLAIN, Ids.of(group.selection().active()), false);
    State freed =
        on(
            place(group, "cube", "elsewhere", 9).after(new SavePreset(preset)),
            "group.*",
            new Ungroup(Targets.SELECTION));
    Ids groups = Preset.all(freed.document()).getFirst().groups();
    Model model =
        Scenes.prepare(new Export(freed.document(), groups, ExportFormat.GLB, ExportOptions.PLAIN))
            .model();
    assertThat(IntStream.range(0, model.nodes().size()).mapToObj(model.nodes()::name))
        .hasSize(3)
        .contains("a", "b");
  }
}
