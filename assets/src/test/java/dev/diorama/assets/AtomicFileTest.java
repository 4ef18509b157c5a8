package dev.diorama.assets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicFileTest {
  @TempDir Path folder;

  @Test
  void aWriteThatFailsLeavesTheOldFileAndNothingElse() throws IOException {
    Path file = Files.writeString(folder.resolve("level.glb"), "old");
    assertThatThrownBy(() ->
            AtomicFile.write(
                file,
                out -> {
                  out.write(new byte[1 << 20]);
                  throw new IOException("No space left on device");
                }))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll("level.glb", "No space left", "Free some space");
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("level.glb");
  }

  @Test
  void aLinkIsFollowedAndPermissionsAreKept() throws IOException {
    Path target = Files.writeString(folder.resolve("target"), "old");
    Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rw-r-----"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("target"));
    AtomicFile.write(link, Blob.of("new")::writeTo);
    assertThat(link).isSymbolicLink();
    assertThat(target).hasContent("new");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(target)))
        .isEqualTo("rw-r-----");
  }

  @Test
  void aSideFileThatSomeoneHasChangedIsNotOverwritten() throws IOException {
    Blob content = Blob.of("pixels");
    String[] names = new String[3];
    for (int i = 0; i < names.length; i++) {
      int run = i;
      SideFiles.write(
          folder.resolve("a.gltf"), beside -> names[run] = beside.add("../wall", "png", content));
      if (i == 1) {
        Files.writeString(folder.resolve(names[1]), "painted");
      }
    }
    assertThat(names[1]).isEqualTo(names[0]).matches("_wall-[0-9a-f]{12}\\.png");
    assertThat(folder.resolve(names[0])).hasContent("painted");
    assertThat(folder.resolve(names[2])).hasContent("pixels");
  }
}
