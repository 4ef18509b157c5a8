package dev.diorama.render.vk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.DiskCache;
import dev.diorama.shaders.Shader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PipelineCacheTest {
  private final Gpu gpu = new Gpu(Long.MAX_VALUE, ValidationMode.ofProcess());
  @TempDir private Path folder;

  @AfterEach
  void closesWithNoValidationMessage() {
    gpu.close();
    assertThat(ValidationLog.take()).isEmpty();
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

  private void compile(Path in) {
    try (Pipelines pipelines = new Pipelines(gpu, cache(in))) {
      assertThat(pipelines.compute(Shader.DISPATCH_SIZE).handle()).isNotZero();
    }
  }

  private byte[] loaded() {
    try (PipelineCache cache = new PipelineCache(gpu, cache(folder))) {
      return cache.loaded;
    }
  }

  private byte[] data() throws IOException {
    return cache(folder).find(file().getFileName().toString()).orElseThrow().toArray();
  }

  private void store(byte[] data) throws IOException {
    cache(folder).keep(file().getFileName().toString(), Blob.of(data));
  }

  private static DiskCache cache(Path in) {
    return new DiskCache(() -> in, 1 << 30);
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
