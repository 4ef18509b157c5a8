package dev.diorama.assets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SideFilesTest {
  @TempDir Path folder;

  /** An OBJ that names a material library, which names these images. */
  private void export(String name, String... images) {
    Path main = folder.resolve(name);
    SideFiles.write(
        main,
        beside -> {
          String library =
              Arrays.stream(images)
                  .map(image -> beside.add(image, "png", Blob.of(image)))
                  .collect(Collectors.joining("\n"));
          String text = "mtllib " + beside.add(FileNames.stem(main), "mtl", Blob.of(library));
          return Blob.of(text)::writeTo;
        });
  }

  private Path image(String name) {
    return folder.resolve(SideFiles.name(name, Blob.of(name).hash(), "png"));
  }

  @Test
  void aSecondExportRemovesWhatOnlyTheFirstUsed() {
    export("level.obj", "wood", "stone");
    export("level.obj", "wood", "brick");
    assertThat(image("stone")).doesNotExist();
    assertThat(image("wood")).exists();
    assertThat(folder.toFile().list()).hasSize(4);
  }

  @Test
  void whatAnotherModelOrACopyOfTheOldOneUsesStays() throws IOException {
    export("other.obj", "stone");
    export("level.obj", "wood", "stone");
    export("level.obj", "moss");
    assertThat(image("stone")).exists();
    assertThat(image("wood")).doesNotExist();

    Files.copy(folder.resolve("level.obj"), folder.resolve("backup.obj"));
    export("level.obj", "brick");
    assertThat(image("moss")).exists();
  }

  @Test
  void anImageThatWasPaintedOnStaysAndSoDoesOneThatTheOldExportNeverNamed() throws IOException {
    export("level.obj", "wood");
    Files.writeString(image("wood"), "painted");
    Files.writeString(image("stone"), "stone");
    export("level.obj", "brick");
    assertThat(image("wood")).hasContent("painted");
    assertThat(image("stone")).exists();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aLinkThatWaitsUnderASideFilesNameIsNotWrittenThrough(@TempDir Path elsewhere)
      throws IOException {
    Files.createSymbolicLink(image("wood"), elsewhere.resolve("target"));
    export("level.obj", "wood");
    assertThat(elsewhere).isEmptyDirectory();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void throughALinkTheyGoBesideItsTargetWhereTheStaleOnesAreRemoved() throws IOException {
    Path game = Files.createDirectory(folder.resolve("game"));
    Path link = Files.createSymbolicLink(folder.resolve("level.obj"), Path.of("game/real.obj"));
    export("level.obj", "wood");
    export("level.obj", "brick");
    assertThat(link).isSymbolicLink();
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("game", "level.obj");
    assertThat(game.toFile().list())
        .hasSize(3)
        .contains("real.obj", FileNames.name(image("brick")));
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void theyAreAsPrivateAsTheFileThatIsReplaced() throws IOException {
    var ownerOnly = PosixFilePermissions.fromString("rw-------");
    Files.setPosixFilePermissions(Files.createFile(folder.resolve("level.obj")), ownerOnly);
    export("level.obj", "wood");
    assertThat(Files.getPosixFilePermissions(image("wood"))).isEqualTo(ownerOnly);
  }

  @Test
  void anExportThatRunsOutOfMemoryOrIsCancelledLeavesNothing() {
    for (Runnable failure :
        List.<Runnable>of(
            () -> {
              throw new OutOfMemoryError();
            },
            () -> {
              throw new CancellationException();
            })) {
      assertThatThrownBy(() ->
              SideFiles.write(
                  folder.resolve("level.gltf"),
                  sideFiles -> {
                    sideFiles.add("wood", "png", Blob.of("wood"));
                    return _ -> failure.run();
                  }))
          .isInstanceOfAny(OutOfMemoryError.class, CancellationException.class);
      assertThat(folder).isEmptyDirectory();
    }
  }
}
