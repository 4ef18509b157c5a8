package dev.diorama.editor.viewport;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * A swap chain in host memory, from the render thread to the window. Of its four buffers one is
 * being written, one is ready, and two are the last that were taken. JavaFX reads a buffer some
 * time after it is given one and never says when, so those two are left alone.
 */
final class FrameRing {
  private final Queue<ByteBuffer> spare = new ArrayDeque<>();
  private @Nullable RenderedFrame ready;
  private @Nullable ByteBuffer shown;
  private @Nullable ByteBuffer shownBefore;

  /** A buffer that nobody reads. */
  ByteBuffer borrow(int bytes) {
    ByteBuffer free;
    synchronized (this) {
      spare.removeIf(buffer -> buffer.capacity() != bytes);
      free = spare.poll();
    }
    return free != null ? free.clear() : ByteBuffer.allocateDirect(bytes);
  }

  /** Makes a frame the ready one, and drops any that was not taken in time. */
  synchronized void publish(RenderedFrame frame) {
    if (ready != null) {
      spare.add(ready.pixels());
    }
    ready = frame;
  }

  synchronized Optional<RenderedFrame> take() {
    RenderedFrame frame = ready;
    if (frame != null) {
      if (shownBefore != null) {
        spare.add(shownBefore);
      }
      shownBefore = shown;
      shown = frame.pixels();
      ready = null;
    }
    return Optional.ofNullable(frame);
  }
}
