package dev.diorama.editor.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.TestModels;
import dev.diorama.editor.RandomEdits;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Source;
import dev.diorama.editor.edit.Delete;
import dev.diorama.editor.edit.Duplicate;
import dev.diorama.editor.edit.State;
import dev.diorama.editor.spatial.World;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ProjectFileTest {
  @TempDir Path folder;

  static IntStream seeds() {
    return IntStream.range(0, 80);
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
    Document back = ProjectFile.read(first);
    assertThat(library(back)).isEqualTo(library(document));
    assertThat(save(back, "second.diorama")).hasSameBinaryContentAs(first);
    Path before = Scenes.export(placeAll(document), folder.resolve("a.glb"));
    Path after = Scenes.export(placeAll(back), folder.resolve("b.glb"));
    assertThat(TestModels.json(after).value()).isEqualTo(TestModels.json(before).value());
    assertThat(after).hasSameBinaryContentAs(before);
  }

  private static List<Object> library(Document document) {
    return List.of(
        document.images().mapToObj(document.model()::image).toList(),
        document.library().sources(),
        document.scene());
  }

  /** So that an export shows the library's models too, and the next names. */
  private static Document placeAll(Document document) {
    State state = new State(document);
    for (var model : document.library().models()) {
      state = Scenes.place(state, model.name(), 0, 0, 0);
    }
    return state.document();
  }

  @Test
  void aProjectOpensWholeAfterMovingWithItsSourcesGoneAndNamesNoAbsolutePath() throws IOException {
    Path source = TestModels.everything(folder.resolve("old/kit/figure.gltf"), false);
    Document document =
        Scenes.place(Scenes.empty().after(Scenes.importing(source)), "figure", 1, 2, 3).document();
    Path project = save(document, "old/level.diorama");
    assertThat(new String(entries(project).get("library.json"), StandardCharsets.UTF_8))
        .contains("\"kit/figure.gltf\"")
        .doesNotContain(folder.toString());
    Files.delete(source);
    Document back = ProjectFile.read(Files.move(project, folder.resolve("moved.diorama")));
    assertThat(back.library().sources())
        .extracting(Source::file)
        .containsExactly(folder.toRealPath().resolve("kit/figure.gltf"));
    assertThat(Scenes.export(back, folder.resolve("b.glb")))
        .hasSameBinaryContentAs(Scenes.export(document, folder.resolve("a.glb")));
  }

  @Test
  void deletedNodesAndTheirDataAreNotSaved() {
    State state = Scenes.open(TestModels.everything(folder.resolve("a.gltf"), false));
    Document emptied =
        Scenes.select(state, "figure|rock").after(new Duplicate()).after(new Delete()).document();
    assertThat(ProjectFile.read(save(emptied, "a.diorama")).nodes().size()).isEqualTo(9);
  }

  @Test
  void aNewerVersionIsRefusedByName() throws IOException {
    Map<String, byte[]> entries = entries(save(Document.empty(), "a.diorama"));
    entries.put("manifest.json", Blob.of("{\"format\": \"diorama\", \"version\": 7}").toArray());
    Path newer = zip(entries);
    assertThatThrownBy(() -> ProjectFile.read(newer))
        .hasMessageContainingAll("changed.diorama", "version 7", "newer");
  }

  @Test
  void aDamagedByteOrAMissingEndIsRefused() throws IOException {
    Document document =
        Scenes.open(TestModels.everything(folder.resolve("a.gltf"), false)).document();
    byte[] bytes = Files.readAllBytes(save(document, "a.diorama"));
    Path cut = Files.write(folder.resolve("cut.diorama"), Arrays.copyOf(bytes, bytes.length - 30));
    assertThatThrownBy(() -> ProjectFile.read(cut))
        .hasMessageContainingAll("cut.diorama", "cut short");
    bytes[new String(bytes, StandardCharsets.ISO_8859_1).indexOf("IDAT") + 6] ^= 1;
    Path flipped = Files.write(folder.resolve("flipped.diorama"), bytes);
    assertThatThrownBy(() -> ProjectFile.read(flipped))
        .hasMessageContainingAll("flipped.diorama", "checksum");
  }

  @Test
  void anyMutationOpensAndWorksOrIsRefused() throws IOException {
    Random random = new Random(5);
    int refused = 0;
    int tries = 0;
    for (int seed = 0; seed < 6; seed++) {
      Map<String, byte[]> sound =
          entries(save(new RandomEdits(seed, folder).after(40), "a.diorama"));
      List<String> names = new ArrayList<>(sound.keySet());
      names.removeIf(name -> name.startsWith("blobs/") || sound.get(name).length == 0);
      for (int i = 0; i < 50; i++, tries++) {
        Map<String, byte[]> entries = new LinkedHashMap<>(sound);
        entries.compute(
            names.get(random.nextInt(names.size())),
            (name, bytes) -> mutate(name, bytes.clone(), random));
        Document opened;
        try {
          opened = ProjectFile.read(zip(entries));
        } catch (Refusal _) {
          refused++;
          continue;
        }
        World.of(opened).bounds();
        Document edited =
            new State(opened, Selection.all(opened)).after(new Duplicate()).document();
        ProjectFile.read(save(placeAll(edited), "again.diorama"));
        Scenes.export(placeAll(edited), folder.resolve("out.glb"));
      }
    }
    assertThat(refused).isBetween(tries / 10, tries * 9 / 10);
  }

  /** Changes a digit of a JSON entry, or the lowest byte of a number in a column. */
  private static byte[] mutate(String name, byte[] bytes, Random random) {
    int at = random.nextInt(bytes.length);
    if (name.endsWith(".json")) {
      while (at > 0 && !Character.isDigit(bytes[at])) {
        at--;
      }
      bytes[at] = (byte) ('0' + random.nextInt(10));
    } else {
      bytes[at & ~3] = (byte) random.nextInt(12);
    }
    return bytes;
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
