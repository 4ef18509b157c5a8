package dev.diorama.editor.export;

import static dev.diorama.editor.Scenes.export;
import static dev.diorama.editor.Scenes.holds;
import static dev.diorama.editor.Scenes.importing;
import static dev.diorama.editor.Scenes.open;
import static dev.diorama.editor.Scenes.place;
import static dev.diorama.editor.Scenes.select;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.Validator;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.gltf.GltfWriter;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.RandomEdits;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.DrawnPrimitive;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.HeightBlend;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.hierarchy.CopiedNodes;
import dev.diorama.editor.feature.hierarchy.Delete;
import dev.diorama.editor.feature.hierarchy.Duplicate;
import dev.diorama.editor.feature.hierarchy.Reparent;
import dev.diorama.editor.feature.hierarchy.ShowScene;
import dev.diorama.editor.feature.library.AddShapes;
import dev.diorama.editor.feature.library.ImageFile;
import dev.diorama.editor.feature.library.LibraryUpdate;
import dev.diorama.editor.feature.library.UnloadTextures;
import dev.diorama.editor.feature.material.LookFields;
import dev.diorama.editor.project.Sample;
import dev.diorama.editor.spatial.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlatSceneTest {
  private static final Blob SEVENTY_SEVEN = Blob.of(new byte[] {0, 0, (byte) 0x9a, 0x42});

  @TempDir Path folder;

  private Path everything(String name, boolean vendor) {
    return TestModels.everything(folder.resolve(name + ".gltf"), vendor);
  }

  private Path out() {
    return folder.resolve("out.glb");
  }

  private JsonCursor exported(State state) {
    Validator.assertValid(export(state.document(), out()));
    return TestModels.json(out());
  }

  private static List<String> names(JsonCursor file, String list) {
    return file.get(list).elements().stream().map(each -> each.get("name").text("")).toList();
  }

  private static List<String> joints(JsonCursor file, int skin) {
    return file.get("skins").elements().get(skin).get("joints").elements().stream()
        .map(joint -> names(file, "nodes").get(joint.natural()))
        .toList();
  }

  private static List<String> animated(JsonCursor file) {
    return file.get("animations").elements().stream()
        .flatMap(animation -> animation.get("channels").elements().stream())
        .map(channel -> channel.get("target").get("node"))
        .filter(JsonCursor::exists)
        .map(node -> names(file, "nodes").get(node.natural()))
        .toList();
  }

  @Test
  void anyEditedDocumentExportsValidAndComesBackAsItLooked() {
    List<Path> files = new ArrayList<>();
    for (int seed = 0; seed <= Integer.getInteger("diorama.seeds", 100); seed++) {
      Document document = seed == 100 ? Sample.document() : new RandomEdits(seed, folder).after(30);
      Path file = export(document, folder.resolve(seed + ".glb"));
      files.add(file);
      Document back = open(file).after(new ShowScene(document.scene())).document();
      List<Seen> was = appearance(FlatScene.exportable(document));
      List<Seen> now = appearance(back);
      assertThat(now).as("seed " + seed).hasSameSizeAs(was);
      for (int i = 0; i < was.size(); i++) {
        assertThat(now.get(i).what()).as("seed " + seed).isEqualTo(was.get(i).what());
        Matrix4x3d where = was.get(i).where();
        double size =
            where.getScale(new Vector3d()).length() + where.getTranslation(new Vector3d()).length();
        assertThat(now.get(i).where().equals(where, 1e-3 * size)).as("seed " + seed).isTrue();
      }
    }
    Validator.assertValid(files.toArray(Path[]::new));
  }

  private record Seen(Matrix4x3d where, List<Object> what) {}

  /** Each instance's place, name, vertices, colour and pictures, by name. */
  private static List<Seen> appearance(Document document) {
    World world = World.of(document);
    List<Seen> all = new ArrayList<>();
    Map<HeightBlend, Blob> baked = new HashMap<>();
    document
        .nodes()
        .descend(
            document.roots(),
            node -> {
              for (DrawnPrimitive part :
                  document.parts(
                      document.isLive(node) ? document.nodes().mesh(node) : -1,
                      document.look(node))) {
                var maps =
                    part.material().maps().entrySet().stream()
                        .map(map ->
                            List.of(
                                part.blend() != null && map.getKey() == Material.Channel.BASE_COLOR
                                    ? baked.computeIfAbsent(
                                        part.blend(), blend -> blend.file(document.model()))
                                    : document.model().image(map.getValue().image()).bytes(),
                                map.getValue().sampler(),
                                map.getValue().transform()))
                        .toList();
                all.add(
                    new Seen(
                        world.matrix(node, new Matrix4x3d()),
                        List.of(
                            document.nodes().name(node),
                            part.shape().triangleCount(),
                            Bounds.of(part.shape().positions()),
                            maps.isEmpty() ? 0 : Arrays.hashCode(part.shape().decode().uv0()),
                            part.material().baseColor(),
                            maps)));
              }
              return true;
            });
    // An export may move a skinned node past another of its name.
    all.sort(
        Comparator.<Seen, String>comparing(seen -> seen.what().toString())
            .thenComparingLong(seen ->
                Math.round(
                    100 * seen.where().transformPosition(new Vector3d(1, 2, 3)).dot(1, 0.7, 0.3))));
    return all;
  }

  @Test
  void instancesThatLookAlikeShareAMeshAndAllShareTheAccessors() {
    State state = Scenes.empty().after(new AddShapes());
    state =
        state.after(
            new LibraryUpdate(
                List.of(),
                List.of(
                    new ImageFile("moss", TestModels.png(1), null),
                    new ImageFile("idle", TestModels.png(2), null))));
    for (int i = 0; i < 3; i++) {
      state = place(state, "cube", i, 0, 0);
    }
    JsonCursor file =
        exported(
            state.after(
                new LookFields(0)
                    .texture()
                    .set(Targets.of(select(state, "cube_000[23]").selection()), 0)));
    assertThat(file.get("nodes").elements())
        .extracting(node -> node.get("mesh").natural())
        .containsExactly(0, 1, 1);
    assertThat(names(file, "materials")).containsExactly("cube", "cube_moss");
    assertThat(names(file, "images")).containsExactly("moss");
    assertThat(file.get("accessors").elements()).hasSize(4);
  }

  @Test
  void noByteStaysOfWhatWasDeletedOrUnloadedButWhatWasUnusedDoes() {
    State state = open(everything("a", false));
    exported(state);
    assertThat(holds(out(), SEVENTY_SEVEN) && holds(out(), TestModels.png(0xff0000))).isTrue();
    JsonCursor file =
        exported(
            select(state, "rock")
                .after(new Delete(Targets.SELECTION))
                .after(new UnloadTextures(Ids.of(0))));
    assertThat(
            holds(out(), SEVENTY_SEVEN)
                || holds(out(), TestModels.png(0xff0000))
                || holds(out(), Blob.of("rock")))
        .isFalse();
    assertThat(names(file, "materials")).containsExactly("red", "blue", "unused");
  }

  @Test
  void aDuplicateGetsItsOwnSkinAndChannels() {
    JsonCursor file =
        exported(
            select(open(everything("a", false)), "figure").after(new Duplicate(Targets.SELECTION)));
    assertThat(joints(file, 0)).containsExactly("hip", "knee");
    assertThat(joints(file, 1)).containsExactly("hip_0003", "knee_0004");
    assertThat(animated(file)).containsExactly("knee", "knee_0004", "face");
  }

  @Test
  void aDuplicateKeepsThePlaceOfAJointThatWasMovedOutOfItsSource() {
    State placed = place(Scenes.empty().after(importing(everything("a", false))), "a", 5, 0, 0);
    State parted = select(placed, "knee").after(new Reparent(Targets.SELECTION, -1, -1));
    JsonCursor file = exported(select(parted, "a_\\d+").after(new Duplicate(Targets.SELECTION)));
    assertThat(joints(file, 0)).containsExactly("hip", "knee");
    assertThat(joints(file, 1)).containsExactly("hip", "");
  }

  @Test
  void aPasteKeepsThePlaceOfAJointThatWasMovedOutOfItsSource() {
    State placed = place(Scenes.empty().after(importing(everything("a", false))), "a", 5, 0, 0);
    State parted = select(placed, "knee").after(new Reparent(Targets.SELECTION, -1, -1));
    CopiedNodes clip =
        CopiedNodes.of(select(parted, "a_\\d+"), Targets.SELECTION, new EditContext());
    JsonCursor file = exported(parted.after(clip));
    assertThat(joints(file, 0)).containsExactly("hip", "knee");
    assertThat(joints(file, 1)).containsExactly("hip", "");
  }

  @Test
  void aDeletedJointStaysBareWhileASkinNeedsIt() {
    State state = select(open(everything("a", false)), "knee").after(new Delete(Targets.SELECTION));
    assertThat(joints(exported(state), 0)).containsExactly("hip", "");
    JsonCursor file = exported(select(state, "body").after(new Delete(Targets.SELECTION)));
    assertThat(file.get("skins").exists()).isFalse();
    assertThat(animated(file)).containsExactly("face");
  }

  @Test
  void jointsInDifferentScenesGetAnimatedStandIns() {
    State state = select(open(everything("a", false)), "knee");
    int lampOfBothScenes = 6;
    JsonCursor file = exported(state.after(new Reparent(Targets.SELECTION, lampOfBothScenes, -1)));
    assertThat(joints(file, 0)).containsExactly("", "");
    assertThat(animated(file)).containsExactly("knee", "", "face");
    assertThat(file.get("scenes").elements().getLast().get("nodes").elements()).hasSize(2);
  }

  @Test
  void eachPlacementOfAnAnimatedModelIsBoundToItsOwnNodesAndAnUnplacedOneAddsNothing() {
    State state = Scenes.empty().after(importing(everything("a", false), everything("b", true)));
    JsonCursor file = exported(place(place(state, "a", 0, 0, 0), "a", 1, 0, 0));
    assertThat(animated(file)).containsExactly("knee", "knee", "face", "face");
    List<Integer> knees =
        file.get("skins").elements().stream()
            .map(skin -> skin.get("joints").elements().getLast().natural())
            .toList();
    assertThat(
            file.get("animations").elements().getFirst().get("channels").elements().subList(0, 2))
        .extracting(channel -> channel.get("target").get("node").natural())
        .isEqualTo(knees)
        .doesNotHaveDuplicates();
    assertThat(file.get("asset").get("copyright").text()).isEqualTo("© a");
    assertThat(file.extension("VENDOR_game").exists()).isFalse();
  }

  @Test
  void aFileWithAnUnknownExtensionKeepsItsIndicesThroughEdits() {
    State state =
        select(open(everything("a", true)).after(new AddShapes()), "figure|face")
            .after(new Delete(Targets.SELECTION));
    JsonCursor file = exported(place(state, "cube", 0, 0, 0).after(new UnloadTextures(Ids.of(0))));
    assertThat(names(file, "nodes"))
        .hasSize(11)
        .startsWith("", "", "", "", "", "rock", "lamp")
        .endsWith("cube_0001", "");
    assertThat(names(file, "meshes")).containsExactly("", "face", "rock", "cube");
    assertThat(file.extension("VENDOR_game").get("spawn").natural()).isEqualTo(6);
    assertThat(holds(out(), TestModels.png(0xff0000))).isFalse();
  }

  @Test
  void soDoesOneThatIsImportedAndPlacedAmongOthers() {
    State state = place(Scenes.empty().after(new AddShapes()), "cube", 0, 0, 0);
    JsonCursor file = exported(place(state.after(importing(everything("a", true))), "a", 0, 0, 0));
    assertThat(names(file, "nodes").get(6)).startsWith("lamp");
    assertThat(names(file, "materials")).containsExactly("red", "blue", "unused", "cube");
  }

  @Test
  void mergingKeepsEachFilesReferencesAndSaysWhenItMustRenumber() {
    State merged = open(everything("a", true), everything("b", true));
    assertThat(FlatScene.of(merged.document()).warnings())
        .singleElement()
        .asString()
        .contains("VENDOR_game");
    JsonCursor file = exported(merged);
    List<JsonCursor> roots = file.get("scenes").elements().getFirst().get("nodes").elements();
    assertThat(roots)
        .extracting(root -> names(file, "nodes").get(root.natural()))
        .containsExactly("a", "b");
    assertThat(file.get("scenes").elements()).hasSize(3);
    assertThat(joints(file, 1)).containsExactly("hip", "knee");
    assertThat(file.get("animations").elements().get(1).object().toString())
        .contains("/materials/4/");
    assertThat(file.get("asset").get("copyright").text()).isEqualTo("© a; © b");
    assertThat(
            FlatScene.of(open(everything("a", true), everything("c", false)).document()).warnings())
        .isEmpty();
  }

  @Test
  void aSelectionGoesOutWithItsAncestorsAndItsSkeletonAndNothingElse() {
    State state = select(open(everything("a", false)), "body");
    GltfWriter.writeGlb(
        FlatScene.of(state.document(), state.selection()).model(), out(), Progress.NONE);
    Validator.assertValid(out());
    JsonCursor file = TestModels.json(out());
    assertThat(names(file, "nodes")).containsExactly("figure", "body", "hip", "knee");
    assertThat(names(file, "materials")).containsExactly("red");
    assertThat(animated(file)).containsExactly("knee");
    assertThat(file.get("scenes").elements()).hasSize(1);
  }
}
