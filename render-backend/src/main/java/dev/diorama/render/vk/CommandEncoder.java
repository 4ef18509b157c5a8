package dev.diorama.render.vk;

import static org.lwjgl.vulkan.KHRPushDescriptor.vkCmdPushDescriptorSetKHR;
import static org.lwjgl.vulkan.VK13.*;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.*;

/**
 * Records into the open command buffer. An upload or a submission may close that, so ask {@link
 * Gpu#commands} for the encoder again after either.
 */
public final class CommandEncoder {
  /** The bindless set's key in {@link #rebinds}, which no {@link PassBinding} has. */
  private static final int TEXTURES = -1;

  private static final int[] BIND_POINTS = {
    VK_PIPELINE_BIND_POINT_GRAPHICS, VK_PIPELINE_BIND_POINT_COMPUTE
  };

  /** The most draws of one indirect call, on any device. */
  private static final int MAX_DRAWS = 65_535;

  VkCommandBuffer buffer;
  private final DeviceLimits limits;
  private final long layout;
  private @Nullable GpuTimer timer;

  /** For each binding, what binds it again in the next command buffer. */
  private final Map<Integer, Runnable> rebinds = new HashMap<>();

  CommandEncoder(VkCommandBuffer buffer, long layout, DeviceLimits limits) {
    this.buffer = buffer;
    this.limits = limits;
    this.layout = layout;
  }

