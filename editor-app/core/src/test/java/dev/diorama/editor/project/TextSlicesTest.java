package dev.diorama.editor.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.TestModels;
import dev.diorama.editor.RandomEdits;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.feature.library.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextSlicesTest {
  /** Nearly every record is then a slice of its own. */
  private static final int TINY = 100;

  @TempDir Path folder;
  private int passes;

  private String textOf(Document document, String name) throws IOException {
    ProjectFile.write(document, folder.resolve(name), Progress.NONE);
    return Files.readString(folder.resolve(name));
  }

  private Outcome<Document> read(String text, int sliceBytes) {
    StoredParts parts = TextContainer.parts(folder.resolve("a.dscene"), Blob.of(text));
    passes = 0;
    Supplier<InputStream> counted =
        () -> {
          passes++;
          return parts.text().get();
        };
    return ProjectReader.read(
        new StoredParts(counted, parts.results(), parts.blobs()),
        ProjectFile.folderOf(folder.resolve("a.dscene")),
        sliceBytes);
  }

  private String small() throws IOException {
    return textOf(
        Scenes.open(TestModels.everything(folder.resolve("a.gltf"), false)).document(), "a.dscene");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void slicesGiveWhatTheWholeTextGives(int seed) throws IOException {
    String text = textOf(new RandomEdits(seed, folder).after(40), "a.dscene");
    String whole = textOf(read(text, 0).value(), "whole.dscene");

    Document sliced = read(seed % 2 == 0 ? text : text.replace("\n", "\r\n"), TINY).value();

    assertThat(passes).isEqualTo(1);
    assertThat(textOf(sliced, "sliced.dscene")).isEqualTo(whole);
  }

  @Test
  void aBraceThatBeginsALineButNoRecordChangesNothing() throws IOException {
    String text = small();

    Document read = read(text.replace("\"gltf\":{", "\"gltf\":\n{"), TINY).value();

    assertThat(passes).isEqualTo(2);
    assertThat(textOf(read, "again.dscene")).isEqualTo(text);
  }

  @Test
  void messagesCountTheLinesOfAllSlices() throws IOException {
    String text = small();
    int at = text.lastIndexOf("\"mesh\":\"") + "\"mesh\":\"".length();
    long line = text.substring(0, at).lines().count();
    String dangling = text.substring(0, at) + "0123456789abcdef" + text.substring(at + 16);

    assertThat(read(dangling, TINY).warnings())
        .anyMatch(warning -> warning.startsWith("line " + line + " names a mesh"));
    assertThatThrownBy(() -> read(text.substring(0, at) + "x" + text.substring(at), TINY))
        .hasMessageStartingWith("line " + line + ":");
  }

  @Test
  void aKeyThatTwoSlicesHaveAndTextAfterTheEndAreRefused() throws IOException {
    String text = small();
    int start = text.indexOf("\n{\"node\":") + 1;
    String record = text.substring(start, text.indexOf("\n\n", start) + 2);

    assertThatThrownBy(() -> read(text.replace("\"end\"]", record + "\"end\"]"), TINY))
        .hasMessageContaining("another node with the key");
    assertThatThrownBy(() -> read(text + text, TINY))
        .hasMessageContaining("after the project's end");
  }
}
