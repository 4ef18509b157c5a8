package dev.diorama.render.vk;

/** Something to free, at once or through {@link GpuTimeline#retire}. */
public interface GpuResource extends AutoCloseable {
  @Override
  void close();
}
