package dev.diorama.editor.feature.prefab;

import static dev.diorama.editor.Scenes.importing;
import static dev.diorama.editor.Scenes.node;
import static dev.diorama.editor.Scenes.nodes;
import static dev.diorama.editor.Scenes.place;
import static dev.diorama.editor.Scenes.select;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Progress;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.Validator;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.material.Rgba;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.gameplay.Kit;
import dev.diorama.editor.feature.hierarchy.Delete;
import dev.diorama.editor.feature.hierarchy.HierarchyFeature;
import dev.diorama.editor.feature.hierarchy.Reparent;
import dev.diorama.editor.feature.hierarchy.Unpack;
import dev.diorama.editor.feature.library.AddShapes;
import dev.diorama.editor.feature.library.ReplaceModel;
import dev.diorama.editor.feature.material.LookFields;
import dev.diorama.editor.feature.transform.Move;
import dev.diorama.editor.project.ProjectFile;
import dev.diorama.editor.spatial.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrefabTest {
  private static final Vector3d UP = new Vector3d(0, 1, 0);

  @TempDir Path folder;
  private final State shapes = Scenes.empty().after(new AddShapes());

  /** Each node's name without its number, and where it is, in the tree's order. */
  private static List<String> under(State state, String root) {
    Document document = state.document();
    World world = World.of(document);
    List<Integer> inOrder = new ArrayList<>();
    document
        .nodes()
        .descend(Ids.of(node(document, root)), node -> document.isLive(node) && inOrder.add(node));
    return inOrder.stream()
        .mapToInt(node -> node)
        .filter(node -> document.nodes().mesh(node) >= 0)
        .mapToObj(node -> {
          Vector3d at = world.origin(node, new Vector3d());
          return "%s %.0f,%.0f%s"
              .formatted(
                  document.nodes().name(node).replaceAll("_\\d+", ""),
                  at.x,
                  at.y,
                  document.look(node).isPlain() ? "" : " dressed");
        })
        .toList();
  }

  private static State named(State state, String name) {
    return state.after(HierarchyFeature.NAME.set(Targets.of(state.selection().active()), name));
  }

  private static State part(State state, String root, String pattern) {
    Document document = state.document();
    int found =
        nodes(document, pattern)
            .filter(node -> document.nodes().isWithin(node, node(document, root)))
            .findFirst()
            .orElseThrow();
    return new State(document, Selection.of(found));
  }

  @Test
  void editingOnePlacementChangesAllButWhatWasChangedInThemOrUnpacked() {
    State state = place(place(place(shapes, "cube", 0, 0, 0), "sphere", 0, 1, 0), "quad", 0, 2, 0);
    state = named(select(state, ".*").after(new MakePrefab(Targets.SELECTION, "lamp")), "first");
    state = named(place(state, "lamp", 10, 0, 0), "plain");
    state = named(place(state, "lamp", 20, 0, 0), "changed");
    state = named(place(state, "lamp", 30, 0, 0), "unpacked").after(new Unpack(Targets.SELECTION));
    state =
        part(state, "changed", "sphere.*")
            .after(new Move(Targets.SELECTION, new Vector3d(0, 6, 0), false));
    ProjectFile.write(state.document(), folder.resolve("a.diorama"), Progress.NONE);
    state = Scenes.open(folder.resolve("a.diorama"));

    state = part(state, "first", "sphere.*").after(new Move(Targets.SELECTION, UP, false));
    state =
        state.after(
            new LookFields(0).tint().set(Targets.of(state.selection()), new Rgba(1, 0, 0, 1)));
    state = part(state, "first", "quad.*").after(new Delete(Targets.SELECTION));
    int first = node(state.document(), "first");
    state =
        place(state, "cylinder", 1, 0, 0)
            .after(new Reparent(Targets.SELECTION, first, -1))
            .after(new UpdatePrefab(first));

    assertThat(under(state, "plain"))
        .containsExactly("cube 10,0", "sphere 10,2 dressed", "cylinder 11,0");
    assertThat(under(state, "changed"))
        .containsExactly("cube 20,0", "sphere 20,7 dressed", "cylinder 21,0");
    assertThat(under(state, "unpacked")).containsExactly("cube 30,0", "sphere 30,1", "quad 30,2");
    assertThat(under(named(place(state, "lamp", 40, 0, 0), "new"), "new"))
        .containsExactly("cube 40,0", "sphere 40,2 dressed", "cylinder 41,0");
  }

  @Test
  void aPrefabsModelsKeepTheirSkinsAndFollowTheirFiles() {
    Path file = TestModels.everything(folder.resolve("hero.gltf"), false);
    State state =
        place(shapes.after(importing(file)), "hero", 0, 0, 0)
            .after(new MakePrefab(Targets.SELECTION, "squad"));
    state = named(place(state, "squad", 10, 0, 0), "second");
    Path out = Scenes.export(state.document(), folder.resolve("out.glb"));
    Validator.assertValid(out);
    assertThat(TestModels.json(out).get("skins").elements()).hasSize(2);

    TestModels.gltf(
        file,
        """
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "nodes": [{"name": "rock", "mesh": 0, "translation": [0, 3, 0]}, {"name": "hat", "mesh": 0}]
        """);
    state = named(place(state.after(importing(file)), "squad", 20, 0, 0), "third");
    assertThat(under(state, "second")).containsExactly("rock 10,3", "hat 10,0");
    assertThat(under(state, "third")).containsExactly("rock 20,3", "hat 20,0");
  }

  @Test
  void replacingAModelKeepsTheRootsIdNameAndPlaceAndWhatTheUserPutUnderIt() {
    State state =
        shapes.after(importing(TestModels.everything(folder.resolve("hero.gltf"), false)));
    state = named(place(state, "hero", 5, 0, 0), "spawn");
    int spawn = state.selection().active();
    state = place(state, "quad", 6, 0, 0).after(new Reparent(Targets.SELECTION, spawn, -1));
    State cube = select(state, "rock.*").after(new ReplaceModel(Targets.SELECTION, 1));
    assertThat(node(cube.document(), "spawn")).isEqualTo(spawn);
    assertThat(under(cube, "spawn")).containsExactly("spawn 5,0", "quad 6,0");
    State back =
        new State(cube.document(), Selection.of(spawn))
            .after(new ReplaceModel(Targets.SELECTION, Kit.model(cube, "hero").root()));
    assertThat(under(back, "spawn"))
        .containsExactlyInAnyOrder("quad 6,0", "body 5,0", "face 5,0", "rock 5,0");
    Validator.assertValid(Scenes.export(back.document(), folder.resolve("out.glb")));
  }
}
