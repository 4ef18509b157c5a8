package dev.diorama.render;

import dev.diorama.render.vk.Buffer;
import dev.diorama.render.vk.Timeline;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;

/**
 * A picture that the device may still be drawing. The scene and the textures can change meanwhile,
 * and it shows them as they were. Close it before the renderer.
 */
public final class Frame implements AutoCloseable {
  private final Timeline timeline;
  private final long submission;
  private final Buffer result;

  /** The result holds the pixels, and then the count of triangles. */
  Frame(Timeline timeline, long submission, Buffer result) {
    this.timeline = timeline;
    this.submission = submission;
    this.result = result;
  }

  /** Waits for the picture, and copies its rows, from the top, to the buffer's position. */
  public void copyTo(ByteBuffer pixels) {
    timeline.await(submission);
    MemorySegment.ofBuffer(pixels).copyFrom(result.mapped().asSlice(0, pixelBytes()));
  }

  /** Waits for the picture, and says how many of the scene's triangles passed culling. */
  public long triangles() {
    timeline.await(submission);
    return result.mapped().get(ValueLayout.JAVA_LONG_UNALIGNED, pixelBytes());
  }

  @Override
  public void close() {
    timeline.retire(submission, result);
  }

  private long pixelBytes() {
    return result.size() - Long.BYTES;
  }
}
