package dev.diorama.editor.gameplay;

import static dev.diorama.editor.gameplay.Kit.byDefault;
import static dev.diorama.editor.gameplay.Kit.on;
import static dev.diorama.editor.gameplay.Kit.place;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Progress;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.web.Web;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.Preset;
import dev.diorama.editor.edit.Group;
import dev.diorama.editor.edit.MakePrefab;
import dev.diorama.editor.edit.SetFlag;
import dev.diorama.editor.edit.SetPreset;
import dev.diorama.editor.edit.SetProperty;
import dev.diorama.editor.edit.State;
import dev.diorama.editor.edit.Ungroup;
import dev.diorama.editor.edit.UpdatePrefab;
import dev.diorama.editor.export.CopiedNodes;
import dev.diorama.editor.export.Export;
import dev.diorama.editor.export.ExportFormat;
import dev.diorama.editor.export.ExportOptions;
import dev.diorama.editor.spatial.World;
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
            .after(SetProperty.to("team", Json.of("blue")));
    CopiedNodes clip = CopiedNodes.of(state, World.EMPTY);
    State pasted = byDefault(state, "gate", SetProperty.to("hp", Json.of(50))).after(clip.paste());
    assertThat(extras(pasted)).isEqualTo(JsonObject.EMPTY.with("hp", 50).with("team", "blue"));
  }

  @Test
  void anOverrideIsRenamedWithItsDefault() {
    State state =
        place(Kit.library(folder), "gate", "north", 0).after(SetProperty.to("hp", Json.of(3)));
    State renamed = byDefault(state, "gate", SetProperty.rename("hp", "health"));
    assertThat(extras(renamed)).isEqualTo(JsonObject.EMPTY.with("team", "red").with("health", 3));
  }

  @Test
  void aPrefabsPartIsLeftOutOfEveryCopy() {
    State state = twoCubes().after(new MakePrefab(World.EMPTY, "pair"));
    int first = state.selection().active();
    state = Scenes.select(place(state, "pair", "second", 9), "a");
    state = state.after(SetFlag.omit(state.selection(), true)).after(new UpdatePrefab(first));
    assertThat(SetFlag.having(state.document(), Flag.NOT_EXPORTED).size()).isEqualTo(2);
  }

  @Test
  void theChildrenOfAGroupThatWasLeftOutStayOut() {
    State group = twoCubes().after(new Group(World.EMPTY));
    State freed =
        group.after(SetFlag.omit(group.selection(), true)).after(new Ungroup(World.EMPTY));
    assertThat(SetFlag.having(freed.document(), Flag.NOT_EXPORTED).size()).isEqualTo(2);
  }

  @Test
  void aPresetFollowsTheChildrenOfItsGroup() {
    State group =
        twoCubes().after(new Group(World.EMPTY)).after(SetProperty.to("zone", Json.of(1)));
    Preset preset =
        new Preset(
            "south",
            "s.glb",
            ExportOptions.PLAIN.json(),
            Ids.of(group.selection().active()),
            false);
    State freed =
        on(
            place(group, "cube", "elsewhere", 9).after(new SetPreset(preset)),
            "group.*",
            new Ungroup(World.EMPTY));
    Ids groups = Preset.all(freed.document()).getFirst().groups();
    Model model =
        new Export(freed.document(), groups, ExportFormat.GLB, ExportOptions.PLAIN)
            .prepare(Web.NO_CACHE, Progress.NONE)
            .model();
    assertThat(IntStream.range(0, model.nodes().size()).mapToObj(model.nodes()::name))
        .hasSize(3)
        .contains("a", "b");
  }
}
