package dev.diorama.editor.viewport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.assets.AtomicFile;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.Sketch;
import dev.diorama.assets.animation.Emitter;
import dev.diorama.assets.animation.EmitterPreset;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Lens;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.FeatureRegistry;
import dev.diorama.editor.feature.animation.AddEmitter;
import dev.diorama.editor.feature.animation.AnimatedModel;
import dev.diorama.editor.feature.animation.AnimationEvaluator;
import dev.diorama.editor.feature.animation.Puppets;
import dev.diorama.editor.feature.library.UnloadTextures;
import dev.diorama.editor.feature.material.LookFields;
import dev.diorama.editor.feature.transform.TransformFeature;
import dev.diorama.editor.project.ProjectFile;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.Ray;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.spatial.World;
import dev.diorama.render.Validation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.joml.Matrix4x3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MotionTest {
  private static final List<String> WARNINGS = new ArrayList<>();
  private static StillRenderer stills;
  @TempDir Path folder;

  @BeforeAll
  static void open() {
    stills = new StillRenderer(WARNINGS::add);
  }

  @AfterAll
  static void close() {
    stills.close();
    assertThat(Validation.takeMessages()).isEmpty();
  }

  private static World at(State state, double time) {
    World world = World.of(state.document());
    return AnimationEvaluator.NONE.update(world).at(world, time);
  }

  /** How many of the unit squares from (0, 0) to (8, 8) are covered, in each column. */
  private static String columns(World world) {
    var camera =
        new Camera(
            new Vector3d(4, 4, 10), new Quaterniond(), new Lens.Orthographic(4, 4, 1, 20), 0);
    var shot = new RenderSettings(camera, 8, 8, ShadingMode.UNLIT, 1, false, Backdrop.TRANSPARENT);
    byte[] rgba = stills.render(world, shot).pixels().rgba();
    StringBuilder heights = new StringBuilder();
    for (int x = 0; x < 8; x++) {
      int covered = 0;
      for (int y = 0; y < 8; y++) {
        covered += rgba[4 * (8 * y + x) + 3] == 0 ? 0 : 1;
      }
      heights.append(covered);
    }
    return heights.toString();
  }

  private State twoPuppets() {
    Path file = Puppets.skinned(folder.resolve("puppet.gltf"), 1);
    State state = Scenes.empty().after(Scenes.importing(file));
    return Scenes.place(Scenes.place(state, "puppet", 1, 0, 0), "puppet", 5, 0, 0);
  }

  @Test
  void eachCopyIsSkinnedInItsOwnPlaceAndTheClipLoops() {
    State state = twoPuppets();
    World rest = World.of(state.document());
    assertThat(columns(rest)).isEqualTo("02000200");
    assertThat(rest.bounds()).isEqualTo(new Bounds(1, 0, 0, 6, 2, 0));
    AnimationEvaluator motion = AnimationEvaluator.NONE.update(rest);
    assertThat(columns(motion.at(rest, 1))).isEqualTo("04000400");
    assertThat(columns(motion.at(rest, 6.5))).isEqualTo("03000300");
    assertThat(motion.at(rest, 1).document()).isSameAs(state.document());
    assertThat(
            columns(at(Scenes.open(Scenes.export(state.document(), folder.resolve("o.glb"))), 1)))
        .isEqualTo("04000400");
  }

  @Test
  void aPoseWhoseFrameWasRefusedShowsInTheNext() {
    World rest = World.of(twoPuppets().document());
    assertThat(columns(rest)).isEqualTo("02000200");
    World posed = AnimationEvaluator.NONE.update(rest).at(rest, 1);
    Camera camera = Camera.lookingAt(new Vector3d(0, 0, 5), new Vector3d(), 1);
    assertThatThrownBy(() -> stills.render(posed, new RenderSettings(camera, 100_000, 1)))
        .isInstanceOf(Refusal.class);
    assertThat(columns(posed)).isEqualTo("04000400");
  }

  @Test
  void aCopyWhoseJointIsMovedPartsFromTheOthers() {
    State state = twoPuppets();
    World world = World.of(state.document());
    SceneIndex index = SceneIndex.EMPTY.update(world);
    assertThat(columns(world)).isEqualTo("02000200");
    int neck = Scenes.nodes(state.document(), "neck.*").max().orElseThrow();
    state =
        new State(state.document(), Selection.of(neck))
            .after(TransformFeature.POSITION.set(Targets.SELECTION, new Vector3d(0, 6, 0)));
    world = world.update(state.document());
    assertThat(columns(world)).isEqualTo("02000700");
    assertThat(index.update(world).bounds().maxY()).isEqualTo(7);
    assertThat(index.pick(new Ray(new Vector3d(5.3, 0.5, 9), new Vector3d(0, 0, -1)))).isPresent();
  }

  @Test
  void aSkinFollowsTheVerticesThatWereSplitToShowATexture() {
    Path png = folder.resolve("coat.png");
    AtomicFile.write(png, Images.encodePng(Sketch.QUARTERS)::writeTo);
    State state = Scenes.select(twoPuppets().after(Scenes.importing(png)), "body.*");
    int image = state.document().images().max().orElseThrow();
    state = state.after(LookFields.ALL.texture().set(Targets.of(state.selection()), image));
    assertThat(columns(at(state, 1))).isEqualTo("04000400");
  }

  @Test
  void theChosenClipIsSavedWithTheProject() {
    State state = twoPuppets();
    AnimatedModel puppet =
        AnimationEvaluator.NONE.update(World.of(state.document())).animatedModels().getFirst();
    assertThat(puppet.titles()).containsExactly("stretch", "shrink");
    State saved = reopened(state.after(puppet.choose(1)).document());
    assertThat(at(saved, 1).bounds().maxY()).isEqualTo(1.5);
    assertThat(at(state.after(puppet.choose(-1)), 1).bounds().maxY()).isEqualTo(2);
  }

  private State reopened(Document document) {
    Path project = folder.resolve("saved.diorama");
    ProjectFile.write(document, project, Progress.NONE);
    return Scenes.open(project);
  }

  @Test
  void morphTargetsHaveTheirDefaultWeightsUntilAClipPlays() {
    State state = Scenes.open(Puppets.morphed(folder.resolve("m.gltf"), "weights", "LINEAR", 0, 2));
    assertThat(columns(World.of(state.document()))).isEqualTo("00100000");
    assertThat(columns(at(state, 0.5))).isEqualTo("10000000");
    assertThat(columns(at(state, 2.5))).isEqualTo("00000010");
  }

  @ParameterizedTest
  @CsvSource({"STEP, 1 3, 1", "LINEAR, 1 3, 1.5", "CUBICSPLINE, 9 1 2 -4 3 9, 2.25"})
  void aQuarterOfTheWayBetweenKeysFollowsTheSpecification(
      String curve, String keys, double weight) {
    double[] values = Arrays.stream(keys.split(" ")).mapToDouble(Double::parseDouble).toArray();
    State state = Scenes.open(Puppets.morphed(folder.resolve("m.gltf"), "weights", curve, values));
    assertThat(at(state, 1.5).bounds().minX()).isCloseTo(4 * weight, within(1e-5));
  }

  @Test
  void aRotationTurnsAtAnEvenSpeedByTheShorterWay() {
    double half = Math.toRadians(80);
    double[] keys = {0, 0, 0, 1, 0, 0, -Math.sin(half), -Math.cos(half)};
    State state =
        Scenes.open(Puppets.morphed(folder.resolve("m.gltf"), "rotation", "LINEAR", keys));
    Matrix4x3d turned = at(state, 1.5).matrix(2, new Matrix4x3d());
    assertThat(Math.toDegrees(Math.atan2(turned.m01(), turned.m00()))).isCloseTo(40, within(0.01));
  }

  @Test
  void aMalformedClipOrSkinIsIgnoredWithAWarning() {
    Path clip = Puppets.morphed(folder.resolve("m.gltf"), "scale", "LINEAR", 1, 2);
    assertThat(AnimationEvaluator.NONE.update(World.of(Scenes.open(clip).document())).warnings())
        .singleElement(InstanceOfAssertFactories.STRING)
        .contains("animations[0].channels[0].sampler");
    World world = at(Scenes.open(Puppets.skinned(folder.resolve("s.gltf"), 2)), 1);
    assertThat(columns(world)).isEqualTo("00000000");
    assertThat(world.bounds().minX()).isEqualTo(500);
    assertThat(WARNINGS).anyMatch(warning -> warning.contains("names joint 2"));
  }

  @ParameterizedTest
  @CsvSource({
    "count, 4000001",
    "count, -1",
    "lifetime, 0",
    "speed, 1e30",
    "shape, 7",
    "endColor, []"
  })
  void anEmitterPastItsLimitsIsRefusedByName(String field, String value) {
    String nodes = "'nodes':[{'extras':{'diorama':{'emitter':{'%s':%s}}}}]".formatted(field, value);
    Path file = new Sketch().write(folder.resolve("e.gltf"), nodes);
    assertThatThrownBy(() -> Scenes.open(file))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("nodes[0].extras.diorama.emitter." + field);
  }

  @Test
  void anEmitterKeepsItsTextureThroughAProjectAnExportAndAnImport() {
    Path png = folder.resolve("flake.png");
    AtomicFile.write(png, Images.encodePng(Sketch.QUARTERS)::writeTo);
    Path other = folder.resolve("other.png");
    AtomicFile.write(other, Images.encodePng(new Pixels(1, 1, new byte[4]))::writeTo);
    State state = Scenes.empty().after(Scenes.importing(other)).after(Scenes.importing(png));
    int image = state.document().images().max().orElseThrow();
    var bytes = state.document().model().image(image).bytes();
    state =
        state
            .after(new AddEmitter(EmitterPreset.SNOW, "", new Vector3d(4, 0, 0)))
            .after(FeatureRegistry.field("emitter.texture").set(Targets.SELECTION, image))
            .after(FeatureRegistry.field("emitter.size").set(Targets.SELECTION, 1f));
    Path exported =
        Scenes.export(reopened(state.document()).document(), folder.resolve("snow.glb"));
    State imported =
        Scenes.empty().after(Scenes.importing(other)).after(Scenes.importing(exported));
    World world = World.of(Scenes.place(imported, "snow", 0, 0, 0).document());
    Emitter emitter = world.emitter(world.shownEmitters().get(0));
    assertThat(emitter.count()).isEqualTo(EmitterPreset.SNOW.emitter().count());
    assertThat(world.document().model().image(emitter.image()).bytes()).isEqualTo(bytes);
    assertThat(columns(world)).doesNotContain("0");

    State unloaded = state.after(new UnloadTextures(Ids.of(image)));
    assertThat(columns(World.of(unloaded.document()))).doesNotContain("0");
    World without =
        World.of(
            Scenes.open(Scenes.export(unloaded.document(), folder.resolve("b.glb"))).document());
    assertThat(without.emitter(0).image()).isEqualTo(-1);
  }
}
