package dev.diorama.assets;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiskCacheTest {
  private static final Blob CONTENT = Blob.of(new byte[96]);

  @TempDir Path folder;

  /** As another process has it. It holds eight files of {@link #CONTENT}. */
  private DiskCache cache() {
    return new DiskCache(() -> folder, 800);
  }

  @Test
  void whatIsKeptIsNotMadeAgain() {
    assertThat(cache().find("a", () -> CONTENT)).isEqualTo(CONTENT);
    assertThat(cache().find("a", () -> Blob.of("other"))).isEqualTo(CONTENT);
  }

  @Test
  void aFileThatIsCutShortChangedOrRenamedIsAbsent() throws IOException {
    cache().keep("a", CONTENT);
    byte[] good = Files.readAllBytes(folder.resolve("a"));
    byte[] flipped = good.clone();
    flipped[9] ^= 64;
    for (byte[] damaged : List.of(new byte[0], new byte[2], Arrays.copyOf(good, 50), flipped)) {
      Files.write(folder.resolve("a"), damaged);
      assertThat(cache().find("a")).isEmpty();
    }
    Files.write(folder.resolve("b"), good);
    assertThat(cache().find("b")).isEmpty();
  }

  @Test
  void aFolderThatCannotBeWrittenIsDoneWithout() throws IOException {
    Path belowAFile = Files.createFile(folder.resolve("file")).resolve("cache");
    assertThat(new DiskCache(() -> belowAFile, 800).find("a", () -> CONTENT)).isEqualTo(CONTENT);
  }

  @Test
  void itStaysWithinItsRoomAndKeepsWhatIsInUse() throws IOException {
    DiskCache cache = cache();
    cache.keep("favourite", CONTENT);
    for (int i = 0; i < 30; i++) {
      cache.keep("once" + i, CONTENT);
      lastUsed("once" + i, Duration.ofMinutes(30L - i));
      assertThat(cache.find("favourite")).isPresent();
      assertThat(folder.toFile().list()).hasSizeLessThanOrEqualTo(8);
    }
  }

  @Test
  void whatWasNotUsedForAMonthGoes() throws IOException {
    cache().keep("old", CONTENT);
    lastUsed("old", Duration.ofDays(31));
    cache().keep("new", CONTENT);
    assertThat(folder.toFile().list()).containsExactly("new");
  }

  private void lastUsed(String name, Duration ago) throws IOException {
    Files.setLastModifiedTime(folder.resolve(name), FileTime.from(Instant.now().minus(ago)));
  }
}
