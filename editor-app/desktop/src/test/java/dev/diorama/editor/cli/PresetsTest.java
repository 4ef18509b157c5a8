package dev.diorama.editor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.Validator;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.export.ExportOptions;
import dev.diorama.editor.feature.gameplay.Collision;
import dev.diorama.editor.feature.gameplay.GameplayFeature;
import dev.diorama.editor.feature.hierarchy.Delete;
import dev.diorama.editor.feature.hierarchy.Group;
import dev.diorama.editor.feature.hierarchy.HierarchyFeature;
import dev.diorama.editor.feature.library.ImageFile;
import dev.diorama.editor.feature.library.LibraryUpdate;
import dev.diorama.editor.feature.material.LookFields;
import dev.diorama.editor.feature.preset.Preset;
import dev.diorama.editor.feature.preset.SavePreset;
import dev.diorama.editor.project.ProjectFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PresetsTest {
  private final CapturedRun terminal = new CapturedRun();
  @TempDir Path folder;
  private Path project;

  /** Two cubes in the group "crates", and two spheres in "balls". */
  private State level = Scenes.withShapes();

  @BeforeEach
  void build() throws IOException {
    project = Files.createDirectory(folder.resolve("art")).resolve("level.diorama");
    level = Scenes.place(level, "cylinder", 0, 0, 0).after(new Delete(Targets.SELECTION));
    addGroup("crates", "cube");
    addGroup("balls", "sphere");
  }

  @Test
  void aLossyExportDoesNotReplaceItsInput() {
    Path glb = Scenes.export(level.document(), folder.resolve("level.glb"));
    Blob before = Blob.read(glb);
    assertThat(terminal.run("export", glb, "--preset", "web", "-o", glb)).isOne();
    assertThat(Blob.read(glb)).isEqualTo(before);
  }

  private void addGroup(String name, String model) {
    level = Scenes.place(Scenes.place(level, model, 1, 0, 0), model, 3, 0, 0);
    level = Scenes.select(level, model + "_.*").after(new Group(Targets.SELECTION, ""));
    level = level.after(HierarchyFeature.NAME.set(Targets.of(level.selection().active()), name));
  }

  private void addPreset(String path, ExportOptions options, String... groups) {
    Ids ids = Ids.of(Stream.of(groups).mapToInt(name -> Scenes.node(level.document(), name)));
    level = level.after(new SavePreset(new Preset("game", path, options, ids, false)));
  }

  private int export(Object... options) {
    ProjectFile.write(level.document(), project, Progress.NONE);
    return terminal.run(Stream.concat(Stream.of("export", project), Stream.of(options)).toArray());
  }

  private static List<String> names(Path file) {
    return Scenes.names(Scenes.open(file).document()).stream()
        .map(name -> name.replaceFirst("_\\d+", ""))
        .toList();
  }

  private static long instancedNodes(Path glb) {
    return TestModels.json(glb).get("nodes").elements().stream()
        .map(node -> node.extension("EXT_mesh_gpu_instancing"))
        .filter(JsonCursor::exists)
        .count();
  }

  @Test
  void aPresetSuppliesThePathAndTheGroupsWhichSavingHasRenumbered() {
    addPreset("out/levels/one.glb", ExportOptions.PLAIN, "balls");
    assertThat(export("--preset", "game")).as(terminal.err().toString()).isZero();
    assertThat(names(project.resolveSibling("out/levels/one.glb")))
        .containsExactly("balls", "sphere", "sphere");
    assertThat(terminal.out().toString()).contains("to download", "GPU memory", "2 draw calls");
  }

  @Test
  void aGroupThatIsGoneIsToldOfAndNeverMeansTheWholeScene() {
    addPreset("one.glb", ExportOptions.PLAIN, "crates", "balls");
    level = Scenes.select(level, "crates").after(new Delete(Targets.SELECTION));
    assertThat(export("--preset", "game")).isZero();
    assertThat(terminal.err().toString()).contains("has been deleted");

    level =
        Scenes.place(
            Scenes.select(level, "balls").after(new Delete(Targets.SELECTION)),
            "cylinder",
            0,
            0,
            0);
    assertThat(export("--preset", "game")).isOne();
    assertThat(names(project.resolveSibling("one.glb"))).contains("balls");
  }

  @ParameterizedTest
  @ValueSource(strings = {"../game/one.glb", "link/one.glb", "linked.glb", "ABSOLUTE"})
  void aPresetWritesOutsideTheProjectsFolderOnlyWhenAllowed(String path) throws IOException {
    Path game = Files.createDirectory(folder.resolve("game"));
    Files.createSymbolicLink(project.resolveSibling("link"), game);
    Files.createSymbolicLink(project.resolveSibling("linked.glb"), game.resolve("one.glb"));
    addPreset(path.replace("ABSOLUTE", game.resolve("one.glb").toString()), ExportOptions.PLAIN);

    assertThat(export("--preset", "game")).isOne();
    assertThat(terminal.err().toString()).contains("--allow-write " + game.toRealPath());
    assertThat(game).isEmptyDirectory();

    assertThat(export("--preset", "game", "--allow-write", game)).isZero();
    assertThat(game.resolve("one.glb")).exists();
  }

  @Test
  void aPresetNeverReplacesAnotherKindOfFile() throws IOException {
    Path notes = Files.writeString(project.resolveSibling("notes.txt"), "mine");
    Files.createSymbolicLink(project.resolveSibling("one.glb"), notes);
    for (String path : List.of("notes.txt", "one.glb", "level.diorama", "a\0.glb")) {
      addPreset(path, ExportOptions.PLAIN);
      assertThat(export("--preset", "game")).as(path).isOne();
    }
    assertThat(notes).hasContent("mine");
  }

  @ParameterizedTest
  @ValueSource(strings = {"web", "godot"})
  void aBuiltInPresetGivesTheSameValidBytesWhateverIsHidden(String preset) {
    Path first = folder.resolve("a.glb");
    Path second = folder.resolve("b.glb");
    assertThat(export("--preset", preset, "-o", first)).as(terminal.err().toString()).isZero();
    level =
        level.after(
            HierarchyFeature.HIDDEN.set(
                Targets.of(Scenes.select(level, "balls").selection()), true));
    assertThat(export("--preset", preset, "-o", second)).isZero();
    assertThat(second).hasSameBinaryContentAs(first);
    Validator.assertValid(first);
  }

  @Test
  void whatIsNotToBeExportedLeavesNoByteAndASecondExportNoSideFile() {
    Blob secret = TestModels.png(0x123456);
    level =
        level.after(new LibraryUpdate(List.of(), List.of(new ImageFile("secret", secret, null))));
    var balls = Scenes.select(level, "sphere.*").selection();
    level =
        level.after(
            new LookFields(0)
                .texture()
                .set(Targets.of(balls), Scenes.image(level.document(), "secret")));
    addPreset("out/one.gltf", ExportOptions.PLAIN);
    export("--preset", "game");
    assertThat(project.resolveSibling("out").toFile().list()).hasSize(3);

    level =
        level.after(
            HierarchyFeature.EXPORTED.set(
                Targets.of(Scenes.select(level, "balls").selection()), false));
    export("--preset", "game");
    assertThat(project.resolveSibling("out").toFile().list()).hasSize(2);
    assertThat(names(project.resolveSibling("out/one.gltf")))
        .containsExactly("crates", "cube", "cube");
  }

  @Test
  void aGroupChoosesItsInstancingButThePlainExportStaysPlain() {
    Path glb = folder.resolve("a.glb");
    level =
        Scenes.select(level, "crates")
            .after(
                HierarchyFeature.INSTANCING.set(
                    Targets.SELECTION, HierarchyFeature.Instancing.INSTANCED));
    export("-o", glb);
    assertThat(instancedNodes(glb)).isZero();
    export("-o", glb, "--instance-groups");
    assertThat(instancedNodes(glb)).isOne();
    assertThat(names(glb)).contains("balls").doesNotContain("crates");

    level =
        Scenes.select(level, "crates")
            .after(
                HierarchyFeature.INSTANCING.set(
                    Targets.SELECTION, HierarchyFeature.Instancing.NEVER));
    export("-o", glb, "--preset", "web");
    assertThat(instancedNodes(glb)).isOne();
    assertThat(names(glb)).contains("crates").doesNotContain("balls");
  }

  @Test
  void godotsBodiesCostNoDrawCall() {
    level =
        Scenes.select(level, "crates")
            .after(GameplayFeature.COLLISION.set(Targets.SELECTION, Collision.Fit.BOX));
    export("--preset", "godot", "-o", folder.resolve("a.glb"));
    assertThat(names(folder.resolve("a.glb"))).contains("cube_body");
    assertThat(terminal.out().toString()).contains("4 draw calls");
  }

  @Test
  void aPageGetsItsFolder() {
    assertThat(export("-o", folder.resolve("site/index.html"))).isZero();
    assertThat(folder.resolve("site/index.html")).content().contains("<title>site</title>");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--preset web",
        "--preset none -o a.glb",
        "--preset web -o a.obj",
        "--preset web -o a.diorama",
        "--preset godot --instancing -o a.glb",
        "--preset web --max-texture=-1 -o a.glb",
        "--textures jpeg -o a.glb"
      })
  void optionsThatContradictEachOtherAreWrongUsage(String options) {
    Stream<String> words = Stream.of(options.split(" ", -1));
    assertThat(
            export(
                words.map(word -> word.startsWith("a.") ? folder.resolve(word) : word).toArray()))
        .isEqualTo(2);
  }
}
