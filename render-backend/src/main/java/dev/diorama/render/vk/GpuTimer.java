package dev.diorama.render.vk;

import static org.lwjgl.vulkan.VK13.*;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkQueryPoolCreateInfo;

/** GPU timestamp queries, which say how long each pass of one frame took. */
public final class GpuTimer implements GpuResource {
  /** Any later pass goes untimed. */
  private static final int MAX_MARKS = 4096;

  private final Gpu gpu;
  private final long pool;

  /** For each timestamp, the pass that it ends. */
  private final List<String> marks = new ArrayList<>();

  /** The first pass begins at this point of the recording. The device must have timestamps. */
  public GpuTimer(Gpu gpu) {
    this.gpu = gpu;
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var info =
          VkQueryPoolCreateInfo.calloc(stack)
              .sType$Default()
              .queryType(VK_QUERY_TYPE_TIMESTAMP)
              .queryCount(MAX_MARKS);
      pool = VkResults.create("a timer", out -> vkCreateQueryPool(gpu.device, info, null, out));
    }
    vkCmdResetQueryPool(gpu.commands().buffer, pool, 0, MAX_MARKS);
    mark("");
  }

  void mark(String pass) {
    if (marks.size() < MAX_MARKS) {
      vkCmdWriteTimestamp2(
          gpu.commands().buffer, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, pool, marks.size());
      marks.add(pass);
    }
  }

  /** The time under each name, in the order of the frame, which must have run. */
  public Map<String, Duration> read() {
    long[] ticks = new long[marks.size()];
    VkResults.check(
        vkGetQueryPoolResults(
            gpu.device, pool, 0, ticks.length, ticks, Long.BYTES, VK_QUERY_RESULT_64_BIT),
        "time a frame");
    Map<String, Duration> times = new LinkedHashMap<>();
    for (int i = 1; i < ticks.length; i++) {
      double nanos = (ticks[i] - ticks[i - 1]) * (double) gpu.limits().timestampNanos();
      times.merge(marks.get(i), Duration.ofNanos(Math.max(Math.round(nanos), 0)), Duration::plus);
    }
    return times;
  }

  @Override
  public void close() {
    vkDestroyQueryPool(gpu.device, pool, null);
  }
}
