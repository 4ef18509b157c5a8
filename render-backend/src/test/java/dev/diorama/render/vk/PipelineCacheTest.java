package dev.diorama.render.vk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.shaders.Shader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PipelineCacheTest {
  private final Gpu gpu = new Gpu(Long.MAX_VALUE);
  @TempDir private Path folder;

  @AfterEach
  void closesWithNoComplaint() {
    gpu.close();
    assertThat(Complaints.take()).isEmpty();
  }

  @Test
  void whatOneStartCompiledIsGivenToTheNext() throws IOException {
    compile(folder);
    assertThat(loaded()).isNotEmpty().isEqualTo(data());
  }

  @Test
  void aFileThatIsCutShortOrChangedIsNotGivenToTheDriverAndIsMadeAgain() throws IOException {
    compile(folder);
    store(Arrays.copyOf(data(), data().length + 8));
    byte[] whole = Files.readAllBytes(file());
    byte[] changed = whole.clone();
    changed[whole.length - 1] ^= 1;
    for (byte[] damaged :
        new byte[][] {
          {}, {1, 2}, Arrays.copyOf(whole, 20), Arrays.copyOf(whole, whole.length - 1), changed
        }) {
      Files.write(file(), damaged);
      assertThat(loaded()).isEmpty();
      assertThat(loaded()).isNotEmpty();
    }
  }

  @Test
  void norIsTheSoundFileOfAnotherDriver() throws IOException {
    compile(folder);
    byte[] ours = data();
    // The header's size and version, the vendor, the device and the driver's UUID.
    for (int at : new int[] {0, 4, 8, 12, 31}) {
      byte[] foreign = ours.clone();
      foreign[at] ^= 2;
      store(foreign);
      assertThat(loaded()).isEmpty();
    }
    store(ours);
    assertThat(loaded()).isEqualTo(ours);
  }

  @Test
  void aPlaceThatCannotBeWrittenIsLeftAsItIs() throws IOException {
    compile(folder);
    Path file = file();
    compile(file.resolve("below a file"));
    Files.delete(file);
    Files.createDirectory(file);
    compile(folder);
    assertThat(file()).isEmptyDirectory();
  }

  private void compile(Path in) {
    try (Pipelines pipelines = new Pipelines(gpu, in)) {
      assertThat(pipelines.compute(Shader.SPECK_LAUNCH).handle()).isNotZero();
    }
  }

  private byte[] loaded() {
    try (PipelineCache cache = new PipelineCache(gpu, folder)) {
      return cache.loaded;
    }
  }

  private byte[] data() throws IOException {
    byte[] bytes = Files.readAllBytes(file());
    return Arrays.copyOfRange(bytes, Integer.BYTES, bytes.length);
  }

  private void store(byte[] data) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES + data.length);
    Files.write(file(), bytes.putInt(PipelineCache.checksum(data)).put(data).array());
  }

  private Path file() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .reduce((one, other) -> {
            throw new AssertionError(other + " lies beside " + one);
          })
          .orElseThrow();
    }
  }
}
