package dev.diorama.editor.viewport;

import dev.diorama.render.Renderer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Device-loss recovery: holds the viewport's renderer and replaces it, since all that is on the GPU
 * can be rebuilt from the document. It belongs to the render thread, but any thread may ask about
 * the device.
 */
final class DeviceRecovery implements AutoCloseable {
  private static final int MAX_LOSSES = 3;
  private static final Duration LOSS_WINDOW = Duration.ofMinutes(1);

  private record DeviceInfo(GraphicsDevice device, boolean supportsBc) {
    DeviceInfo(Renderer of) {
      this(GraphicsDevice.of(of.device()), of.supportsBc());
    }
  }

  private final Supplier<Renderer> opener;
  private final Deque<Long> losses = new ArrayDeque<>();
  private @Nullable Renderer renderer;
  private volatile DeviceInfo info;

  DeviceRecovery(Supplier<Renderer> opener) {
    this.opener = opener;
    renderer = opener.get();
    info = new DeviceInfo(renderer);
  }

  GraphicsDevice device() {
    return info.device();
  }

  boolean supportsBc() {
    return info.supportsBc();
  }

  /** Refuses while no device can be opened. */
  Renderer renderer() {
    if (renderer == null) {
      renderer = opener.get();
      info = new DeviceInfo(renderer);
    }
    return renderer;
  }

  boolean isOpen() {
    return renderer != null;
  }

  boolean isLost() {
    return renderer != null && renderer.isLost();
  }

  /** Counts a loss, and says whether they come so often that the scene must be their cause. */
  boolean noteLoss() {
    long now = System.nanoTime();
    losses.removeIf(time -> now - time > LOSS_WINDOW.toNanos());
    losses.add(now);
    return losses.size() >= MAX_LOSSES;
  }

  /** The old one closes last, to keep the driver loaded: after JavaFX, it may not load again. */
  void replace() {
    try (Renderer _ = renderer) {
      renderer = null;
      renderer();
    }
  }

  @Override
  public void close() {
    if (renderer != null) {
      renderer.close();
    }
  }
}
