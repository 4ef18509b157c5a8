package dev.diorama.editor.export;

import static dev.diorama.editor.Scenes.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.DiskCache;
import dev.diorama.assets.Progress;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.Validator;
import dev.diorama.assets.gltf.GltfFile;
import dev.diorama.assets.gltf.GltfReader;
import dev.diorama.assets.gltf.GltfWriter;
import dev.diorama.assets.gltf.GpuInstancing;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.web.WebOptimizer;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.State;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The indices in extensions that Diorama does not read stay right through every edit. */
class CarriedExtensionsTest {
  private static final ExtensionSampler A = new ExtensionSampler("a");
  private static final ExtensionSampler B = new ExtensionSampler("b");

  @TempDir Path folder;

  private Path out() {
    return folder.resolve("out.glb");
  }

  private JsonCursor exported(State state) {
    return written(FlatScene.of(state.document()).model());
  }

  private JsonCursor written(Model model) {
    GltfWriter.writeGlb(model, out(), Progress.NONE);
    return TestModels.json(out());
  }

  private static List<JsonCursor> named(JsonCursor list, String pattern) {
    return list.elements().stream()
        .filter(each -> each.get("name").text("").matches(pattern))
        .toList();
  }

  private static String nameAt(JsonCursor list, JsonCursor index) {
    return list.elements().get(index.natural()).get("name").text();
  }

  private static List<String> used(JsonCursor file) {
    return file.get("extensionsUsed").elements().stream().map(JsonCursor::text).toList();
  }

  private Path file(String name, String members) {
    return TestModels.gltf(folder.resolve(name + ".gltf"), members.replace('\'', '"'));
  }

  @Test
  void joinedFilesKeepTheirOwnEntriesThroughADeletionAndAProject() {
    State state =
        reopened(
            delete(open(A.write(folder), B.write(folder)), ".-scrap"),
            folder.resolve("both.diorama"));
    assertThat(FlatScene.of(state.document()).warnings()).isEmpty();
    JsonCursor file = exported(state);
    Validator.assertValid(out());
    A.assertIn(file, "scrap");
    B.assertIn(file, "scrap");
    assertThat(holds(out(), Blob.of("IESNA of b")) && holds(out(), Blob.of("OggS of a"))).isTrue();

    JsonCursor scene = file.get("scenes").elements().getFirst();
    assertThat(scene.extension("KHR_audio_emitter").get("emitters").elements())
        .map(index -> nameAt(file.extension("KHR_audio_emitter").get("emitters"), index))
        .containsExactly("a-music", "b-music");
    assertThat(
            nameAt(
                file.extension("OMI_environment_sky").get("skies"),
                scene.extension("OMI_environment_sky").get("sky")))
        .isEqualTo("a-dusk");
    JsonCursor joined =
        file.get("asset").get("extras").get("diorama").get("joined").elements().getFirst();
    assertThat(Stream.of(file, joined))
        .map(root ->
            nameAt(
                file.extension("KHR_xmp_json_ld").get("packets"),
                root.get("asset").extension("KHR_xmp_json_ld").get("packet")))
        .containsExactly("a-licence", "b-licence");
  }

  @Test
  void soundsAndLightProfilesGoBesideAGltf(@TempDir Path elsewhere) {
    GltfWriter.writeGltf(
        FlatScene.of(open(A.write(folder)).document()).model(),
        elsewhere.resolve("out.gltf"),
        Progress.NONE);
    assertThat(elsewhere.toFile().list())
        .anyMatch(name -> name.endsWith(".ies"))
        .anyMatch(name -> name.endsWith(".mp3"));
    A.assertIn(exported(open(elsewhere.resolve("out.gltf"))));
    assertThat(holds(out(), Blob.of("IESNA of a"))).isTrue();
  }

