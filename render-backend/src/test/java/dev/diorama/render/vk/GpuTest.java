package dev.diorama.render.vk;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Proves that the checks on which all other tests rely can fail. */
class GpuTest {
  @Test
  void aMisuseIsReported() {
    try (Gpu gpu = new Gpu(Long.MAX_VALUE);
        Buffer buffer = new Buffer(gpu, Buffer.Use.DEVICE, 16)) {
      gpu.commands().copy(buffer, 0, buffer, 4, 8);
    }
    assertThat(Complaints.take()).anyMatch(message -> message.contains("overlap"));
  }

  @Test
  void aMissingBarrierIsReported() {
    try (Gpu gpu = new Gpu(Long.MAX_VALUE);
        Buffer buffer = new Buffer(gpu, Buffer.Use.DEVICE, 16)) {
      gpu.commands().zero(buffer, buffer.size());
      gpu.commands().zero(buffer, buffer.size());
    }
    assertThat(Complaints.take()).anyMatch(message -> message.contains("WRITE_AFTER_WRITE"));
  }

  @Test
  void aLeakIsReported() {
    try (Gpu gpu = new Gpu(Long.MAX_VALUE)) {
      assertThat(new Buffer(gpu, Buffer.Use.UPLOAD, 16).size()).isEqualTo(16);
    }
    assertThat(Complaints.take()).singleElement().asString().startsWith("Leaked UPLOAD buffer");
  }
}
