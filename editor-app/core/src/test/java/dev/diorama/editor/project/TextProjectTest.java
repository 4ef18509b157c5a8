package dev.diorama.editor.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.Progress;
import dev.diorama.assets.TestModels;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.TestFront;
import dev.diorama.editor.feature.library.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextProjectTest {
  @TempDir Path folder;
  private Path file;

  @BeforeEach
  void saveALevel() {
    file = folder.resolve("level.dscene");
    ProjectFile.write(
        Scenes.send(
                Scenes.withShapes()
                    .after(
                        Scenes.importing(
                            TestModels.write(folder.resolve("moss.png"), TestModels.png(1)))),
                "{'do':'place','model':'ground','name':'lawn'}",
                "{'do':'place','model':'cube','name':'a'}",
                "{'do':'place','model':'cube','name':'b','parent':'a'}",
                "{'do':'scatter','name':'wood','models':['sphere'],'over':['lawn'],'avoid':['a'],'density':0.5}")
            .document(),
        file,
        Progress.NONE);
  }

  private void edit(String... commands) {
    ProjectFile.write(
        Scenes.send(Scenes.open(file), commands).document(), file, file, Progress.NONE);
  }

  private List<String> blobs() {
    return RecoveryFolder.list(folder.resolve("level.data")).stream().map(FileNames::name).toList();
  }

  @Test
  void movingANodeChangesOneLineAndSavingAgainNone() throws IOException {
    List<String> before = Files.readAllLines(file);
    edit();
    assertThat(Files.readAllLines(file)).isEqualTo(before);
    edit("{'do':'move','nodes':'b','offset':[1,0,0]}");
    assertThat(Files.readAllLines(file))
        .hasSameSizeAs(before)
        .filteredOn(line -> !before.contains(line))
        .singleElement()
        .asString()
        .contains("\"name\":\"b\",\"position\":[1,0,0]");
  }

  @Test
  void convertedLineEndsStayAndDoNoHarm() throws IOException {
    List<String> names = Scenes.names(Scenes.read(file));
    String converted = Files.readString(file).replace("\n", "\r\n");
    Files.writeString(file, converted);
    edit();
    assertThat(file).hasContent(converted).hasSize(converted.length());
    assertThat(Scenes.names(Scenes.read(file))).isEqualTo(names);
  }

  @Test
  void blobsThatAreNoLongerUsedGoAndOtherFilesStay() throws IOException {
    Files.writeString(folder.resolve("level.data/notes.txt"), "mine");
    assertThat(blobs()).contains(TestModels.png(1).hash());
    edit("{'do':'unload-textures','textures':['moss']}");
    assertThat(blobs()).doesNotContain(TestModels.png(1).hash()).contains("notes.txt");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aLinkInTheDataFolderIsNeverWrittenThrough() throws IOException {
    Path secret = Files.writeString(folder.resolve("secret"), "keep");
    Files.delete(folder.resolve("level.data/results"));
    Files.createSymbolicLink(folder.resolve("level.data/results"), secret);
    List<String> names = Scenes.names(Scenes.read(file));
    edit();
    assertThat(secret).hasContent("keep");
    assertThat(Scenes.names(Scenes.read(file))).isEqualTo(names).hasSizeGreaterThan(20);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
"""
"name":"b" | "nmae":"b" | Did you mean "name"?
"name":"b" | "name":"b","position":[1,2] | position must be [x, y, z]
"name":"b" | "name":"b",, | JSON is damaged
""")
  void aMistakeByHandIsNamedByItsLine(String right, String wrong, String words) throws IOException {
    List<String> lines = Files.readAllLines(file);
    int line =
        1
            + IntStream.range(0, lines.size())
                .filter(at -> lines.get(at).contains(right))
                .findFirst()
                .orElseThrow();
    Files.writeString(file, Files.readString(file).replace(right, wrong));
    assertThatThrownBy(() -> Scenes.read(file))
        .hasMessageContainingAll("level.dscene", "line " + line, words);
  }

  @Test
  void theEditorTakesInAChangeOnDiskOrAsksIfThereIsUnsavedWork() {
    try (TestFront front = new TestFront(folder.resolve("home")).open(file)) {
      edit("{'do':'delete','nodes':'b'}");
      front.await(() -> !Scenes.names(front.document()).contains("b"));
      front
          .workspace
          .session()
          .apply(new Place(front.document().library().models().getFirst().root(), new Vector3d()));
      edit("{'do':'delete','nodes':'wood'}");
      front.await(() -> !front.questions.isEmpty());
      assertThat(front.questions).containsExactly("Reopen level.dscene?");
      assertThat(Scenes.names(front.document())).contains("wood");
    }
  }
}