  @Test
  void eachPlacementNamesItsOwnNodesAndHasItsOwnLevelsOfDetail() {
    State state =
        place(
            place(withModels(empty(), A.write(folder), B.write(folder)), "b", 0, 0, 0),
            "b",
            0,
            0,
            0);
    state = reopened(state, folder.resolve("placed.diorama"));
    Model model = FlatScene.of(state.document()).model();
    for (JsonCursor file : List.of(written(model), written(GpuInstancing.batch(model)))) {
      assertThat(named(file.get("nodes"), "b-far")).hasSize(2);
      assertThat(file.object().toString()).doesNotContain("\"a-");
      for (JsonCursor hinge : named(file.get("nodes"), "b-hinge.*")) {
        JsonCursor root =
            named(file.get("nodes"), "b(_\\d+)?").stream()
                .filter(each ->
                    each.get("children").elements().stream()
                        .anyMatch(child -> child.natural() == (int) hinge.step()))
                .findFirst()
                .orElseThrow();
        assertThat(root.get("children").elements())
            .map(JsonCursor::natural)
            .contains(hinge.extension("OMI_physics_joint").get("nodeA").natural());
      }

      assertThat(named(file.get("nodes"), "b-door.*"))
          .map(door -> door.extension("MSFT_lod").object())
          .hasSize(2)
          .doesNotHaveDuplicates();
      assertThat(named(file.get("meshes"), "b-hull")).hasSize(1);
    }
    Validator.assertValid(out());
  }

  @Test
  void aDuplicateNamesItsOwnNodes() {
    JsonCursor file = exported(duplicate(open(A.write(folder)), "a-root"));
    List<JsonCursor> doors = named(file.get("nodes"), "a-door.*");
    assertThat(named(file.get("nodes"), "a-hinge.*"))
        .map(hinge ->
            hinge.extension("KHR_physics_rigid_bodies").get("joint").get("connectedNode").natural())
        .containsExactly((int) doors.getFirst().step(), (int) doors.getLast().step());
  }

  @Test
  void aLevelOfDetailFollowsTheNodeThatItStandsInFor() {
    Path model =
        file(
            "tree",
            "'extensionsUsed':['MSFT_lod'],'scenes':[{'nodes':[0]}],'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],'nodes':[{'mesh':0,'extensions':{'MSFT_lod':{'ids':[1]}}},{'name':'far','mesh':0,'translation':[0,2,0]}]");
    JsonCursor file =
        exported(place(place(withModels(empty(), model), "tree", 5, 0, 0), "tree", 7, 0, 0));
    assertThat(named(file.get("nodes"), "far"))
        .map(far -> far.get("translation").vector())
        .containsExactly(new Vector3d(5, 2, 0), new Vector3d(7, 2, 0));
    assertThat(exported(open(out())).get("nodes").value()).isEqualTo(file.get("nodes").value());
  }

  @Test
  void whatOnlyADeletedNodeUsedGoesAndSoDoTheJointsThatNamedIt() {
    State deleted = delete(open(A.write(folder)), "a-(door|lamp)");
    for (State state : List.of(deleted, reopened(deleted, folder.resolve("a.diorama")))) {
      JsonCursor file = exported(state);
      assertThat(file.object().toString())
          .doesNotContain(
              "a-far",
              "a-proxy",
              "a-coarse",
              "a-beam",
              "a-steel",
              "a-weld",
              "MSFT_lod",
              "EXT_lights_ies")
          .contains("a-convex");
      assertThat(
              named(file.get("nodes"), "a-hinge")
                  .getFirst()
                  .extension("OMI_physics_joint")
                  .exists())
          .isFalse();
      assertThat(holds(out(), Blob.of("IESNA"))).isFalse();
    }
    Validator.assertValid(out());
  }

  @Test
  void aSelectionTakesItsLevelsOfDetailAndShapesAlong() {
    State state = select(open(A.write(folder)), "a-door");
    JsonCursor file = written(FlatScene.of(state.document(), state.selection()).model());
    assertThat(file.get("nodes").elements())
        .map(node -> node.get("name").text())
        .containsExactly("a-root", "a-door", "a-far", "a-proxy");
    assertThat(named(file.get("meshes"), "a-hull")).hasSize(1);
  }

