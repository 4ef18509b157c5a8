package dev.diorama.editor.feature.terrain;

import static dev.diorama.editor.Scenes.send;
import static dev.diorama.editor.feature.terrain.Landscape.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.assets.Progress;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.exr.Heightmap;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.DrawnPrimitive;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.SlotLook;
import dev.diorama.editor.document.State;
import dev.diorama.editor.project.ProjectFile;
import dev.diorama.editor.project.ProjectMerge;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.workspace.script.ExportHeightmap;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TerrainTest {
  @TempDir Path folder;

  @Test
  void itsMeshesAreWithinTheStatedErrorAndHaveNoCracks() {
    State state =
        hills(
            "{'do':'set','nodes':['land'],'field':'terrain.error','value':0.3}",
            "{'do':'paint-terrain','node':'land','layer':3,'points':[[-11,-6]],'radius':25}");
    Ground ground = ground(state);
    DoubleBinaryOperator drawn = drawn(state, "land");
    Random random = new Random(1);
    double worst = 0;
    for (int i = 0; i < 3000; i++) {
      double x = random.nextDouble(-75, 75);
      double z = random.nextDouble(-70, 70);
      worst = Math.max(worst, Math.abs(drawn.applyAsDouble(x, z) - ground.height(x, z)));
    }
    assertThat(worst).isBetween(0.03, 0.3);

    // Within the outline, every edge has a twin that runs the other way.
    Document document = state.document();
    World world = World.of(document);
    Map<List<Vector3d>, Integer> unpaired = new HashMap<>();
    int[] triangles = {0};
    Scenes.nodes(document, "chunk.*")
        .forEach(chunk ->
            document
                .model()
                .mesh(document.nodes().mesh(chunk))
                .forEach(primitive -> {
                  Geometry geometry = primitive.shape().decode();
                  triangles[0] += primitive.shape().triangleCount();
                  IntFunction<Vector3d> corner =
                      at ->
                          new Vector3d(geometry.position(geometry.indices()[at], new Vector3f()))
                              .add(world.origin(chunk, new Vector3d()))
                              .mul(64)
                              .add(0.123, 0.123, 0.123)
                              .floor();
                  for (int at = 0; at < geometry.indices().length; at++) {
                    Vector3d from = corner.apply(at);
                    Vector3d to = corner.apply(at - at % 3 + (at + 1) % 3);
                    unpaired.merge(List.of(from, to), 1, Integer::sum);
                    unpaired.merge(List.of(to, from), -1, Integer::sum);
                  }
                }));
    List<List<Vector3d>> open =
        unpaired.keySet().stream().filter(edge -> unpaired.get(edge) > 0).toList();
    assertThat(
            open.stream()
                .mapToDouble(edge ->
                    Math.abs(edge.getFirst().x - edge.getLast().x)
                        + Math.abs(edge.getFirst().z - edge.getLast().z))
                .sum())
        .isEqualTo(2 * (150 + 140) * 64);
    assertThat(open)
        .allMatch(edge ->
            Math.abs(edge.getFirst().x) == 75 * 64 || Math.abs(edge.getFirst().z) == 70 * 64);
    assertThat(triangles[0]).isLessThan(150 * 140);
  }

  @ParameterizedTest
  @ValueSource(strings = {"png", "exr"})
  void aHeightmapGoesOutAndComesBack(String suffix) {
    State state = hills(ROAD);
    Path file = folder.resolve("heights." + suffix);
    JsonCursor range =
        JsonCursor.of(
            "",
            new ExportHeightmap(Scenes.node(state.document(), "land"), file, false)
                .write(state.document()));
    Ground back =
        ground(
            send(
                Scenes.empty(),
                "{'do':'terrain','name':'land','size':[150,140],'heightmap':'%s','height':%s}"
                    .formatted(Scenes.escaped(file), range.get("height").precise(0.0))));
    Ground was = ground(state);
    for (double x = -75; x <= 75; x += 7.3) {
      assertThat(back.height(x, x / 2 - 20) + range.get("black").precise(0.0))
          .isCloseTo(was.height(x, x / 2 - 20), within(1e-3));
    }
  }

  @Test
  void aHeightmapsTopRowLiesAtMinusZ() {
    Path file =
        TestModels.write(
            folder.resolve("corner.png"),
            new Heightmap(2, 2, new float[] {0, 1, 0, 0}).encode(Heightmap.HeightFormat.PNG));
    DoubleBinaryOperator drawn =
        drawn(
            send(
                Scenes.empty(),
                "{'do':'terrain','name':'land','size':[40,20],'heightmap':'%s','height':8}"
                    .formatted(Scenes.escaped(file))),
            "land");
    assertThat(drawn.applyAsDouble(19.99, -9.99)).isCloseTo(8, within(0.03));
    assertThat(drawn.applyAsDouble(19.99, 9.99)).isCloseTo(0, within(0.03));
    assertThat(drawn.applyAsDouble(0, 0)).isCloseTo(2, within(0.03));
  }

  @Test
  void eachBrushDoesWhatItsNameSays() {
    State flat = send(Scenes.empty(), "{'do':'terrain','name':'land','size':[64,64]}");
    String stroke =
        "{'do':'sculpt','node':'land','brush':'%s','points':%s,'radius':%d,'strength':1}";
    State raised = send(flat, stroke.formatted("raise", "[[0,0],[0,0]]", 10));
    assertThat(ground(raised).height(0, 0)).isEqualTo(2);
    assertThat(ground(raised).height(10, 0)).isZero();
    assertThat(ground(send(raised, stroke.formatted("lower", "[[0,0]]", 10))).height(0, 0))
        .isEqualTo(1);
    assertThat(ground(send(raised, stroke.formatted("smooth", "[[0,0]]", 20))).height(0, 0))
        .isBetween(1.0, 1.8);
    assertThat(ground(send(raised, stroke.formatted("flatten", "[[20,0],[0,0]]", 5))).height(0, 0))
        .isZero();
    assertThat(ground(send(raised, stroke.formatted("ramp", "[[0,0],[20,0]]", 4))).height(15, 1))
        .isEqualTo(0.5);
    Ground rough = ground(send(flat, stroke.formatted("roughen", "[[0,0]]", 20)));
    assertThat(IntStream.range(-9, 9).mapToDouble(x -> rough.height(x, 1)))
        .anyMatch(y -> y > 0.05)
        .anyMatch(y -> y < -0.05);
  }

  @Test
  void paintLiesOverTheRulesUntilItIsErased() {
    State state =
        hills(
            "{'do':'set','nodes':['land'],'field':'layer2.minSlope','value':0}",
            "{'do':'set','nodes':['land'],'field':'layer2.minAltitude','value':9}");
    Ground ground = ground(state);
    assertThat(
            IntStream.range(-70, 70)
                .filter(x -> Math.abs(ground.height(x, 0) - 9) > 1)
                .boxed()
                .collect(
                    Collectors.groupingBy(
                        x -> ground.height(x, 0) > 9,
                        Collectors.mapping(x -> ground.layerAt(x, 0), Collectors.toSet()))))
        .isEqualTo(Map.of(true, Set.of(1), false, Set.of(0)));
    State painted = send(state, "{'do':'paint-terrain','node':'land','layer':3,'points':[[0,0]]}");
    assertThat(ground(painted).layerAt(2, 0)).isEqualTo(2);
    assertThat(
            ground(send(painted, "{'do':'paint-terrain','node':'land','layer':0,'points':[[0,0]]}"))
                .layerAt(2, 0))
        .isEqualTo(ground.layerAt(2, 0));
  }

  @Test
  void aStrokeMakesOnlyItsOwnChunkAgainAndLeavesNoOldMesh() {
    State before = hills();
    State after = send(before, "{'do':'sculpt','node':'land','points':[[-45,-40]],'radius':5}");
    Document document = after.document();
    assertThat(
            Scenes.nodes(document, "chunk.*")
                .filter(node -> document.nodes().mesh(node) != before.document().nodes().mesh(node))
                .mapToObj(document.nodes()::name))
        .containsExactly("chunk_0_0");
    assertThat(document.model().table(Kind.MESH).ids().count())
        .isEqualTo(before.document().model().table(Kind.MESH).ids().count());
  }

  @Test
  void branchesThatSculptDifferentPlacesMerge() {
    State start = hills(WOOD);
    Path base = folder.resolve("base.dscene");
    ProjectFile.write(start.document(), base, Progress.NONE);
    String stroke = "{'do':'sculpt','node':'land','points':[[%d,0]],'radius':8}";
    Map.of("ours.dscene", -22, "theirs.dscene", 0)
        .forEach((name, x) ->
            ProjectFile.write(
                send(Scenes.open(base), stroke.formatted(x)).document(),
                folder.resolve(name),
                Progress.NONE));
    assertThat(
            ProjectMerge.merge(
                base, folder.resolve("ours.dscene"), folder.resolve("theirs.dscene"), null))
        .isEmpty();
    State merged = Scenes.open(folder.resolve("ours.dscene"));
    State both = send(start, stroke.formatted(-22), stroke.formatted(0));
    for (int x : new int[] {-22, 0}) {
      assertThat(drawn(merged, "land").applyAsDouble(x, 0))
          .isEqualTo(drawn(both, "land").applyAsDouble(x, 0));
    }
    assertThat(children(merged, "wood")).isEqualTo(children(both, "wood"));
  }

  @Test
  void whatStandsOnItRisesWithItAndWhatHoversDoesNot() {
    State state =
        send(
            Scenes.withShapes(),
            "{'do':'terrain','name':'land','size':[64,64]}",
            "{'do':'place','model':'cube','name':'crate'}",
            "{'do':'place','model':'cube','name':'bird','position':[0,3,0]}",
            "{'do':'sculpt','node':'land','points':[[0,0]],'strength':1}");
    assertThat(
            Stream.of("crate", "bird")
                .map(name ->
                    World.of(state.document())
                        .origin(Scenes.node(state.document(), name), new Vector3d())
                        .y))
        .containsExactly(1.0, 3.0);
  }

  private static Stream<DrawnPrimitive> parts(State state) {
    Document document = state.document();
    return Scenes.nodes(document, "chunk.*")
        .boxed()
        .flatMap(
            chunk -> document.parts(document.nodes().mesh(chunk), document.look(chunk)).stream());
  }

  @Test
  void towardAnEdgeMoreAndMoreOfTheNextLayerIsMixedIn() {
    State state =
        send(
            Scenes.empty(),
            "{'do':'terrain','name':'land','size':[64,64]}",
            "{'do':'set','nodes':['land'],'field':'terrain.layers','value':[{'tint':'#00ff00'},{'tint':'#ff0000'}]}",
            "{'do':'paint-terrain','node':'land','layer':2,'points':[[0,0]],'radius':20}");
    Map<Double, Long> redByRadius = new TreeMap<>();
    parts(state)
        .forEach(part -> {
          Geometry geometry = part.shape().decode();
          double radius =
              IntStream.range(0, geometry.vertexCount())
                  .mapToDouble(
                      vertex -> geometry.position(vertex, new Vector3f()).distance(32, 0, 32))
                  .average()
                  .orElseThrow();
          double red =
              part.blend() == null
                  ? part.material().baseColor().red()
                  : Rgba.toLinear(
                      (part.blend().bake(state.document().model()).rgba()[0] & 255) / 255.0);
          redByRadius.put(radius, Math.round(10 * red));
        });
    assertThat(redByRadius.values()).containsExactly(10L, 8L, 6L, 4L, 2L, 0L);
  }

  @Test
  void aLayersLookChangesWithNoNewTriangles() {
    State before = hills(ROAD);
    String[] changes = {
      "{'do':'set','nodes':['land'],'field':'layer3.texture','value':'cliff'}",
      "{'do':'set','nodes':['land'],'field':'layer3.material','value':'road'}",
      "{'do':'set','nodes':['land'],'field':'layer1.repeat','value':9}"
    };
    State after = send(before, changes);
    assertThat(after.document().model().size(Kind.ACCESSOR))
        .isEqualTo(before.document().model().size(Kind.ACCESSOR));
    State remeshed =
        send(
            after,
            "{'do':'set','nodes':['land'],'field':'terrain.error','value':1}",
            "{'do':'set','nodes':['land'],'field':'terrain.error','value':0.02}");
    assertThat(parts(after).toList())
        .isEqualTo(parts(remeshed).toList())
        .isNotEqualTo(parts(before).toList());
  }

  @Test
  void hillsAreNoSteeperOnALargerTerrain() {
    State land =
        send(Scenes.empty(), "{'do':'terrain','size':[2000,2000],'hills':120,'cells':128}");
    assertThat(World.of(land.document()).bounds().maxY()).isBetween(20.0, 33.0);
  }

  @Test
  void aChunkWhoseBlendDiffersFromItsTerrainsInOneMemberOpensAgain() {
    State land =
        Scenes.send(
            Scenes.withShapes(),
            "{'do':'terrain','name':'land','size':[64,64],'hills':20,'height':30}");
    Document document = land.document();
    int chunk = document.nodes().children(Scenes.node(document, "land")).get(0);
    Look look = document.look(chunk);
    int slot =
        IntStream.range(0, look.slots().size())
            .filter(each -> look.slot(each).mix() != null)
            .findFirst()
            .orElseThrow();
    SlotLook.Mix mix = look.slot(slot).mix();
    SlotLook.Mix own =
        new SlotLook.Mix(mix.material(), mix.texture(), mix.tint(), mix.repeats() + 1, mix.share());
    Draft draft = new Draft(document, Selection.EMPTY);
    draft.setLook(chunk, look.with(slot, look.slot(slot).withMix(own)));
    Document back = Scenes.reopened(land.finish(draft), folder.resolve("land.dscene")).document();
    SlotLook.Mix read = back.look(Scenes.node(back, document.nodes().name(chunk))).slot(slot).mix();
    assertThat(read)
        .returns(own.repeats(), SlotLook.Mix::repeats)
        .returns(own.share(), SlotLook.Mix::share);
  }
}
