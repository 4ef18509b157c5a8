package dev.diorama.editor.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.Validator;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.editor.Exported;
import dev.diorama.editor.RandomEdits;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.TestFront;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Source;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.hierarchy.Delete;
import dev.diorama.editor.feature.hierarchy.Duplicate;
import dev.diorama.editor.feature.library.AddShapes;
import dev.diorama.editor.feature.library.Outcome;
import dev.diorama.editor.feature.library.Place;
import dev.diorama.editor.feature.lighting.Environment;
import dev.diorama.editor.feature.preset.Preset;
import dev.diorama.editor.spatial.World;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ProjectFileTest {
  @TempDir Path folder;

  static IntStream seeds() {
    // These meet rare cases: recipes in each other's inputs or in the active group, deleted parts,
    // joints that have left their placement, and properties in another order than their defaults.
    IntStream rare =
        IntStream.of(149, 158, 193, 239, 358, 533, 606, 1188, 1333, 1832, 1896, 2074, 2172);
    return IntStream.concat(IntStream.range(0, Integer.getInteger("diorama.seeds", 70)), rare)
        .distinct();
  }

  private Path save(Document document, String name) {
    ProjectFile.write(document, folder.resolve(name), Progress.NONE);
    return folder.resolve(name);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void anyDocumentSurvivesSaveAndOpen(int seed) {
    Document document = new RandomEdits(seed, folder).after(40);
    Path first = save(document, "first.diorama");
    Document back = Scenes.read(first);
    assertThat(library(back)).isEqualTo(library(document));
    assertThat(save(back, "second.diorama")).hasSameBinaryContentAs(first);
    assertThat(Exported.tree(Scenes.export(placeAll(back), folder.resolve("b.glb"))))
        .isEqualTo(Exported.tree(Scenes.export(placeAll(document), folder.resolve("a.glb"))));
  }

  private static List<Object> library(Document document) {
    return List.of(
        Set.copyOf(document.library().sources()),
        document.library().models().stream().map(LibraryModel::name).toList(),
        document.scene());
  }

  /** So that an export shows the library's models too. */
  private static Document placeAll(Document document) {
    State state = new State(document);
    for (var model : document.library().models()) {
      state =
          state.after(
              new Place(
                  model.root(), "placed", new Vector3d(), new Vector3d(), new Vector3d(1), -1));
    }
    return state.document();
  }

  @Test
  void aProjectOpensWholeAfterMovingWithItsSourcesGoneAndNamesNoAbsolutePath() throws IOException {
    Path source = TestModels.everything(folder.resolve("old/kit/figure.gltf"), false);
    Document document =
        Scenes.place(Scenes.empty().after(Scenes.importing(source)), "figure", 1, 2, 3).document();
    Path project = save(document, "old/level.diorama");
    assertThat(new String(entries(project).get("scene.dscene"), StandardCharsets.UTF_8))
        .contains("\"kit/figure.gltf\"")
        .doesNotContain(folder.toString());
    Files.delete(source);
    Document back = Scenes.read(Files.move(project, folder.resolve("moved.diorama")));
    assertThat(back.library().sources())
        .extracting(Source::file)
        .containsExactly(folder.toRealPath().resolve("kit/figure.gltf"));
    assertThat(Exported.tree(Scenes.export(back, folder.resolve("b.glb"))))
        .isEqualTo(Exported.tree(Scenes.export(document, folder.resolve("a.glb"))));
  }

  @Test
  void deletedNodesAndTheirDataAreNotSaved() {
    State state = Scenes.open(TestModels.everything(folder.resolve("a.gltf"), false));
    Document emptied =
        Scenes.select(state, "figure|rock")
            .after(new Duplicate(Targets.SELECTION))
            .after(new Delete(Targets.SELECTION))
            .document();
    assertThat(Scenes.read(save(emptied, "a.diorama")).nodes().size()).isEqualTo(9);
  }

  @Test
  void aNewerVersionIsRefusedByName() throws IOException {
    Map<String, byte[]> entries = entries(save(Document.empty(), "a.diorama"));
    entries.put("manifest.json", Blob.of("{\"format\": \"diorama\", \"version\": 7}").toArray());
    Path newer = zip(entries);
    assertThatThrownBy(() -> Scenes.read(newer))
        .hasMessageContainingAll("changed.diorama", "version 7", "newer");
  }

  @Test
  void aMissingEndIsRefusedAndADamagedBlobCostsOnlyItsTexture() throws IOException {
    Document document =
        Scenes.open(TestModels.everything(folder.resolve("a.gltf"), false)).document();
    byte[] bytes = Files.readAllBytes(save(document, "a.diorama"));
    Path cut = Files.write(folder.resolve("cut.diorama"), Arrays.copyOf(bytes, bytes.length - 30));
    assertThatThrownBy(() -> Scenes.read(cut)).hasMessageContainingAll("cut.diorama", "cut short");
    bytes[new String(bytes, StandardCharsets.ISO_8859_1).indexOf("IDAT") + 6] ^= 1;
    Path flipped = Files.write(folder.resolve("flipped.diorama"), bytes);
    try (TestFront front = new TestFront(folder).open(flipped)) {
      assertThat(front.warnings)
          .singleElement()
          .asString()
          .contains("flipped.diorama", "The texture", "checksum");
      assertThat(Scenes.names(front.document())).isEqualTo(Scenes.names(document));
      assertThat(front.saveTo(flipped).questions)
          .containsExactly("flipped.diorama could not be read whole");
      assertThat(flipped).hasBinaryContent(bytes);
    }
  }

  @Test
  void anyMissingBlobCostsWhatItNamesAndLeavesAValidScene() throws IOException {
    Document document =
        Scenes.send(
                new State(
                    AddShapes.into(
                        Scenes.open(TestModels.everything(folder.resolve("a.gltf"), false))
                            .document())),
                "{'do':'place','model':'ground','name':'lawn'}",
                "{'do':'scatter','models':['cube'],'over':['lawn'],'density':0.1}")
            .document();
    Map<String, byte[]> sound = entries(save(document, "a.diorama"));
    for (String blob : sound.keySet().stream().filter(name -> name.startsWith("blobs/")).toList()) {
      Map<String, byte[]> entries = new LinkedHashMap<>(sound);
      entries.remove(blob);
      Outcome<Document> read = ProjectFile.read(zip(entries));
      assertThat(Scenes.names(read.value()))
          .containsAll(
              Scenes.names(document).stream().filter(name -> !name.startsWith("cube")).toList());
      assertThat(read.warnings().isEmpty()).as(blob).isEqualTo(!read.isPartial());
      Validator.assertValid(Scenes.export(read.value(), folder.resolve("out.glb")));
    }
  }

  @Test
  void theDeepestExtrasThatAModelMayHaveSurviveAProject() {
    String deep = "[".repeat(496) + "]".repeat(496);
    State state =
        Scenes.open(
            TestModels.gltf(
                folder.resolve("a.gltf"), "\"nodes\": [{\"extras\": %s}]".formatted(deep)));
    assertThat(
            Scenes.reopened(state, folder.resolve("a.diorama"))
                .document()
                .nodes()
                .rest(0)
                .toString())
        .contains(deep);
  }

  @Test
  void aProjectThatIsJoinedToAnotherStaysWhole() {
    Document level =
        Scenes.send(
                Scenes.withShapes(),
                "{'do':'place','model':'ground','name':'lawn'}",
                "{'do':'scatter','name':'wood','models':['cube'],'over':['lawn'],'density':0.1}",
                "{'do':'place','model':'sphere','name':'note'}",
                "{'do':'set','nodes':'note','field':'exported','value':false}",
                "{'do':'set','field':'environment.exposure','value':2}",
                "{'do':'save-preset','name':'site','path':'a.glb','groups':['wood']}")
            .document();
    Path project = save(level, "level.diorama");
    Path more = TestModels.everything(folder.resolve("more.gltf"), false);
    for (Path base : Arrays.asList(project, null)) {
      State joined =
          Scenes.reopened(
              new State(
                  Opener.open(List.of(project, more), base, ReadAccess.STRICT, Progress.NONE)
                      .value()),
              folder.resolve("joined.diorama"));
      Document document = joined.document();
      assertThat(Scenes.names(document)).containsAll(Scenes.names(level)).contains("more", "rock");
      assertThat(document.library().models()).hasSize(5);
      assertThat(document.is(Flag.NOT_EXPORTED, Scenes.node(document, "note"))).isTrue();
      assertThat(Environment.of(document).exposure()).isEqualTo(2);
      assertThat(Preset.all(document).getFirst().groups())
          .isEqualTo(Ids.of(Scenes.node(document, "wood")));
      assertThat(
              Scenes.nodes(
                      Scenes.send(
                              joined,
                              "{'do':'set','nodes':'wood','field':'scatter.density','value':1}")
                          .document(),
                      "cube.*")
                  .count())
          .isGreaterThan(40);
    }
  }

  @Test
  @Tag("slow")
  void anyMutationOpensAndWorksOrIsRefused() throws IOException {
    Random random = new Random(5);
    int refused = 0;
    int tries = 0;
    for (int seed = 0; seed < 6; seed++) {
      Map<String, byte[]> sound =
          entries(save(new RandomEdits(seed, folder).after(40), "a.diorama"));

      for (int i = 0; i < 50; i++, tries++) {
        Map<String, byte[]> entries = new LinkedHashMap<>(sound);
        entries.compute(
            "scene.dscene",
            (_, bytes) ->
                mutate(new String(bytes, StandardCharsets.UTF_8), random)
                    .getBytes(StandardCharsets.UTF_8));
        Document opened;
        try {
          opened = Scenes.read(zip(entries));
        } catch (Refusal _) {
          refused++;
          continue;
        }
        World.of(opened).bounds();
        Document edited =
            new State(opened, Selection.all(opened))
                .after(new Duplicate(Targets.SELECTION))
                .document();
        Scenes.read(save(placeAll(edited), "again.diorama"));
        Scenes.export(placeAll(edited), folder.resolve("out.glb"));
      }
    }
    assertThat(refused).isBetween(1, tries * 9 / 10);
  }

  /** Changes a digit, drops a record, or puts one key in another's place. */
  private static String mutate(String text, Random random) {
    int kind = random.nextInt(3);
    List<MatchResult> places =
        Pattern.compile(List.of("\\d", "(?m)^\\{.*\n.*\n\n", "\"\\p{XDigit}{16}\"").get(kind))
            .matcher(text)
            .results()
            .toList();
    MatchResult at = places.get(random.nextInt(places.size()));
    return text.substring(0, at.start())
        + (kind == 1 ? "" : places.get(random.nextInt(places.size())).group())
        + text.substring(at.end());
  }

  private static Map<String, byte[]> entries(Path file) throws IOException {
    Map<String, byte[]> entries = new LinkedHashMap<>();
    try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(file))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        entries.put(entry.getName(), zip.readAllBytes());
      }
    }
    return entries;
  }

  private Path zip(Map<String, byte[]> entries) throws IOException {
    Path file = folder.resolve("changed.diorama");
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      for (var entry : entries.entrySet()) {
        zip.putNextEntry(new ZipEntry(entry.getKey()));
        zip.write(entry.getValue());
      }
    }
    return file;
  }
}
