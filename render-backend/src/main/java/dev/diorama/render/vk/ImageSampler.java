package dev.diorama.render.vk;

import static org.lwjgl.vulkan.VK13.*;

import dev.diorama.assets.material.Sampler;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkSamplerCreateInfo;

/** A glTF sampler on the device. */
public final class ImageSampler implements GpuResource {
  /** A GPU hardly notices anisotropy. In software, each step is a whole lookup more. */
  private static final float SOFTWARE_ANISOTROPY = 4;

  /** A maximum LOD that stays on the first level, and still lets the minifying filter apply. */
  private static final float NO_MIPMAPS = 0.25f;

  /** What is sampled. */
  public enum Usage {
    MATERIAL,
    /** An image whose level the shader chooses. */
    EXPLICIT_LOD
  }

  final long handle;
  private final VkDevice device;

  public ImageSampler(Gpu gpu, Sampler sampler, Usage usage) {
    device = gpu.device;
    // Anisotropy would blur what asks for sharp texels.
    boolean anisotropic =
        usage == Usage.MATERIAL
            && sampler.magnify() == Sampler.Filter.LINEAR
            && sampler.minify() == Sampler.Filter.LINEAR
            && sampler.mipmaps() != Sampler.Mipmaps.NONE;
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var info =
          VkSamplerCreateInfo.calloc(stack)
              .sType$Default()
              .magFilter(filter(sampler.magnify()))
              .minFilter(filter(sampler.minify()))
              .mipmapMode(
                  sampler.mipmaps() == Sampler.Mipmaps.LINEAR
                      ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                      : VK_SAMPLER_MIPMAP_MODE_NEAREST)
              .maxLod(sampler.mipmaps() == Sampler.Mipmaps.NONE ? NO_MIPMAPS : VK_LOD_CLAMP_NONE)
              .addressModeU(wrap(sampler.wrapU()))
              .addressModeV(wrap(sampler.wrapV()))
              .anisotropyEnable(anisotropic)
              .maxAnisotropy(
                  gpu.limits().lavapipe() ? SOFTWARE_ANISOTROPY : gpu.limits().anisotropy());
      handle = VkResults.create("a sampler", out -> vkCreateSampler(device, info, null, out));
    }
  }

  @Override
  public void close() {
    vkDestroySampler(device, handle, null);
  }

  private static int filter(Sampler.Filter filter) {
    return switch (filter) {
      case NEAREST -> VK_FILTER_NEAREST;
      case LINEAR -> VK_FILTER_LINEAR;
    };
  }

  private static int wrap(Sampler.Wrap wrap) {
    return switch (wrap) {
      case REPEAT -> VK_SAMPLER_ADDRESS_MODE_REPEAT;
      case MIRROR -> VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT;
      case CLAMP -> VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    };
  }
}
