package dev.diorama.render.vk;

import static org.lwjgl.vulkan.KHRPushDescriptor.vkCmdPushDescriptorSetKHR;
import static org.lwjgl.vulkan.VK13.*;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.*;

/**
 * Records into the open command buffer. Keep it no longer than up to the next upload or submission.
 */
public final class CommandEncoder {
  private static final int TEXTURES = -1;
  private static final int[] BIND_POINTS = {
    VK_PIPELINE_BIND_POINT_GRAPHICS, VK_PIPELINE_BIND_POINT_COMPUTE
  };

  VkCommandBuffer buffer;
  private final long layout;
  private @Nullable GpuTimer timer;

  /** For each binding, what binds it again in the next command buffer. */
  private final Map<Integer, Runnable> rebinds = new HashMap<>();

  CommandEncoder(VkCommandBuffer buffer, long layout) {
    this.buffer = buffer;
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
    vkCmdFillBuffer(buffer, target.handle, 0, bytes, 0);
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

  public void bindFrame(GpuBuffer frameData) {
    bindUniforms(0, frameData);
  }

  public void bindLight(GpuBuffer lightData) {
    bindUniforms(2, lightData);
  }

  /** Lets the next pass read an image. Call it before that pass begins. */
  public void bindInput(GpuImage image) {
    bindImage(1, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, image, VK_NULL_HANDLE);
  }

  /** Lets the passes that follow sample an image. */
  public void bind(PipelineLayout.Sampled role, GpuImage image, ImageSampler sampler) {
    bindImage(role.binding, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, image, sampler.handle);
  }

  /** Runs at least {@code threads} by {@code rows} threads, and lets later work see the result. */
  public void compute(Pipeline pipeline, ShaderStruct constants, int threads, int rows) {
    vkCmdBindPipeline(buffer, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.handle());
    push(constants);
    vkCmdDispatch(buffer, Math.ceilDiv(threads, Pipelines.GROUP_SIZE), rows, 1);
    barrier();
  }

  /** An indirect dispatch, by the three group counts at the start of a buffer. */
  public void compute(Pipeline pipeline, ShaderStruct constants, GpuBuffer groups) {
    vkCmdBindPipeline(buffer, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.handle());
    push(constants);
    vkCmdDispatchIndirect(buffer, groups.handle, 0);
    barrier();
  }

  /** Runs {@code draws} on the given attachments. */
  public void render(Attachments targets, Runnable draws) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      GpuImage.Description description = targets.description();
      GpuImage resolved = targets.resolved();
      boolean resolvesDepth = resolved != null && resolved.isDepth();
      var info = VkRenderingInfo.calloc(stack).sType$Default().layerCount(1);
      info.renderArea().extent().set(description.width(), description.height());
      if (targets.colour() != null) {
        var colour = VkRenderingAttachmentInfo.calloc(1, stack);
        attach(colour.get(0), targets.colour(), targets.clear(), resolvesDepth ? null : resolved);
        info.pColorAttachments(colour);
      }
      if (targets.depth() != null) {
        var depth = VkRenderingAttachmentInfo.calloc(stack);
        attach(depth, targets.depth(), targets.clear(), resolvesDepth ? resolved : null);
        info.pDepthAttachment(depth);
      }
      vkCmdBeginRendering(buffer, info);
      setViewport(0, description.width(), description.height());
    }
    try {
      draws.run();
    } finally {
      vkCmdEndRendering(buffer);
    }
  }

  /** Sets the viewport and the scissor, at the top of the attachments. */
  public void setViewport(int left, int width, int height) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var area = VkRect2D.calloc(1, stack).offset(o -> o.x(left)).extent(e -> e.set(width, height));
      vkCmdSetScissor(buffer, 0, area);
      vkCmdSetViewport(
          buffer, 0, VkViewport.calloc(1, stack).x(left).width(width).height(height).maxDepth(1));
    }
  }

  /** Starts drawing with a pipeline. Front faces wind counter-clockwise unless mirrored. */
  public void bindPipeline(
      Pipeline pipeline, ShaderStruct constants, boolean cullBackFaces, boolean mirrored) {
    vkCmdBindPipeline(buffer, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline.handle());
    vkCmdSetCullMode(buffer, cullBackFaces ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE);
    vkCmdSetFrontFace(buffer, mirrored ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE);
    push(constants);
  }

  /** Draws one triangle over the screen. */
  public void drawFullscreen(Pipeline pipeline, ShaderStruct constants) {
    bindPipeline(pipeline, constants, false, false);
    vkCmdDraw(buffer, 3, 1, 0, 0);
  }

  /** Draws a strip of four corners for each instance, with no vertex stream. */
  public void drawQuads(GpuBuffer instances, int count) {
    vkCmdBindVertexBuffers(buffer, 0, new long[] {instances.handle, instances.handle}, new long[2]);
    vkCmdDraw(buffer, 4, count, 0, 0);
  }

  public void bindGeometry(GpuBuffer indices, GpuBuffer vertices, GpuBuffer instances) {
    vkCmdBindIndexBuffer(buffer, indices.handle, 0, VK_INDEX_TYPE_UINT32);
    vkCmdBindVertexBuffers(buffer, 0, new long[] {vertices.handle, instances.handle}, new long[2]);
  }

  public void drawIndirect(GpuBuffer draws, int first, int count) {
    int stride = VkDrawIndexedIndirectCommand.SIZEOF;
    vkCmdDrawIndexedIndirect(buffer, draws.handle, (long) first * stride, count, stride);
  }

  /** Runs as many draws as the number at {@code countOffset} says. */
  public void drawIndirect(GpuBuffer draws, GpuBuffer count, long countOffset, int max) {
    vkCmdDrawIndexedIndirectCount(
        buffer,
        draws.handle,
        0,
        count.handle,
        countOffset,
        max,
        VkDrawIndexedIndirectCommand.SIZEOF);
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

  private static void attach(
      VkRenderingAttachmentInfo info, GpuImage image, boolean clear, @Nullable GpuImage resolved) {
    int layout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL;
    if (clear) {
      image.discardContents();
    }
    image.transition(layout);
    info.sType$Default()
        .imageView(image.view)
        .imageLayout(layout)
        .loadOp(clear ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD);
    if (resolved != null) {
      resolved.discardContents();
      resolved.transition(layout);
      info.resolveMode(
              image.isDepth() ? VK_RESOLVE_MODE_SAMPLE_ZERO_BIT : VK_RESOLVE_MODE_AVERAGE_BIT)
          .resolveImageView(resolved.view)
          .resolveImageLayout(layout);
    }
  }

  private void push(ShaderStruct constants) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      vkCmdPushConstants(buffer, layout, VK_SHADER_STAGE_ALL, 0, bytes(constants, stack));
    }
  }

  private void bindUniforms(int binding, GpuBuffer data) {
    bindAndRemember(binding, () -> pushUniforms(binding, data));
  }

  private void pushUniforms(int binding, GpuBuffer data) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var info = VkDescriptorBufferInfo.calloc(1, stack).buffer(data.handle).range(VK_WHOLE_SIZE);
      pushDescriptor(
          descriptor(binding, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, stack).pBufferInfo(info));
    }
  }

  private void bindImage(int binding, int type, GpuImage image, long sampler) {
    image.transition(VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL);
    bindAndRemember(binding, () -> pushImage(binding, type, image, sampler));
  }

  private void pushImage(int binding, int type, GpuImage image, long sampler) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var info = VkDescriptorImageInfo.calloc(1, stack);
      info.get(0).set(sampler, image.view, VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL);
      pushDescriptor(descriptor(binding, type, stack).pImageInfo(info));
    }
  }

  private void pushDescriptor(VkWriteDescriptorSet.Buffer write) {
    for (int bindPoint : BIND_POINTS) {
      vkCmdPushDescriptorSetKHR(buffer, bindPoint, layout, 1, write);
    }
  }

  private static VkWriteDescriptorSet.Buffer descriptor(int binding, int type, MemoryStack stack) {
    return VkWriteDescriptorSet.calloc(1, stack)
        .sType$Default()
        .dstBinding(binding)
        .descriptorType(type)
        .descriptorCount(1);
  }

  private static ByteBuffer bytes(ShaderStruct value, MemoryStack stack) {
    ByteBuffer bytes = stack.malloc(Long.BYTES, ScalarLayout.of(value.getClass()).size());
    ScalarLayout.write(value, MemorySegment.ofBuffer(bytes), 0);
    return bytes;
  }
}
