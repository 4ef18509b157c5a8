package dev.diorama.editor.feature.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.Blob;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.exr.Heightmap;
import dev.diorama.assets.image.Images;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.State;
import dev.diorama.editor.feature.lighting.Environment;
import dev.diorama.editor.spatial.World;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KitFormatsTest {
  private static final String TRIANGLE = "v 0 0 0\nv %d 0 0\nv 0 1 0\nf 1 2 3\n";

  @TempDir Path folder;

  private Path zip(int width) throws IOException {
    Path zip = folder.resolve("props.zip");
    try (var out = new ZipOutputStream(Files.newOutputStream(zip))) {
      for (var file :
          Map.of(
                  "obj/flag.obj",
                  TRIANGLE.formatted(width),
                  "stl/flag.stl",
                  "never read",
                  "__MACOSX/._flag.obj",
                  "")
              .entrySet()) {
        out.putNextEntry(new ZipEntry(file.getKey()));
        out.write(file.getValue().getBytes(StandardCharsets.UTF_8));
      }
    }
    return zip;
  }

  @Test
  void aZipImportsEachModelOnceAndReloads() throws IOException {
    List<String> warnings = new ArrayList<>();
    State state =
        Scenes.place(
            Scenes.empty()
                .after(Scenes.prepare(new Import(zip(1)), Document.empty(), warnings::add)),
            "flag",
            0,
            0,
            0);
    assertThat(warnings).isEmpty();
    assertThat(state.document().library().models())
        .extracting(LibraryModel::category)
        .containsExactly("props/obj");
    zip(5);
    assertThat(World.of(Scenes.send(state, "{'do': 'reload'}").document()).bounds().size().x)
        .isEqualTo(5);
    assertThat(World.of(Scenes.open(zip(3)).document()).bounds().size().x).isEqualTo(3);
  }

  @Test
  void aModelWhoseBestFileIsDamagedComesFromTheNext() {
    TestModels.write(folder.resolve("kit/glb/flag.glb"), Blob.of("damaged"));
    TestModels.write(folder.resolve("kit/obj/flag.obj"), Blob.of(TRIANGLE.formatted(2)));
    List<String> warnings = new ArrayList<>();
    var update =
        (LibraryUpdate)
            Scenes.prepare(new Import(folder.resolve("kit")), Document.empty(), warnings::add);
    assertThat(update.models()).hasSize(1);
    assertThat(warnings).singleElement().asString().contains("flag.glb");
  }

  @Test
  void anEmptyListOfFilesIsRefused() {
    assertThatThrownBy(() -> Scenes.importing()).hasMessageContaining("nothing to import");
  }

  @Test
  void anExrIsASkyOrAMapByItsShapeAndName() {
    float[] half = new float[32];
    Arrays.fill(half, 0.5f);
    Blob exr = new Heightmap(8, 4, half).encode(Heightmap.HeightFormat.EXR);
    Stream.of("dusk", "rock_rough_2k", "rock_diff_2k")
        .forEach(name -> TestModels.write(folder.resolve("set/" + name + ".exr"), exr));
    Document document = Scenes.withModels(Scenes.empty(), folder.resolve("set")).document();
    assertThat(Environment.PANORAMA.get(document, 0).name()).isEqualTo("dusk.exr");
    assertThat(
            Stream.of("rock_rough_2k", "rock_diff_2k")
                .map(name ->
                    Images.decode(document.model().image(Scenes.image(document, name)).bytes())
                            .rgba()[0]
                        & 255))
        .containsExactly(128, 188);
  }
}
