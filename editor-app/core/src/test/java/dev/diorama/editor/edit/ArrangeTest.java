package dev.diorama.editor.edit;

import static dev.diorama.editor.Scenes.names;
import static dev.diorama.editor.Scenes.node;
import static dev.diorama.editor.Scenes.place;
import static dev.diorama.editor.Scenes.select;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.TestModels;
import dev.diorama.assets.Validator;
import dev.diorama.assets.model.Lens;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.SelectSimilar;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.export.CopiedNodes;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.Pivot;
import dev.diorama.editor.spatial.Pivot.About;
import dev.diorama.editor.spatial.World;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArrangeTest {
  private static final World ANY = World.EMPTY;
  private static final Vector3d Y = new Vector3d(0, 1, 0);

  @TempDir Path folder;

  /** cube_0001 at x = 0, cube_0002 at 1 and sphere_0003 at 6. */
  private final State row =
      place(
          place(
              place(Scenes.empty().after(Import.basicShapes()), "cube", 0, 0, 0), "cube", 1, 0, 0),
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
    State grouped = select(row, "cube_0002|sphere.*").after(new Group(ANY));
    assertThat(names(grouped.document()))
        .containsExactly("cube_0001", "group_0004", "cube_0002", "sphere_0003");
    assertAt(grouped, "group.*", 3.5, 0, 0);
    assertAt(grouped, "sphere.*", 6, 2, 0);
    State freed = grouped.after(new Move(ANY, Y)).after(new Ungroup(ANY));
    assertThat(names(freed.document())).isEqualTo(names(row.document()));
    assertAt(freed, "sphere.*", 6, 3, 0);
    assertThat(selected(freed, freed.selection())).containsExactly("cube_0002", "sphere_0003");
  }

  @Test
  void aNodeKeepsItsShapeUnderATurnedAndStretchedParentAlsoInTheExport() {
    State state =
        select(row, "sphere.*")
            .after(new SetTransform(SetTransform.Property.SCALE, scale -> scale.set(3, 1, -0.5)))
            .after(
                new SetTransform(SetTransform.Property.ROTATION, angles -> angles.set(20, 35, 50)));
    Matrix4x3d before = matrix(state, "cube_0002");
    state =
        select(state, "cube_0002").after(new Reparent(ANY, node(state.document(), "sphere.*"), -1));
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
    State grouped = select(row, "cube.*").after(new Group(ANY));
    int cube = node(grouped.document(), "cube_0001");
    assertThatThrownBy(() -> grouped.after(new Reparent(ANY, cube, -1)))
        .hasMessageContaining("descendants");
    assertThat(names(select(row, "sphere.*").after(new Reparent(ANY, -1, cube)).document()))
        .containsExactly("sphere_0003", "cube_0001", "cube_0002");
  }

  @Test
  void anAnimatedNodeKeepsItsOwnTransformAndASharedRootStaysInItsOtherScene() {
    State state = Scenes.open(TestModels.everything(folder.resolve("a.gltf"), false));
    State moved =
        select(state, "knee|lamp").after(new Reparent(ANY, node(state.document(), "rock"), -1));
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
    double half = Math.PI;
    assertAt(
        cubes.after(Transform.rotate(ANY, new Pivot(About.CENTRE, false), Y, half)),
        "cube_0001",
        1,
        0,
        0);
    assertAt(
        cubes.after(Transform.rotate(ANY, new Pivot(About.ACTIVE_NODE, false), Y, half)),
        "cube_0001",
        2,
        0,
        0);
    State each =
        cubes.after(Transform.rotate(ANY, new Pivot(About.EACH_ORIGIN, false), Y, half / 2));
    assertAt(each, "cube_0002", 1, 0, 0);

    Pivot own = new Pivot(About.EACH_ORIGIN, true);
    assertAt(each.after(Transform.move(ANY, own, new Vector3d(2, 0, 0))), "cube_0002", 1, 0, -2);
    Document scaled = each.after(Transform.scale(ANY, own, new Vector3d(3, 1, 1))).document();
    assertThat(scaled.nodes().scale(node(scaled, "cube_0002"), new Vector3d()).distance(3, 1, 1))
        .isLessThan(1e-5);
    assertThat(scaled.nodes().bases().get(node(scaled, "cube_0002"))).isNull();
  }

  @Test
  void aligningGoesByBoxesAndDistributingByMiddles() {
    assertAt(select(row, ".*").after(new Align(ANY, 1, Align.Side.HIGH)), "cube_0001", 0, 2, 0);
    assertAt(select(row, ".*").after(new Distribute(ANY, 0)), "cube_0002", 3, 0, 0);
  }

  @Test
  void hidingLockingAndIsolatingReachDescendantsAndNeverTheExport() {
    State grouped = select(row, "cube.*").after(new Group(ANY));
    int cube = node(grouped.document(), "cube_0001");
    State hidden =
        grouped
            .after(SetFlag.hide(grouped.selection(), true))
            .after(SetFlag.lock(grouped.selection(), true));
    World world = World.of(hidden.document());
    assertThat(List.of(world.isPresent(cube), world.isShown(cube), world.isLocked(cube)))
        .containsExactly(true, false, true);
    assertThat(Scenes.export(hidden.document(), folder.resolve("a.glb")))
        .hasSameBinaryContentAs(Scenes.export(grouped.document(), folder.resolve("b.glb")));

    State alone = select(grouped, "cube_0001").after(new Isolate());
    assertThat(
            Scenes.nodes(alone.document(), ".*")
                .filter(World.of(alone.document())::isShown)
                .mapToObj(alone.document().nodes()::name))
        .containsExactly("cube_0001", "group_0004");
    assertThat(Scenes.nodes(alone.document(), ".*"))
        .allMatch(World.of(alone.after(new Isolate()).document())::isShown);
  }

  @Test
  void selectionsFollowModelsMaterialsAndTextures() {
    State state =
        row.after(new Import(List.of(), List.of(new ImageFile("moss", TestModels.png(1), null))));
    state = state.after(SetLook.withImage(select(state, "cube_0002|sphere.*").selection(), 0, 0));
    Selection second = select(state, "cube_0002").selection();
    Document document = state.document();
    assertThat(selected(state, SelectSimilar.sameModel(document, second)))
        .containsExactly("cube_0001", "cube_0002");
    assertThat(selected(state, SelectSimilar.sameTexture(document, second)))
        .containsExactly("cube_0002", "sphere_0003");
    assertThat(selected(state, SelectSimilar.sameMaterial(document, second))).hasSize(3);
    assertThat(selected(state, SelectSimilar.inverse(document, second)))
        .containsExactly("cube_0001", "sphere_0003");
  }

  @Test
  void aDuplicateAndItsMoveAreOneStepThatCanBeRepeated() {
    History history = new History(row.document(), Long.MAX_VALUE, _ -> {});
    history.select(select(row, "sphere.*").selection());
    history.apply(new Sequence("Duplicate", List.of(new Duplicate(), new Move(ANY, Y))));
    history.apply(history.repetition().orElseThrow());
    assertAt(history.state(), "sphere_0005", 6, 4, 0);
    assertThat(history.labels()).containsExactly("Duplicate", "Duplicate");
    history.goTo(0);
    assertThat(history.state().document()).isSameAs(row.document());
  }

  @Test
  void manyAreRenamedByAPatternInTheTreesOrder() {
    State reordered =
        select(row, "sphere.*").after(new Reparent(ANY, -1, node(row.document(), "cube_0001")));
    assertThat(
            names(select(reordered, ".*").after(new RenameMany("##$-*", 9, "_000", "")).document()))
        .containsExactly("09$-sphere3", "10$-cube1", "11$-cube2");
  }

  @Test
  void aPasteKeepsItsModelHereAndItsLookAndPlaceInAnotherWindow() {
    State state =
        row.after(new Import(List.of(), List.of(new ImageFile("moss", TestModels.png(1), null))));
    state =
        select(state.after(SetLook.withImage(state.selection(), 0, 0)), "sphere.*|cube_0001")
            .after(new Group(ANY));
    CopiedNodes clip = CopiedNodes.of(select(state, "sphere.*"), ANY);

    State here = state.after(new Delete()).after(clip.paste());
    assertAt(here, "sphere_0005", 6, 2, 0);
    assertThat(
            here.document()
                .library()
                .modelAt(here.document().template(here.selection().active()))
                .orElseThrow()
                .name())
        .isEqualTo("sphere");

    clip.write(folder.resolve("clip.glb"));
    for (Paste paste : List.of(CopiedNodes.read(folder.resolve("clip.glb")), clip.paste())) {
      State there = Scenes.empty().after(paste);
      assertThat(names(there.document())).containsExactly("sphere_0001");
      assertAt(there, "sphere_0001", 6, 2, 0);
      assertThat(there.document().model().image(0).bytes()).isEqualTo(TestModels.png(1));
    }
  }

  @Test
  void aNodeThatIsNotToBeExportedStaysSoInAnotherProject() throws Exception {
    Selection sphere = Selection.of(node(row.document(), "sphere.*"));
    Document marked = row.after(SetFlag.omit(sphere, true)).document();
    CopiedNodes clip = CopiedNodes.of(new State(marked, Selection.all(marked)), World.EMPTY);
    clip.write(folder.resolve("clip.glb"));
    for (Paste paste : List.of(CopiedNodes.read(folder.resolve("clip.glb")), clip.paste())) {
      Document there =
          Scenes.empty()
              .after(new AddCamera(Camera.lookingAt(new Vector3d(1), new Vector3d(), 1)))
              .after(paste)
              .document();
      assertThat(SetFlag.having(there, Flag.NOT_EXPORTED).stream())
          .containsExactly(node(there, "sphere.*"));
      assertThat(Files.readAllBytes(Scenes.export(there, folder.resolve("out.glb"))))
          .asString(StandardCharsets.ISO_8859_1)
          .doesNotContain("sphere_", "Marks");
    }
  }

  @Test
  void aCameraMadeFromTheViewSeesTheSameInTheExport() {
    Camera view = Camera.lookingAt(new Vector3d(3, 4, 5), new Vector3d(), 0.7);
    Path file = Scenes.export(row.after(new AddCamera(view)).document(), folder.resolve("out.glb"));
    Validator.assertValid(file);
    Document exported = Scenes.open(file).document();
    Camera back = Camera.of(World.of(exported), node(exported, "camera.*"));
    assertThat(back.view().equals(view.view(), 1e-5)).isTrue();
    assertThat(back.lens()).isEqualTo(view.lens()).isInstanceOf(Lens.Perspective.class);
  }
}