  /**
   * Orders everything before against everything after, the host's reads included. Each step of a
   * frame needs the one before it, so a finer barrier would let nothing more overlap.
   */
  public void barrier() {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var barrier =
          VkMemoryBarrier2.calloc(1, stack)
              .sType$Default()
              .srcStageMask(VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT)
              .srcAccessMask(VK_ACCESS_2_MEMORY_WRITE_BIT)
              .dstStageMask(VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_2_HOST_BIT)
              .dstAccessMask(VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT);
      vkCmdPipelineBarrier2(
          buffer, VkDependencyInfo.calloc(stack).sType$Default().pMemoryBarriers(barrier));
    }
  }

  /** Has {@link #endPass} write timestamps, up to the next submission. */
  public void timeWith(@Nullable GpuTimer next) {
    timer = next;
  }

  /** Counts the time since the last call towards the pass of this name, if the frame is timed. */
  public void endPass(String name) {
    if (timer != null) {
      timer.mark(name);
    }
  }

  public void copy(GpuBuffer from, long fromOffset, GpuBuffer to, long toOffset, long bytes) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var region = VkBufferCopy.calloc(1, stack).srcOffset(fromOffset).dstOffset(toOffset);
      vkCmdCopyBuffer(buffer, from.handle, to.handle, region.size(bytes));
    }
  }

  public void zero(GpuBuffer target, long bytes) {
    zero(target, 0, bytes);
  }

  public void zero(GpuBuffer target, long offset, long bytes) {
    vkCmdFillBuffer(buffer, target.handle, offset, bytes, 0);
  }

  public void write(GpuBuffer target, ShaderStruct value) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      vkCmdUpdateBuffer(buffer, target.handle, 0, bytes(value, stack));
    }
  }

  public void bindTextures(TextureDescriptorSet set) {
    bindAndRemember(
        TEXTURES,
        () -> {
          for (int bindPoint : BIND_POINTS) {
            vkCmdBindDescriptorSets(buffer, bindPoint, layout, 0, new long[] {set.handle}, null);
          }
        });
  }

  /** Gives the passes that follow a uniform block. */
  public void bind(PassBinding binding, GpuBuffer uniforms) {
    bindAndRemember(binding.number, () -> pushUniforms(binding, uniforms));
  }

  /** Lets the passes that follow sample an image. */
  public void bind(PassBinding binding, GpuImage image, ImageSampler sampler) {
    bindImage(binding, image, sampler.handle);
  }

  /** Lets the next dispatch read what a render pass has drawn. See attachments.glsl. */
  public void bindInputs(Attachments drawn) {
    GpuImage colour = Objects.requireNonNullElse(drawn.colour(), drawn.depth());
    bindImage(PassBinding.COLOUR_ATTACHMENT, colour, VK_NULL_HANDLE);
    bindImage(PassBinding.DEPTH_ATTACHMENT, drawn.depth(), VK_NULL_HANDLE);
  }

  /** Runs so many workgroups. Every dispatch ends with a barrier, so later work sees its result. */
  public void dispatchGroups(Pipeline pipeline, ShaderStruct constants, int x, int y, int z) {
    bindCompute(pipeline, constants);
    vkCmdDispatch(buffer, x, y, z);
    barrier();
  }

  /** Runs at least {@code threads} by {@code rows} threads. */
  public void dispatch(Pipeline pipeline, ShaderStruct constants, int threads, int rows) {
    dispatchGroups(pipeline, constants, Math.ceilDiv(threads, Pipelines.GROUP_SIZE), rows, 1);
  }

  /** Runs a thread for each pixel. See per-pixel.glsl. */
  public void dispatchPixels(Pipeline pipeline, ShaderStruct constants, int width, int height) {
    int groupWidth = limits.lavapipe() ? 128 : 32;
    int groupHeight = Pipelines.GROUP_SIZE / groupWidth;
    int rows = limits.dispatchRows();
    dispatchGroups(
        pipeline,
        constants,
        Math.ceilDiv(width, groupWidth),
        Math.ceilDiv(height, groupHeight * rows),
        rows);
  }

  /** Takes the three group counts from the start of a buffer. */
  public void dispatchIndirect(Pipeline pipeline, ShaderStruct constants, GpuBuffer groups) {
    bindCompute(pipeline, constants);
    vkCmdDispatchIndirect(buffer, groups.handle, 0);
    barrier();
  }

  /**
   * Runs {@code draws} on the given attachments.
   *
   * @param clear whether to start from zero, which is transparent and, for reversed depth, farthest
   */
  public void render(Attachments targets, boolean clear, Runnable draws) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var area = VkRect2D.calloc(1, stack).extent(e -> e.set(targets.width(), targets.height()));
      var depth = VkRenderingAttachmentInfo.calloc(stack);
      attach(depth, targets.depth(), clear);
      var info =
          VkRenderingInfo.calloc(stack)
              .sType$Default()
              .layerCount(1)
              .renderArea(area.get(0))
              .pDepthAttachment(depth);
      if (targets.colour() != null) {
        var colour = VkRenderingAttachmentInfo.calloc(1, stack);
        attach(colour.get(0), targets.colour(), clear);
        info.pColorAttachments(colour);
      }
      vkCmdBeginRendering(buffer, info);
      vkCmdSetScissor(buffer, 0, area);
      vkCmdSetViewport(
          buffer,
          0,
          VkViewport.calloc(1, stack).width(targets.width()).height(targets.height()).maxDepth(1));
    }
    try {
      draws.run();
    } finally {
      vkCmdEndRendering(buffer);
    }
  }

  /** Starts drawing with a pipeline. Front faces wind counter-clockwise. */
  public void bindPipeline(Pipeline pipeline, ShaderStruct constants, boolean cullBackFaces) {
    vkCmdBindPipeline(buffer, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline.handle());
    vkCmdSetCullMode(buffer, cullBackFaces ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE);
    push(constants);
  }

  /** Draws a strip of four corners for each instance, with no vertex stream. */
  public void drawQuads(GpuBuffer instances, int count) {
    vkCmdBindVertexBuffers(buffer, 0, new long[] {instances.handle}, new long[1]);
    vkCmdDraw(buffer, 4, count, 0, 0);
  }

  /** Runs a range of a buffer's draw commands, which have no indices. */
  public void drawIndirect(GpuBuffer draws, int first, int count) {
    int stride = VkDrawIndirectCommand.SIZEOF;
    for (int done = 0; done < count; done += MAX_DRAWS) {
      vkCmdDrawIndirect(
          buffer,
          draws.handle,
          (long) (first + done) * stride,
          Math.min(count - done, MAX_DRAWS),
          stride);
    }
  }

  public void drawIndexedIndirect(GpuBuffer indices, GpuBuffer draws, int first, int count) {
    vkCmdBindIndexBuffer(buffer, indices.handle, 0, VK_INDEX_TYPE_UINT32);
    int stride = VkDrawIndexedIndirectCommand.SIZEOF;
    for (int done = 0; done < count; done += MAX_DRAWS) {
      vkCmdDrawIndexedIndirect(
          buffer,
          draws.handle,
          (long) (first + done) * stride,
          Math.min(count - done, MAX_DRAWS),
          stride);
    }
  }

  void continueIn(VkCommandBuffer next) {
    buffer = next;
    barrier();
    rebinds.values().forEach(Runnable::run);
  }

  private void bindAndRemember(int binding, Runnable bind) {
    rebinds.put(binding, bind);
    bind.run();
  }

  private static void attach(VkRenderingAttachmentInfo info, GpuImage image, boolean clear) {
    int layout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL;
    if (clear) {
      image.discardContents();
    }
    image.transition(layout);
    info.sType$Default()
        .imageView(image.view)
        .imageLayout(layout)
        .loadOp(clear ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD);
  }

  private void bindCompute(Pipeline pipeline, ShaderStruct constants) {
    vkCmdBindPipeline(buffer, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.handle());
    push(constants);
  }

  private void push(ShaderStruct constants) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      vkCmdPushConstants(buffer, layout, VK_SHADER_STAGE_ALL, 0, bytes(constants, stack));
    }
  }

  private void pushUniforms(PassBinding binding, GpuBuffer data) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var info = VkDescriptorBufferInfo.calloc(1, stack).buffer(data.handle).range(VK_WHOLE_SIZE);
      pushDescriptor(descriptor(binding, stack).pBufferInfo(info));
    }
  }

  private void bindImage(PassBinding binding, GpuImage image, long sampler) {
    image.transition(VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL);
    bindAndRemember(binding.number, () -> pushImage(binding, image, sampler));
  }

  private void pushImage(PassBinding binding, GpuImage image, long sampler) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var info = VkDescriptorImageInfo.calloc(1, stack);
      info.get(0).set(sampler, image.view, VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL);
      pushDescriptor(descriptor(binding, stack).pImageInfo(info));
    }
  }

  private void pushDescriptor(VkWriteDescriptorSet.Buffer write) {
    for (int bindPoint : BIND_POINTS) {
      vkCmdPushDescriptorSetKHR(buffer, bindPoint, layout, 1, write);
    }
  }

  private static VkWriteDescriptorSet.Buffer descriptor(PassBinding binding, MemoryStack stack) {
    return VkWriteDescriptorSet.calloc(1, stack)
        .sType$Default()
        .dstBinding(binding.number)
        .descriptorType(binding.descriptorType)
        .descriptorCount(1);
  }

  private static ByteBuffer bytes(ShaderStruct value, MemoryStack stack) {
    ByteBuffer bytes = stack.malloc(Long.BYTES, ScalarLayout.of(value.getClass()).size());
    ScalarLayout.write(value, MemorySegment.ofBuffer(bytes), 0);
    return bytes;
  }
}
