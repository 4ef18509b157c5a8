package dev.diorama.render.vk;

import static org.lwjgl.vulkan.VK10.VK_FORMAT_UNDEFINED;
import static org.lwjgl.vulkan.VK13.*;

import dev.diorama.assets.DiskCache;
import dev.diorama.render.vk.GraphicsState.BlendMode;
import dev.diorama.shaders.Shader;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.*;
import org.lwjgl.vulkan.VkDevice;

/** Creates each pipeline when it is first asked for, and keeps it. */
public final class Pipelines implements GpuResource {
  /** The threads of a workgroup, as in workgroup.glsl. */
  public static final int GROUP_SIZE = 256;

  /** The most workgroups along one dimension of a dispatch that every device allows. */
  public static final int MAX_GROUPS = 65_535;

  public static final int MAX_THREADS = MAX_GROUPS * GROUP_SIZE;

  /**
   * The id of the constant that tells every shader whether the driver is lavapipe. See
   * prelude.glsl.
   */
  private static final int LAVAPIPE = 100;

  private record ComputeState(Shader shader, List<Integer> constants) {}

  private final VkDevice device;
  private final long layout;
  private final boolean lavapipe;
  private final PipelineCache cache;
  private final Map<Shader, Long> modules = new EnumMap<>(Shader.class);
  private final Map<ComputeState, Pipeline> computePipelines = new HashMap<>();
  private final Map<GraphicsState, Pipeline> graphicsPipelines = new HashMap<>();

  /** What the driver compiles is kept in {@code files} for the next time. */
  public Pipelines(Gpu gpu, DiskCache files) {
    cache = new PipelineCache(gpu, files);
    device = gpu.device;
    layout = gpu.pipelineLayout().handle;
    lavapipe = gpu.limits().lavapipe();
  }

  /** The specialisation constants have the ids from 0. */
  public Pipeline compute(Shader shader, int... constants) {
    return compute(shader, List.of(), constants);
  }

  /** The flags have the first ids, and the constants follow them. */
  public Pipeline compute(Shader shader, List<Boolean> flags, int... constants) {
    List<Integer> all = IntStream.concat(asInts(flags), IntStream.of(constants)).boxed().toList();
    return computePipelines.computeIfAbsent(new ComputeState(shader, all), this::create);
  }

  public Pipeline graphics(GraphicsState description) {
    return graphicsPipelines.computeIfAbsent(description, this::create);
  }

  @Override
  public void close() {
    Stream.concat(computePipelines.values().stream(), graphicsPipelines.values().stream())
        .forEach(pipeline -> vkDestroyPipeline(device, pipeline.handle(), null));
    modules.values().forEach(module -> vkDestroyShaderModule(device, module, null));
    cache.close();
  }

  private static IntStream asInts(List<Boolean> flags) {
    return flags.stream().mapToInt(on -> on ? 1 : 0);
  }

