package dev.diorama.editor.viewport;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.diorama.assets.Refusal;
import dev.diorama.render.Renderer;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.util.concurrent.atomic.AtomicInteger;

/** A real device that fails when a test says so: Vulkan's own entry points return the errors. */
public final class FaultInjectingDevice {
  private static final int DEVICE_LOST = -4;

  /** The two calls by which a loss shows. */
  public enum Call {
    SUBMIT("vkQueueSubmit2"),
    WAIT("vkWaitSemaphores");

    private final String name;

    Call(String name) {
      this.name = name;
    }
  }

  private final long memoryLimit;
  private final AtomicInteger opened = new AtomicInteger();
  private volatile Renderer renderer;
  volatile Thread opener;
  volatile boolean unplugged;
  volatile boolean alwaysLost;

  public FaultInjectingDevice() {
    this(Long.MAX_VALUE);
  }

  FaultInjectingDevice(long memoryLimit) {
    this.memoryLimit = memoryLimit;
  }

  public Viewport viewport() {
    return Viewport.open(this::open);
  }

  public int timesOpened() {
    return opened.get();
  }

  /** From now on this call reports a lost device, until a renderer is opened again. */
  @SuppressWarnings("restricted")
  public void lose(Call call) {
    long failing =
        Linker.nativeLinker()
            .upcallStub(
                MethodHandles.dropArguments(
                    MethodHandles.constant(int.class, DEVICE_LOST), 0, long.class),
                FunctionDescriptor.of(JAVA_INT, JAVA_LONG),
                Arena.global())
            .address();
    try {
      Object entryPoints = reach(renderer, "gpu", "device", "capabilities");
      field(entryPoints.getClass(), call.name).setLong(entryPoints, failing);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the renderer has changed", e);
    }
  }

  /** Of all buffers and images. Ask while nothing is being drawn. */
  public long bytesInUse() {
    try {
      var method = Renderer.class.getDeclaredMethod("bytesInUse");
      method.setAccessible(true);
      return (long) method.invoke(renderer);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the renderer has changed", e);
    }
  }

  private Renderer open() {
    if (unplugged) {
      throw new Refusal("Vulkan finds no graphics device.");
    }
    opener = Thread.currentThread();
    renderer = GraphicsDevice.open(memoryLimit);
    if (alwaysLost) {
      lose(Call.WAIT);
    }
    opened.incrementAndGet();
    return renderer;
  }

  private static Object reach(Object from, String... fields) throws IllegalAccessException {
    Object owner = from;
    for (String name : fields) {
      owner = field(owner.getClass(), name).get(owner);
    }
    return owner;
  }

  private static Field field(Class<?> type, String name) {
    try {
      Field field = type.getDeclaredField(name);
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException _) {
      return field(type.getSuperclass(), name);
    }
  }
}
