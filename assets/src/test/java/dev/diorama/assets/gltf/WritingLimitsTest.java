package dev.diorama.assets.gltf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.Sketch;
import dev.diorama.assets.Validator;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonText;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is written can be read again, and what could not be is not written. */
class WritingLimitsTest {
  @TempDir Path folder;

  private static Model withViews(int count, Blob bytes) {
    ModelEditor model = Model.EMPTY.edit();
    for (int view = 0; view < count; view++) {
      model.add(Kind.VIEW, JsonObject.EMPTY, bytes);
    }
    return model.build();
  }

  private static Model withExtras(Json extras) {
    ModelEditor model = Model.EMPTY.edit();
    model.nodes().setRest(model.nodes().add(), JsonObject.EMPTY.with("extras", extras));
    return model.build();
  }

  private static Json nested(int levels) {
    return JsonText.parse(Blob.of("[".repeat(levels) + "]".repeat(levels)));
  }

  @Test
  void aGlbOverTwoGibibytesIsRefusedBeforeAnythingIsWritten() {
    Model large = withViews(2048, Blob.of(new byte[1 << 20]));
    assertThatThrownBy(() -> GltfWriter.writeGlb(large, folder.resolve("a.glb"), Progress.NONE))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll("a.glb", "2 GiB", ".gltf");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aGltfSpreadsItsViewsOverBuffersThatCanBeRead() throws IOException {
    ModelEditor model = Model.EMPTY.edit();
    for (int view = 0; view < 5; view++) {
      model.add(Kind.VIEW, JsonObject.EMPTY, Blob.of(String.valueOf(view).repeat(999)));
    }
    Path file = folder.resolve("a.gltf");
    GltfWriter.writeGltf(model.build(), file, 2000, Progress.NONE);
    assertThat(folder.toFile().listFiles()).hasSize(4).allMatch(each -> each.length() <= 2000);
    Model back = Sketch.read(file);
    for (int view = 0; view < 5; view++) {
      assertThat(back.view(view).bytes()).isEqualTo(model.get(Kind.VIEW, view).bytes());
    }
    Validator.assertValid(file);
  }

  @Test
  void aGltfWhoseJsonIsTooLargeIsRefused() {
    Model wordy = withExtras(Json.of("x".repeat(3000)));
    assertThatThrownBy(
            () -> GltfWriter.writeGltf(wordy, folder.resolve("a.gltf"), 2000, Progress.NONE))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("The JSON of");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void theDeepestExtrasThatAreReadCanBeWrittenAndWrappedButNoDeeperOnes() {
    Path file = folder.resolve("a.glb");
    GltfWriter.writeGlb(withExtras(nested(497)), file, Progress.NONE);
    Json wrapped = Sketch.read(file).nodes().rest(0);
    for (int level = 0; level < 20; level++) {
      wrapped = JsonObject.EMPTY.with("record", wrapped);
    }
    String text = JsonText.write(wrapped);
    assertThat(JsonText.write(JsonText.parse(Blob.of(text)))).isEqualTo(text);

    assertThatThrownBy(() -> GltfWriter.writeGlb(withExtras(nested(498)), file, Progress.NONE))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("500 levels");
    Path deeper =
        new Sketch()
            .write(
                folder.resolve("b.gltf"),
                "'nodes':[{'extras':%s}]".formatted(JsonText.write(nested(498))));
    assertThatThrownBy(() -> Sketch.read(deeper))
        .hasMessageContaining("nests deeper than 500 levels");
  }

  @Test
  void aVeryLongMemberNameComesBack() {
    Model model = withExtras(JsonObject.EMPTY.with("k".repeat(100_000), 1));
    GltfWriter.writeGlb(model, folder.resolve("a.glb"), Progress.NONE);
    assertThat(Sketch.read(folder.resolve("a.glb")).nodes().rest(0))
        .isEqualTo(model.nodes().rest(0));
  }

  @Test
  void aGltfThatIsWrittenThroughALinkOpensByBothNames(@TempDir Path elsewhere) throws IOException {
    Path link =
        Files.createSymbolicLink(
            Files.createDirectory(folder.resolve("links")).resolve("link.gltf"),
            elsewhere.resolve("real.gltf"));
    GltfWriter.writeGltf(Sketch.read(Sketch.courtyard(folder)), link, Progress.NONE);
    Validator.assertValid(elsewhere.resolve("real.gltf"));
    GltfFile read = GltfReader.read(link, ReadAccess.STRICT, Progress.NONE);
    assertThat(read.warnings()).isEmpty();
    assertThat(read.sources()).hasSize(2);
    assertThat(read.imageFiles()).hasSize(1);
  }
}