  @Test
  void anIndexThatLeadsNowhereIsLeftOutWithAWarning() {
    Path model =
        file(
            "bad",
            "'nodes':[{'extensions':{'OMI_physics_body':{'motion':{},'collider':{'shape':3}}}}]");
    GltfFile read = GltfReader.read(model, ReadAccess.STRICT, Progress.NONE);
    assertThat(read.warnings())
        .singleElement()
        .asString()
        .contains("nodes[0].extensions.OMI_physics_body.collider.shape is 3");
    assertThat(read.model().nodes().rest(0).toString())
        .contains("motion")
        .doesNotContain("collider");
  }

  @Test
  void aClaimAboutTheWholeFileStaysOnlyWhileItHolds() {
    String claims =
        "'extensionsUsed':['GODOT_single_root','FB_geometry_metadata'],'scene':0,'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],'nodes':[{'name':'top','children':[1]},{'name':'crate','mesh':0}],"
            + "'scenes':[{'nodes':[0],'extensions':{'FB_geometry_metadata':{'vertexCount':3,'sceneBounds':{'min':[0,0,0],'max':[1,1,0]}}}}]";
    State one = open(file("one", claims));
    assertThat(used(exported(one))).containsExactly("FB_geometry_metadata", "GODOT_single_root");
    assertThat(used(exported(delete(one, "crate")))).containsExactly("GODOT_single_root");
    assertThat(used(exported(open(file("one", claims), file("two", claims))))).isEmpty();
    assertThat(used(exported(place(withModels(empty(), file("one", claims)), "one", 1, 0, 0))))
        .isEmpty();
  }

  @Test
  void quantizationIsRequiredOnlyWhileAMeshNeedsIt() {
    State state =
        open(
            TestModels.write(
                folder.resolve("q.gltf"),
                Blob.of(
                    """
                    {"asset":{"version":"2.0"},"extensionsUsed":["KHR_mesh_quantization"],"extensionsRequired":["KHR_mesh_quantization"],
                    "accessors":[{"componentType":5122,"type":"VEC3","count":3}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
                    "nodes":[{"name":"small","mesh":0}]}\
                    """)));
    assertThat(exported(state).get("extensionsRequired").elements()).hasSize(1);
    assertThat(exported(delete(state, "small")).get("extensionsRequired").exists()).isFalse();
  }

  @Test
  void eachJoinedFileKeepsItsCredits() {

    Path[] files =
        Stream.of("Ann", "Bo", "Cy")
            .map(name ->
                TestModels.write(
                    folder.resolve(name + ".gltf"),
                    Blob.of(
                        "{'asset':{'version':'2.0','extras':{'author':'%s'}},'nodes':[{}]}"
                            .formatted(name)
                            .replace('\'', '"'))))
            .toArray(Path[]::new);
    exported(open(files[0], files[1]));
    JsonCursor extras = exported(open(out(), files[2])).get("asset").get("extras");
    assertThat(extras.get("author").text()).isEqualTo("Ann");
    assertThat(extras.get("diorama").get("joined").elements())
        .map(root -> root.get("asset").get("extras").get("author").text())
        .containsExactly("Bo", "Cy");
  }

