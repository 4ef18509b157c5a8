package dev.diorama.editor.feature.hierarchy;

import static dev.diorama.editor.Scenes.names;
import static dev.diorama.editor.Scenes.node;
import static dev.diorama.editor.Scenes.place;
import static dev.diorama.editor.Scenes.select;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.Progress;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.Validator;
import dev.diorama.assets.model.Lens;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.History;
import dev.diorama.editor.document.SelectSimilar;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Sequence;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.library.AddShapes;
import dev.diorama.editor.feature.library.ImageFile;
import dev.diorama.editor.feature.library.LibraryUpdate;
import dev.diorama.editor.feature.lighting.AddCamera;
import dev.diorama.editor.feature.material.LookFields;
import dev.diorama.editor.feature.transform.Align;
import dev.diorama.editor.feature.transform.Distribute;
import dev.diorama.editor.feature.transform.Move;
import dev.diorama.editor.feature.transform.Rotate;
import dev.diorama.editor.feature.transform.Scale;
import dev.diorama.editor.feature.transform.TransformFeature;
import dev.diorama.editor.project.Paste;
import dev.diorama.editor.project.ProjectFile;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.Pivot.About;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.tool.Axis;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArrangeTest {

  private static final Vector3d Y = new Vector3d(0, 1, 0);

  @TempDir Path folder;

  /** cube_0001 at x = 0, cube_0002 at 1 and sphere_0003 at 6. */
  private final State row =
      place(
          place(place(Scenes.empty().after(new AddShapes()), "cube", 0, 0, 0), "cube", 1, 0, 0),
          "sphere",
          6,
          2,
          0);

  private static Matrix4x3d matrix(State state, String name) {
    return World.of(state.document()).matrix(node(state.document(), name), new Matrix4x3d());
  }

  private static void assertAt(State state, String name, double x, double y, double z) {
    Vector3d at = matrix(state, name).getTranslation(new Vector3d());
    assertThat(at.distance(x, y, z)).as(name + " is at " + at).isLessThan(1e-4);
  }

  private static List<String> selected(State state, Selection selection) {
    return selection.stream().mapToObj(state.document().nodes()::name).toList();
  }

  @Test
  void groupingAndUngroupingKeepPlacesAndOrder() {
    State grouped = select(row, "cube_0002|sphere.*").after(new Group(Targets.SELECTION, ""));
    assertThat(names(grouped.document()))
        .containsExactly("cube_0001", "group_0004", "cube_0002", "sphere_0003");
    assertAt(grouped, "group.*", 3.5, 0, 0);
    assertAt(grouped, "sphere.*", 6, 2, 0);
    State freed =
        grouped.after(new Move(Targets.SELECTION, Y, false)).after(new Ungroup(Targets.SELECTION));
    assertThat(names(freed.document())).isEqualTo(names(row.document()));
    assertAt(freed, "sphere.*", 6, 3, 0);
    assertThat(selected(freed, freed.selection())).containsExactly("cube_0002", "sphere_0003");
  }

  @Test
  void aNodeKeepsItsShapeUnderATurnedAndStretchedParentAlsoInTheExport() {
    State state =
        select(row, "sphere.*")
            .after(TransformFeature.SCALE.set(Targets.SELECTION, new Vector3d(3, 1, -0.5)))
            .after(TransformFeature.ROTATION.set(Targets.SELECTION, new Vector3d(20, 35, 50)));
    Matrix4x3d before = matrix(state, "cube_0002");
    state =
        select(state, "cube_0002")
            .after(new Reparent(Targets.SELECTION, node(state.document(), "sphere.*"), -1));
    assertThat(matrix(state, "cube_0002").equals(before, 1e-4)).isTrue();
    Path file = Scenes.export(state.document(), folder.resolve("out.glb"));
    Validator.assertValid(file);
    State exported = Scenes.open(file);
    assertThat(names(exported.document()))
        .containsExactly("cube_0001", "sphere_0003", "cube_0002_shear", "cube_0002");
    assertThat(matrix(exported, "cube_0002").equals(before, 1e-4)).isTrue();
  }

  @Test
  void aNodeCannotGoUnderItsOwnDescendantButCanChangeItsPlaceAmongItsSiblings() {
    State grouped = select(row, "cube.*").after(new Group(Targets.SELECTION, ""));
    int cube = node(grouped.document(), "cube_0001");
    assertThatThrownBy(() -> grouped.after(new Reparent(Targets.SELECTION, cube, -1)))
        .hasMessageContaining("descendants");
    assertThat(
            names(
                select(row, "sphere.*")
                    .after(new Reparent(Targets.SELECTION, -1, cube))
                    .document()))
        .containsExactly("sphere_0003", "cube_0001", "cube_0002");
  }

  @Test
  void anAnimatedNodeKeepsItsOwnTransformAndASharedRootStaysInItsOtherScene() {
    State state = Scenes.open(TestModels.everything(folder.resolve("a.gltf"), false));
    State moved =
        select(state, "knee|lamp")
            .after(new Reparent(Targets.SELECTION, node(state.document(), "rock"), -1));
    assertThat(moved.document().nodes().local(3, new Matrix4x3d()))
        .isEqualTo(state.document().nodes().local(3, new Matrix4x3d()));
    assertThat(moved.document().nodes().name(moved.document().nodes().parent(3)))
        .startsWith("holder");
    assertThat(matrix(moved, "knee").equals(matrix(state, "knee"), 1e-4)).isTrue();
    assertThat(names(moved.after(new ShowScene(1)).document()).getLast()).startsWith("lamp_");
    Validator.assertValid(Scenes.export(moved.document(), folder.resolve("out.glb")));
  }

  @Test
  void turningAndScalingGoAboutTheChosenPivot() {
    State cubes = select(row, "cube.*");
    assertAt(
        cubes.after(new Rotate(Targets.SELECTION, 180, Y, About.CENTRE, false)),
        "cube_0001",
        1,
        0,
        0);
    assertAt(
        cubes.after(new Rotate(Targets.SELECTION, 180, Y, About.ACTIVE_NODE, false)),
        "cube_0001",
        2,
        0,
        0);
    State each = cubes.after(new Rotate(Targets.SELECTION, 90, Y, About.EACH_ORIGIN, false));
    assertAt(each, "cube_0002", 1, 0, 0);

    assertAt(
        each.after(new Move(Targets.SELECTION, new Vector3d(2, 0, 0), true)),
        "cube_0002",
        1,
        0,
        -2);
    Document scaled =
        each.after(new Scale(Targets.SELECTION, new Vector3d(3, 1, 1), About.EACH_ORIGIN, true))
            .document();
    assertThat(scaled.nodes().scale(node(scaled, "cube_0002"), new Vector3d()).distance(3, 1, 1))
        .isLessThan(1e-5);
    assertThat(scaled.nodes().bases().get(node(scaled, "cube_0002"))).isNull();
  }

  @Test
  void aligningGoesByBoxesAndDistributingByMiddles() {
    assertAt(
        select(row, ".*").after(new Align(Targets.SELECTION, Axis.Y, Align.Side.HIGH)),
        "cube_0001",
        0,
        2,
        0);
    assertAt(
        select(row, ".*").after(new Distribute(Targets.SELECTION, Axis.X)), "cube_0002", 3, 0, 0);
  }

  @Test
  void hidingLockingAndIsolatingReachDescendantsAndNeverTheExport() {
    State grouped = select(row, "cube.*").after(new Group(Targets.SELECTION, ""));
    int cube = node(grouped.document(), "cube_0001");
    State hidden =
        grouped
            .after(HierarchyFeature.HIDDEN.set(Targets.of(grouped.selection()), true))
            .after(HierarchyFeature.LOCKED.set(Targets.of(grouped.selection()), true));
    World world = World.of(hidden.document());
    assertThat(List.of(world.isPresent(cube), world.isShown(cube), world.isLocked(cube)))
        .containsExactly(true, false, true);
    assertThat(Scenes.export(hidden.document(), folder.resolve("a.glb")))
        .hasSameBinaryContentAs(Scenes.export(grouped.document(), folder.resolve("b.glb")));

    State alone = select(grouped, "cube_0001").after(new Isolate(Targets.SELECTION));
    assertThat(
            Scenes.nodes(alone.document(), ".*")
                .filter(World.of(alone.document())::isShown)
                .mapToObj(alone.document().nodes()::name))
        .containsExactly("cube_0001", "group_0004");
    assertThat(Scenes.nodes(alone.document(), ".*"))
        .allMatch(World.of(alone.after(new Isolate(Targets.SELECTION)).document())::isShown);
  }

  @Test
  void selectionsFollowModelsMaterialsAndTextures() {
    State state =
        row.after(
            new LibraryUpdate(List.of(), List.of(new ImageFile("moss", TestModels.png(1), null))));
    state =
        state.after(
            new LookFields(0)
                .texture()
                .set(Targets.of(select(state, "cube_0002|sphere.*").selection()), 0));
    Selection second = select(state, "cube_0002").selection();
    Document document = state.document();
    assertThat(selected(state, SelectSimilar.sameModel(document, second)))
        .containsExactly("cube_0001", "cube_0002");
    assertThat(selected(state, SelectSimilar.sameTexture(document, second)))
        .containsExactly("cube_0002", "sphere_0003");
    assertThat(selected(state, SelectSimilar.sameMaterial(document, second)))
        .containsExactly("cube_0001", "cube_0002");
    assertThat(selected(state, SelectSimilar.inverse(document, second)))
        .containsExactly("cube_0001", "sphere_0003");
  }

  @Test
  void aDuplicateAndItsMoveAreOneStepThatCanBeRepeated() {
    History history = new History(row.document(), Long.MAX_VALUE, new EditContext(), _ -> {});
    history.select(select(row, "sphere.*").selection());
    history.apply(
        new Sequence(
            "Duplicate",
            List.of(new Duplicate(Targets.SELECTION), new Move(Targets.SELECTION, Y, false))));
    history.apply(history.repetition().orElseThrow());
    assertAt(history.state(), "sphere_0005", 6, 4, 0);
    assertThat(history.labels()).containsExactly("Duplicate", "Duplicate");
    history.goTo(0);
    assertThat(history.state().document()).isSameAs(row.document());
  }

  @Test
  void manyAreRenamedByAPatternInTheTreesOrder() {
    State reordered =
        select(row, "sphere.*")
            .after(new Reparent(Targets.SELECTION, -1, node(row.document(), "cube_0001")));
    assertThat(
            names(
                select(reordered, ".*")
                    .after(new Rename(Targets.SELECTION, "##$-*", 9, "_000", ""))
                    .document()))
        .containsExactly("09$-sphere3", "10$-cube1", "11$-cube2");
  }

  @Test
  void aPasteKeepsItsModelHereAndItsLookAndPlaceInAnotherWindow() {
    State state =
        row.after(
            new LibraryUpdate(List.of(), List.of(new ImageFile("moss", TestModels.png(1), null))));
    state =
        select(
                state.after(new LookFields(0).texture().set(Targets.of(state.selection()), 0)),
                "sphere.*|cube_0001")
            .after(new Group(Targets.SELECTION, ""));
    CopiedNodes clip =
        CopiedNodes.of(select(state, "sphere.*"), Targets.SELECTION, new EditContext());

    State here = state.after(new Delete(Targets.SELECTION)).after(clip);
    assertAt(here, "sphere_0005", 6, 2, 0);
    assertThat(
            here.document()
                .library()
                .model(here.document().template(here.selection().active()))
                .orElseThrow()
                .name())
        .isEqualTo("sphere");

    for (Change paste : List.of(throughAFile(clip), clip)) {
      State there = Scenes.empty().after(paste);
      assertThat(names(there.document())).containsExactly("sphere_0001");
      assertAt(there, "sphere_0001", 6, 2, 0);
      assertThat(there.document().model().image(0).bytes()).isEqualTo(TestModels.png(1));
    }
  }

  @Test
  void aNodeThatIsNotToBeExportedStaysSoInAnotherProject() throws Exception {
    Selection sphere = Selection.of(node(row.document(), "sphere.*"));
    Document marked =
        row.after(HierarchyFeature.EXPORTED.set(Targets.of(sphere), false)).document();
    CopiedNodes clip =
        CopiedNodes.of(
            new State(marked, Selection.all(marked)), Targets.SELECTION, new EditContext());
    for (Change paste : List.of(throughAFile(clip), clip)) {
      Document there =
          Scenes.empty()
              .after(AddCamera.of(Camera.lookingAt(new Vector3d(1), new Vector3d(), 1)))
              .after(paste)
              .document();
      assertThat(there.having(Flag.NOT_EXPORTED).stream()).containsExactly(node(there, "sphere.*"));
      assertThat(Files.readAllBytes(Scenes.export(there, folder.resolve("out.glb"))))
          .asString(StandardCharsets.ISO_8859_1)
          .doesNotContain("sphere_", "Marks");
    }
  }

  @Test
  void aCameraMadeFromTheViewSeesTheSameInTheExport() {
    Camera view = Camera.lookingAt(new Vector3d(3, 4, 5), new Vector3d(), Math.toRadians(40));
    Path file = Scenes.export(row.after(AddCamera.of(view)).document(), folder.resolve("out.glb"));
    Validator.assertValid(file);
    Document exported = Scenes.open(file).document();
    Camera back = Camera.of(World.of(exported), node(exported, "camera.*"));
    assertThat(back.view().equals(view.view(), 1e-5)).isTrue();
    assertThat(back.lens()).isEqualTo(view.lens()).isInstanceOf(Lens.Perspective.class);
  }

  private Change throughAFile(CopiedNodes clip) {
    ProjectFile.write(clip.document(), folder.resolve("clip.diorama"), Progress.NONE);
    return Scenes.prepare(new Paste(folder.resolve("clip.diorama")), Document.empty(), _ -> {});
  }
}
