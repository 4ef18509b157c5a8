package dev.diorama.render.vk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.diorama.assets.DiskCache;
import dev.diorama.shaders.Shader;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Proves that the checks on which all other tests rely can fail. */
class GpuTest {
  @Test
  void aMisuseIsReported() {
    try (Gpu gpu = new Gpu(Long.MAX_VALUE, ValidationMode.ofProcess());
        GpuBuffer buffer = new GpuBuffer(gpu, GpuBuffer.Usage.DEVICE, 16)) {
      gpu.commands().copy(buffer, 0, buffer, 4, 8);
    }
    assertThat(ValidationLog.take()).anyMatch(message -> message.contains("overlap"));
  }

  @Test
  void aMissingBarrierIsReported() {
    try (Gpu gpu = new Gpu(Long.MAX_VALUE, ValidationMode.ofProcess());
        GpuBuffer buffer = new GpuBuffer(gpu, GpuBuffer.Usage.DEVICE, 16)) {
      gpu.commands().zero(buffer, buffer.size());
      gpu.commands().zero(buffer, buffer.size());
    }
    assertThat(ValidationLog.take()).anyMatch(message -> message.contains("WRITE_AFTER_WRITE"));
  }

  @Test
  void aLeakIsReported() {
    try (Gpu gpu = new Gpu(Long.MAX_VALUE, ValidationMode.ofProcess())) {
      assertThat(new GpuBuffer(gpu, GpuBuffer.Usage.UPLOAD, 16).size()).isEqualTo(16);
    }
    assertThat(ValidationLog.take()).singleElement().asString().startsWith("Leaked UPLOAD buffer");
  }

  @Test
  void aReadbackBufferCannotBeReadWithoutInvalidatingIt() {
    try (Gpu gpu = new Gpu(Long.MAX_VALUE, ValidationMode.ofProcess());
        GpuBuffer buffer = new GpuBuffer(gpu, GpuBuffer.Usage.READBACK, 16)) {
      assertThatIllegalStateException().isThrownBy(buffer::mapped);
    }
  }

  @Test
  void aShadersAccessOutsideABufferIsReported() {
    record Launch(long count, long groups, int max, int threadsEach, int minRows)
        implements ShaderStruct {}
    try (Gpu gpu = new Gpu(Long.MAX_VALUE, ValidationMode.GPU_ASSISTED);
        Pipelines pipelines =
            new Pipelines(gpu, new DiskCache(() -> Path.of("target", "pipelines"), 1 << 30));
        GpuBuffer buffer = new GpuBuffer(gpu, GpuBuffer.Usage.DEVICE, 16)) {
      var pastTheEnd = new Launch(buffer.address() + 16, buffer.address(), 1, 1, 1);
      gpu.commands().dispatch(pipelines.compute(Shader.DISPATCH_SIZE), pastTheEnd, 1, 1);
      gpu.timeline().waitIdle();
    }
    assertThat(ValidationLog.take())
        .singleElement()
        .asString()
        .containsIgnoringCase("out of bounds");
  }

  @Test
  void scratchMemoryIsPoisonedWhetherItIsReusedOrGrown() {
    try (Gpu gpu = new Gpu(Long.MAX_VALUE, ValidationMode.STANDARD);
        GrowableBuffer scratch = new GrowableBuffer(gpu);
        GpuBuffer seen = new GpuBuffer(gpu, GpuBuffer.Usage.READBACK, 8)) {
      gpu.commands().zero(seen, 8);
      gpu.commands().zero(scratch.current(), 4);
      gpu.commands().barrier();
      gpu.commands().copy(scratch.scratch(4), 0, seen, 0, 4);
      gpu.commands().copy(scratch.extend(4096), 4092, seen, 4, 4);
      gpu.commands().barrier();
      gpu.timeline().waitIdle();
      assertThat(seen.readBack().toArray(ValueLayout.JAVA_INT)).containsOnly(MemoryPoison.WORD);
    }
    assertThat(ValidationLog.take()).isEmpty();
  }
}