  @Test
  void theBehaviorGraphsOfJoinedFilesRunAsOne() {
    String members =
        """
        'extensionsUsed':['KHR_interactivity'],'scenes':[{'nodes':[0]}],'nodes':[{'name':'%s'}],
        'extensions':{'KHR_interactivity':{'graphs':[{'types':%s,'variables':[{'type':%d}],
          'declarations':[{'op':'event/onSelect'},{'op':'pointer/set'},{'op':'variable/get'}],
          'nodes':[{'declaration':2,'configuration':{'variable':{'value':[0]}}},
            {'declaration':0,'configuration':{'nodeIndex':{'value':[0]}},'flows':{'out':{'node':2}}},
            {'declaration':1,'configuration':{'pointer':{'value':['/nodes/0/scale']},'type':{'value':[%3$d]}},'values':{'value':{'node':0}}}]}]}}
        """;
    JsonCursor file =
        exported(
            open(
                file(
                    "a",
                    members.formatted("bell", "[{'signature':'bool'},{'signature':'float3'}]", 1)),
                file("b", members.formatted("horn", "[{'signature':'float3'}]", 0))));
    int horn = (int) named(file.get("nodes"), "horn").getFirst().step();
    JsonCursor extension = file.extension("KHR_interactivity");
    JsonCursor graph = extension.get("graphs").elements().get(extension.get("graph").natural());
    assertThat(graph.get("types").elements()).hasSize(2);
    assertThat(graph.get("declarations").elements()).hasSize(3);
    assertThat(graph.get("variables").elements())
        .map(variable -> variable.get("type").natural())
        .containsExactly(1, 1);
    assertThat(graph.get("nodes").elements().subList(3, 6))
        .map(node -> node.object().toString().replace('"', '\''))
        .containsExactly(
            "{'declaration':2,'configuration':{'variable':{'value':[1]}}}",
            "{'declaration':0,'configuration':{'nodeIndex':{'value':["
                + horn
                + "]}},'flows':{'out':{'node':5}}}",
            "{'declaration':1,'configuration':{'pointer':{'value':['/nodes/"
                + horn
                + "/scale']},'type':{'value':[1]}},'values':{'value':{'node':3}}}");
  }

  @Test
  void withAnUnknownExtensionDeletedEntriesKeepTheirIndicesButNotTheirBytes() {
    State opened = open(TestModels.everything(folder.resolve("a.gltf"), true));
    State deleted = delete(opened, "figure|rock|lamp|face|石[\\s\\S]*");
    State selected = select(opened, "face");
    for (FlatScene scene :
        List.of(
            FlatScene.of(deleted.document()),
            FlatScene.of(reopened(deleted, folder.resolve("a.diorama")).document()),
            FlatScene.of(selected.document(), selected.selection()))) {
      JsonCursor file = written(scene.model());
      Validator.assertValid(out());
      assertThat(scene.warnings()).isEmpty();
      assertThat(file.get("meshes").elements()).hasSize(3);
      assertThat(nameAt(file.get("materials"), JsonCursor.of("", Json.of(2)))).isEqualTo("unused");
      assertThat(
              holds(out(), TestModels.png(0xff0000))
                  || holds(out(), Blob.of(new byte[] {0, 0, (byte) 0x9a, 0x42}))
                  || holds(out(), Blob.of("rock")))
          .isFalse();
    }
    assertThat(named(TestModels.json(out()).get("nodes"), "face").getFirst().step()).isEqualTo(4);
  }

  @Test
  void whatOnlyAnUnknownExtensionMayUseStaysWithAnImportedModel() {
    Path model =
        file(
            "m",
            TestModels.materials()
                + ",'extensionsUsed':['VENDOR_decal'],'nodes':[{'extensions':{'VENDOR_decal':{'material':0}}}]");
    exported(place(withModels(empty(), model), "m", 0, 0, 0));
    assertThat(holds(out(), TestModels.png(0xff0000))).isTrue();
  }

  @Test
  void theWebPresetKeepsThemTooAndMetadataIsAligned() {
    Document document = open(A.write(folder), B.write(folder)).document();
    DiskCache cache = new DiskCache(() -> folder.resolve("cache"), 1 << 20);
    BitSet all = new BitSet();
    all.set(0, document.nodes().size());
    JsonCursor file =
        written(
            WebOptimizer.WEB
                .apply(FlatScene.of(document).model(), all, _ -> false, cache, Progress.NONE)
                .model());
    A.assertIn(file);
    B.assertIn(file);
    assertThat(named(file.get("bufferViews"), ".-heights"))
        .hasSize(2)
        .allMatch(view -> view.get("byteOffset").natural() % 8 == 0);
  }
}
