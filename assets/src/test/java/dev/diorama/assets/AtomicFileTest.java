package dev.diorama.assets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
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
  @DisabledOnOs(OS.WINDOWS)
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
          folder.resolve("a.gltf"),
          sideFiles -> {
            names[run] = sideFiles.add("../wall", "png", content);
            return Blob.of("{}")::writeTo;
          });
      if (i == 1) {
        Files.writeString(folder.resolve(names[1]), "painted");
      }
    }
    assertThat(names[1]).isEqualTo(names[0]).matches("_wall-[0-9a-f]{12}\\.png");
    assertThat(folder.resolve(names[0])).hasContent("painted");
    assertThat(folder.resolve(names[2])).hasContent("pixels");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void theOwnerTheGroupAndExtendedAttributesAreKept() throws IOException {
    Path file = Files.writeString(folder.resolve("level.glb"), "the old, longer content");
    assumeTrue(Files.getAttribute(file, "unix:uid").equals(0), "only root may give a file away");
    Files.setAttribute(file, "unix:uid", 1234);
    Files.setAttribute(file, "unix:gid", 4321);
    boolean hasAttributes = Files.getFileStore(file).supportsFileAttributeView("user");
    if (hasAttributes) {
      Files.setAttribute(file, "user:tag", new byte[] {7});
    }
    AtomicFile.write(file, Blob.of("new")::writeTo);
    assertThat(file).hasContent("new");
    assertThat(Files.readAttributes(file, "unix:uid,gid"))
        .isEqualTo(Map.of("uid", 1234, "gid", 4321));
    if (hasAttributes) {
      assertThat(Files.getAttribute(file, "user:tag")).isEqualTo(new byte[] {7});
    }
  }

  /** Begins an export with a side file, says so, and waits for its input to end. */
  static final class StalledExport {
    public static void main(String[] args) {
      SideFiles.write(
          Path.of(args[0]),
          sideFiles -> {
            sideFiles.add("wood", "png", Blob.of("wood"));
            return out -> {
              System.out.println("writing");
              System.in.transferTo(out);
            };
          });
    }
  }

  private Process stalledExport() throws Exception {
    List<String> classPath = new ArrayList<>();
    for (Class<?> used : List.of(SideFiles.class, StalledExport.class)) {
      classPath.add(
          Path.of(used.getProtectionDomain().getCodeSource().getLocation().toURI()).toString());
    }
    Process export =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                String.join(File.pathSeparator, classPath),
                StalledExport.class.getName(),
                folder.resolve("level.gltf").toString())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    assertThat(export.inputReader().readLine()).isEqualTo("writing");
    assertThat(folder.toFile().list()).hasSize(2);
    return export;
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aTerminatedWriteLeavesNothing() throws Exception {
    Process export = stalledExport();
    export.toHandle().destroy();
    export.waitFor();
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void theNextWriteRemovesWhatAKilledOneLeft() throws Exception {
    Process export = stalledExport();
    export.toHandle().destroyForcibly();
    export.waitFor();
    AtomicFile.write(folder.resolve("other.glb"), Blob.of("new")::writeTo);
    assertThat(folder.toFile().list()).containsExactly("other.glb");
  }

  @Test
  void aWriteDoesNotDisturbAnotherInTheSameFolder() throws Exception {
    Process export = stalledExport();
    AtomicFile.write(folder.resolve("other.glb"), Blob.of("new")::writeTo);
    export.getOutputStream().close();
    assertThat(export.waitFor()).isZero();
    assertThat(folder.toFile().list()).hasSize(3).contains("level.gltf");
  }
}
