package dev.diorama.render;

import dev.diorama.render.pass.FramePasses;
import dev.diorama.render.vk.GpuBuffer;
import dev.diorama.render.vk.GpuTimeline;
import dev.diorama.render.vk.GpuTimer;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A frame in flight, and its readback. The scene and the textures can change meanwhile, and it
 * shows them as they were. Close it before the renderer.
 */
public final class Frame implements AutoCloseable {
  /**
   * One core takes longer to copy a frame than a GPU may take to draw it, so slices are copied in
   * parallel.
   */
  private static final long SLICE_BYTES = 2 << 20;

  private final GpuTimeline timeline;
  private final long submission;
  private final GpuBuffer result;
  private final FramePasses passes;
  private final int primitives;
  private final int shadowMapsDrawn;
  private final long began;
  private final @Nullable GpuTimer timer;

  /** The result holds the pixels, and then the count of triangles. */
  Frame(
      GpuTimeline timeline,
      long submission,
      GpuBuffer result,
      FramePasses passes,
      long began,
      @Nullable GpuTimer timer) {
    this.timeline = timeline;
    this.submission = submission;
    this.result = result;
    this.passes = passes;
    this.began = began;
    this.timer = timer;
    primitives = passes.opaquePrimitives();
    shadowMapsDrawn = passes.takeShadowMapsDrawn();
  }

  /** Waits for the picture, and copies its rows, from the top, to the buffer's position. */
  public void copyTo(ByteBuffer pixels) {
    timeline.await(submission);
    MemorySegment from = result.readBack();
    MemorySegment to = MemorySegment.ofBuffer(pixels);
    IntStream.range(0, (int) Math.ceilDiv(pixelBytes(), SLICE_BYTES))
        .parallel()
        .forEach(slice -> {
          long start = slice * SLICE_BYTES;
          MemorySegment.copy(from, start, to, start, Math.min(SLICE_BYTES, pixelBytes() - start));
        });
  }

  /** Waits for the picture, and says how many of the scene's triangles passed culling. */
  public long triangles() {
    timeline.await(submission);
    return result.readBack().get(ValueLayout.JAVA_LONG_UNALIGNED, pixelBytes());
  }

  /** The opaque and masked primitives in the instance clusters that passed frustum culling. */
  public int primitives() {
    return primitives;
  }

  /**
   * Waits for the picture, and says how long each pass took the device. It is empty unless the
   * scene {@linkplain RenderScene#setTimed is timed}.
   */
  public Map<String, Duration> passTimes() {
    timeline.await(submission);
    return timer == null ? Map.of() : timer.read();
  }

  /**
   * How many shadow maps it had to draw, whole or in part. The others were kept from earlier
   * frames.
   */
  public int shadowMapsDrawn() {
    return shadowMapsDrawn;
  }

  /** The time since its recording began, which is after the uploads. */
  public Duration age() {
    return Duration.ofNanos(System.nanoTime() - began);
  }

  @Override
  public void close() {
    timeline.retire(submission, () -> passes.recycle(result));
    if (timer != null) {
      timeline.retire(submission, timer);
    }
  }

  private long pixelBytes() {
    return result.size() - Long.BYTES;
  }
}