  private Pipeline create(ComputeState wanted) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      int[] all = wanted.constants().stream().mapToInt(Integer::intValue).toArray();
      var info = VkComputePipelineCreateInfo.calloc(1, stack).sType$Default().layout(layout);
      stage(info.stage(), wanted.shader(), VK_SHADER_STAGE_COMPUTE_BIT, all, stack);
      return new Pipeline(
          VkResults.create(
              "a pipeline",
              out -> vkCreateComputePipelines(device, cache.handle, info, null, out)));
    }
  }

  private Pipeline create(GraphicsState state) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      int[] specialization = asInts(state.specialization()).toArray();
      BlendMode blendMode = state.blendMode();
      boolean coloured = state.formats().colour() != VK_FORMAT_UNDEFINED;
      var stages = VkPipelineShaderStageCreateInfo.calloc(2, stack);
      stage(stages.get(0), state.vertex(), VK_SHADER_STAGE_VERTEX_BIT, specialization, stack);
      stage(stages.get(1), state.fragment(), VK_SHADER_STAGE_FRAGMENT_BIT, specialization, stack);
      var info =
          VkGraphicsPipelineCreateInfo.calloc(1, stack)
              .sType$Default()
              .layout(layout)
              .stageCount(2)
              .pStages(stages)
              .pNext(
                  VkPipelineRenderingCreateInfo.calloc(stack)
                      .sType$Default()
                      .pColorAttachmentFormats(stack.ints(state.formats().colour()))
                      .colorAttachmentCount(coloured ? 1 : 0)
                      .depthAttachmentFormat(state.formats().depth()))
              .pVertexInputState(inputs(state.instanceAttributes(), stack))
              .pInputAssemblyState(
                  VkPipelineInputAssemblyStateCreateInfo.calloc(stack)
                      .sType$Default()
                      .topology(state.topology()))
              .pViewportState(
                  VkPipelineViewportStateCreateInfo.calloc(stack)
                      .sType$Default()
                      .viewportCount(1)
                      .scissorCount(1))
              .pRasterizationState(
                  VkPipelineRasterizationStateCreateInfo.calloc(stack)
                      .sType$Default()
                      .lineWidth(1)
                      .polygonMode(
                          blendMode == BlendMode.WIREFRAME
                              ? VK_POLYGON_MODE_LINE
                              : VK_POLYGON_MODE_FILL)
                      .depthBiasEnable(blendMode == BlendMode.SHADOW_DEPTH)
                      .depthBiasSlopeFactor(-1))
              .pMultisampleState(
                  VkPipelineMultisampleStateCreateInfo.calloc(stack)
                      .sType$Default()
                      .rasterizationSamples(state.formats().samples()))
              .pDepthStencilState(
                  VkPipelineDepthStencilStateCreateInfo.calloc(stack)
                      .sType$Default()
                      .depthTestEnable(true)
                      .depthWriteEnable(blendMode != BlendMode.PREMULTIPLIED)
                      .depthCompareOp(VK_COMPARE_OP_GREATER_OR_EQUAL))
              .pColorBlendState(coloured ? blending(blendMode, stack) : null)
              .pDynamicState(
                  VkPipelineDynamicStateCreateInfo.calloc(stack)
                      .sType$Default()
                      .pDynamicStates(
                          stack.ints(
                              VK_DYNAMIC_STATE_VIEWPORT,
                              VK_DYNAMIC_STATE_SCISSOR,
                              VK_DYNAMIC_STATE_CULL_MODE)));
      return new Pipeline(
          VkResults.create(
              "a pipeline",
              out -> vkCreateGraphicsPipelines(device, cache.handle, info, null, out)));
    }
  }

  private void stage(
      VkPipelineShaderStageCreateInfo info,
      Shader shader,
      int stage,
      int[] constants,
      MemoryStack stack) {
    info.sType$Default()
        .stage(stage)
        .module(modules.computeIfAbsent(shader, this::load))
        .pName(stack.UTF8("main"));
    var entries = VkSpecializationMapEntry.calloc(constants.length + 1, stack);
    ByteBuffer values = stack.malloc(4 * entries.capacity());
    for (int id = 0; id < constants.length; id++) {
      entries.get(id).set(id, 4 * id, 4);
      values.putInt(4 * id, constants[id]);
    }
    entries.get(constants.length).set(LAVAPIPE, 4 * constants.length, 4);
    values.putInt(4 * constants.length, lavapipe ? 1 : 0);
    info.pSpecializationInfo(VkSpecializationInfo.calloc(stack).set(entries, values));
  }

  private long load(Shader shader) {
    try (MemoryStack stack = MemoryStack.stackPush();
        Arena arena = Arena.ofConfined()) {
      ByteBuffer code = arena.allocateFrom(ValueLayout.JAVA_BYTE, shader.spirv()).asByteBuffer();
      var info = VkShaderModuleCreateInfo.calloc(stack).sType$Default().pCode(code);
      return VkResults.create("a shader", out -> vkCreateShaderModule(device, info, null, out));
    }
  }

  private static VkPipelineVertexInputStateCreateInfo inputs(
      List<GraphicsState.Attribute> stream, MemoryStack stack) {
    var attributes = VkVertexInputAttributeDescription.calloc(stream.size(), stack);
    int offset = 0;
    for (int location = 0; location < stream.size(); location++) {
      attributes.get(location).set(location, 0, stream.get(location).format(), offset);
      offset += stream.get(location).bytes();
    }
    var bindings =
        VkVertexInputBindingDescription.calloc(1, stack)
            .stride(offset)
            .inputRate(VK_VERTEX_INPUT_RATE_INSTANCE);
    return VkPipelineVertexInputStateCreateInfo.calloc(stack)
        .sType$Default()
        .pVertexBindingDescriptions(stream.isEmpty() ? null : bindings)
        .pVertexAttributeDescriptions(attributes);
  }

  private static VkPipelineColorBlendStateCreateInfo blending(
      BlendMode blendMode, MemoryStack stack) {
    var attachment =
        VkPipelineColorBlendAttachmentState.calloc(1, stack)
            .blendEnable(blendMode == BlendMode.PREMULTIPLIED)
            .colorWriteMask(
                VK_COLOR_COMPONENT_R_BIT
                    | VK_COLOR_COMPONENT_G_BIT
                    | VK_COLOR_COMPONENT_B_BIT
                    | VK_COLOR_COMPONENT_A_BIT)
            .srcColorBlendFactor(VK_BLEND_FACTOR_ONE)
            .dstColorBlendFactor(VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA)
            .srcAlphaBlendFactor(VK_BLEND_FACTOR_ONE)
            .dstAlphaBlendFactor(VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA);
    return VkPipelineColorBlendStateCreateInfo.calloc(stack)
        .sType$Default()
        .pAttachments(attachment);
  }
}
