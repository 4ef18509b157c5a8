package dev.diorama.assets.volume;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Mutations;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.Zips;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ZipVolumeTest {
  private static final Blob TEXT = Blob.of("All work and no play. ".repeat(20));

  @TempDir Path folder;

  private static Blob read(Path file) {
    try (Volumes volumes = new Volumes()) {
      return volumes.read(file);
    }
  }

  @Test
  void namesAreTakenAsWindowsWritesThem() {
    Path zip =
        Zips.write(
            folder.resolve("Kit.ZIP"), Charset.forName("IBM437"), Map.of("./modèles\\a.obj", TEXT));
    assertThat(read(zip.resolve("modèles/a.obj"))).isEqualTo(TEXT);
    assertThat(Volumes.onDisk(zip.resolve("modèles/a.obj"))).isEqualTo(zip);
  }

  @Test
  void aNameThatLeadsOutIsRefusedAndNothingIsWritten() throws IOException {
    Path zip =
        Zips.write(
            Files.createDirectory(folder.resolve("in")).resolve("kit.zip"),
            Map.of("a.obj", TEXT, "b/../../out.obj", TEXT));
    assertThatThrownBy(() -> read(zip.resolve("a.obj")))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll("kit.zip", "b/../../out.obj");
    try (Stream<Path> files = Files.walk(folder)) {
      assertThat(files.filter(Files::isRegularFile)).containsExactly(zip);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "24, 2000000000, the limit for a zip of its size",
    "24, 10, its zip is damaged",
    "16, 1, its zip is damaged",
    "8, 524289, password",
    "8, 589824, another method"
  })
  void whatItsDirectorySaysIsHeldAgainstIt(int field, int value, String words) {
    byte[] bytes =
        Blob.read(Zips.write(folder.resolve("kit.zip"), Map.of("a.obj", TEXT))).toArray();
    ByteBuffer.wrap(bytes)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(new String(bytes, StandardCharsets.ISO_8859_1).indexOf("PK\1\2") + field, value);
    Path zip = TestModels.write(folder.resolve("kit.zip"), Blob.of(bytes));
    assertThatThrownBy(() -> read(zip.resolve("a.obj")))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll("kit.zip", words);
  }

  @Test
  void aDamagedZipGivesItsFileAsItWasOrIsRefused() {
    Blob sound =
        Blob.read(
            Zips.write(
                folder.resolve("kit.zip"),
                Map.of("models/a.obj", TEXT, "b.png", TestModels.png(0))));
    Random random = new Random(1);
    int tries = 300 * Mutations.EFFORT;
    int refused = 0;
    for (int i = 0; i < tries; i++) {
      try {
        assertThat(
                read(
                    TestModels.write(folder.resolve("kit.zip"), Mutations.damage(sound, random))
                        .resolve("models/a.obj")))
            .isEqualTo(TEXT);
      } catch (Refusal e) {
        assertThat(e).hasMessageContaining("kit.zip");
        refused++;
      }
    }
    assertThat(refused).isBetween(tries / 10, tries * 9 / 10);
  }
}
