package dev.diorama.render.vk;

/** Something to give back, at once or through {@link Timeline#retire}. */
public interface Resource extends AutoCloseable {
  @Override
  void close();
}
