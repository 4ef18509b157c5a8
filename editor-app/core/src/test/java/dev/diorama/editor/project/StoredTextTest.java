package dev.diorama.editor.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.Zstandard;
import dev.diorama.editor.RandomEdits;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.feature.library.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoredTextTest {
  /** Nearly every record is then a slice of its own. */
  private static final int TINY = 100;

  @TempDir Path folder;
  private boolean wasSliced;

  private String textOf(Document document, String name) throws IOException {
    ProjectFile.write(document, folder.resolve(name), Progress.NONE);
    return Files.readString(folder.resolve(name));
  }

  private Outcome<Document> read(String text, int sliceBytes) {
    return read(StoredText.plain(Blob.of(text)), sliceBytes);
  }

  private Outcome<Document> read(StoredText text, int sliceBytes) {
    StoredParts beside = TextContainer.parts(folder.resolve("a.dscene"), Blob.of(""));
    StoredParts parts = new StoredParts(text, beside.results(), beside.blobs());
    Path from = ProjectFile.folderOf(folder.resolve("a.dscene"));
    wasSliced = sliceBytes > 0 && ProjectReader.parseInSlices(parts, from, sliceBytes).isPresent();
    return ProjectReader.read(parts, from, sliceBytes);
  }

  private static StoredText inTwoFrames(String text, int cut) {
    List<Blob> frames =
        Stream.of(text.substring(0, cut), text.substring(cut))
            .map(piece -> Zstandard.compress(Blob.of(piece)))
            .toList();
    return new StoredText(
        Blob.collect(out -> {
          for (Blob frame : frames) {
            frame.writeTo(out);
          }
        }),
        true);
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

    assertThat(wasSliced).isTrue();
    assertThat(textOf(sliced, "sliced.dscene")).isEqualTo(whole);
  }

  @Test
  void aBraceThatBeginsALineButNoRecordChangesNothing() throws IOException {
    String text = small();

    Document read = read(text.replace("\"gltf\":{", "\"gltf\":\n{"), TINY).value();

    assertThat(wasSliced).isFalse();
    assertThat(textOf(read, "again.dscene")).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 12, 27})
  void aFrameMayBeginAnywhereInARecord(int offset) throws IOException {
    String text = small();
    StoredText packed = inTwoFrames(text, text.lastIndexOf("{\"node\":") + offset);
    assertThat(packed.slices(TINY)).hasSize(2);
    Document read = read(packed, TINY).value();
    assertThat(wasSliced).isEqualTo(offset == 0);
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
