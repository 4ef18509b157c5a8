package dev.diorama.render.vk;

import static dev.diorama.render.vk.VkResults.check;
import static org.lwjgl.vulkan.VK13.*;

import java.nio.LongBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.*;
import org.lwjgl.vulkan.VkDevice;

/**
 * Queue submission and deferred deletion, on a timeline semaphore that numbers the submissions from
 * 1. Uploads and frames are recorded into one open command buffer and run in that order, and
 * whatever they use is retired by their number.
 */
public final class GpuTimeline {
  /** Uploads are submitted in batches of this size, so that staging memory stays bounded. */
  private static final long UPLOAD_BATCH_BYTES = 32 << 20;

  private record Retired(long submission, GpuResource resource) {}

  private final VkDevice device;
  private final PipelineLayout pipelineLayout;
  private final DeviceLimits limits;
  private final VkQueue queue;
  private final long pool;
  private final long semaphore;
  private final Queue<Retired> retired = new ArrayDeque<>();

  /** Reused and never freed, which would now and then crash GPU-assisted validation. */
  private final Queue<VkCommandBuffer> idle = new ArrayDeque<>();

  private @Nullable CommandEncoder open;
  private long submitted;
  private long finished;
  private long stagedBytes;
  private long previousUploadBatch;
  private int failure = VK_SUCCESS;

  GpuTimeline(
      VkDevice device, int queueFamily, PipelineLayout pipelineLayout, DeviceLimits limits) {
    this.device = device;
    this.limits = limits;
    this.pipelineLayout = pipelineLayout;
    try (MemoryStack stack = MemoryStack.stackPush()) {
      PointerBuffer handle = stack.mallocPointer(1);
      vkGetDeviceQueue(device, queueFamily, 0, handle);
      queue = new VkQueue(handle.get(0), device);
      var poolInfo =
          VkCommandPoolCreateInfo.calloc(stack)
              .sType$Default()
              .flags(
                  VK_COMMAND_POOL_CREATE_TRANSIENT_BIT
                      | VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT)
              .queueFamilyIndex(queueFamily);
      pool = VkResults.create("a pool", out -> vkCreateCommandPool(device, poolInfo, null, out));
      var type =
          VkSemaphoreTypeCreateInfo.calloc(stack)
              .sType$Default()
              .semaphoreType(VK_SEMAPHORE_TYPE_TIMELINE);
      var info = VkSemaphoreCreateInfo.calloc(stack).sType$Default().pNext(type);
      semaphore =
          VkResults.create("a semaphore", out -> vkCreateSemaphore(device, info, null, out));
    }
  }

  CommandEncoder commands() {
    if (open == null) {
      open = new CommandEncoder(begin(), pipelineLayout.handle, limits);
      open.barrier();
    }
    return open;
  }

  /** The number that the work being recorded will have. */
  public long next() {
    return submitted + 1;
  }

  /** Whether work has failed to run. No more runs after that, since it would build on that work. */
  public boolean isLost() {
    return failure < 0;
  }

  /** Submits what was recorded, without waiting for it, and returns its number. */
  public long submit() {
    queueSubmit(commands().buffer, true);
    open = null;
    stagedBytes = 0;
    return ++submitted;
  }

  /**
   * Lets the device start on a frame while the rest is recorded, under the same number. Textures,
   * images and uniforms stay bound.
   */
  public void submitPartial() {
    CommandEncoder commands = commands();
    queueSubmit(commands.buffer, false);
    commands.continueIn(begin());
  }

  /** Waits for one submission, and closes what was retired up to it. */
  public void await(long submission) {
    if (submission > submitted) {
      submit();
    }
    try (MemoryStack stack = MemoryStack.stackPush()) {
      LongBuffer value = stack.longs(submission);
      var info =
          VkSemaphoreWaitInfo.calloc(stack)
              .sType$Default()
              .semaphoreCount(1)
              .pSemaphores(stack.longs(semaphore))
              .pValues(value);
      unlessLost(() -> vkWaitSemaphores(device, info, -1L));
      check(failure, "finish drawing");
    }
    finished = Math.max(finished, submission);
    closeRetired();
  }

  /** Waits for all the work so far, so that what was retired is gone. */
  public void waitIdle() {
    await(next());
  }

  /** Closes a resource once the work recorded so far has run. */
  public void retire(GpuResource resource) {
    retired.add(new Retired(next(), resource));
  }

  /** Closes a resource that only one submission used, at once if that has been waited for. */
  public void retire(long submission, GpuResource resource) {
    if (submission <= finished) {
      resource.close();
    } else {
      retire(resource);
    }
  }

  /** Only a caller that is two whole batches ahead of the GPU waits here. */
  void throttleUploads(long bytes) {
    if (stagedBytes > UPLOAD_BATCH_BYTES) {
      await(previousUploadBatch);
      previousUploadBatch = submit();
    }
    stagedBytes += bytes;
  }

  void close() {
    // A lost device fails this, and must be taken apart all the same.
    vkDeviceWaitIdle(device);
    finished = Long.MAX_VALUE;
    closeRetired();
    vkDestroyCommandPool(device, pool, null);
    vkDestroySemaphore(device, semaphore, null);
  }

  private void queueSubmit(VkCommandBuffer buffer, boolean last) {
    retire(() -> {
      vkResetCommandBuffer(buffer, 0);
      idle.add(buffer);
    });
    unlessLost(() -> vkEndCommandBuffer(buffer));
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var info =
          VkSubmitInfo2.calloc(1, stack)
              .sType$Default()
              .pCommandBufferInfos(
                  VkCommandBufferSubmitInfo.calloc(1, stack).sType$Default().commandBuffer(buffer));
      if (last) {
        info.pSignalSemaphoreInfos(
            VkSemaphoreSubmitInfo.calloc(1, stack)
                .sType$Default()
                .semaphore(semaphore)
                .value(next())
                .stageMask(VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT));
      }
      unlessLost(() -> vkQueueSubmit2(queue, info, VK_NULL_HANDLE));
    }
  }

  /** A failure is thrown only by the next wait, so that it never interrupts a frame's recording. */
  private void unlessLost(IntSupplier step) {
    failure = isLost() ? failure : step.getAsInt();
  }

  private void closeRetired() {
    while (!retired.isEmpty() && retired.element().submission() <= finished) {
      retired.remove().resource().close();
    }
  }

  private VkCommandBuffer allocate() {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var info =
          VkCommandBufferAllocateInfo.calloc(stack)
              .sType$Default()
              .commandPool(pool)
              .commandBufferCount(1);
      PointerBuffer handle = stack.mallocPointer(1);
      check(vkAllocateCommandBuffers(device, info, handle), "record a frame");
      return new VkCommandBuffer(handle.get(0), device);
    }
  }

  private VkCommandBuffer begin() {
    VkCommandBuffer buffer = idle.isEmpty() ? allocate() : idle.remove();
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var begin =
          VkCommandBufferBeginInfo.calloc(stack)
              .sType$Default()
              .flags(VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
      check(vkBeginCommandBuffer(buffer, begin), "record a frame");
      return buffer;
    }
  }
}
