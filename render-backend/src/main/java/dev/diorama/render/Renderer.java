package dev.diorama.render;

import dev.diorama.assets.DiskCache;
import dev.diorama.render.api.DeviceReport;
import dev.diorama.render.api.Mipmaps;
import dev.diorama.render.api.TextureHandle;
import dev.diorama.render.scene.BindlessTextures;
import dev.diorama.render.scene.TextureBudget;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.ValidationMode;
import dev.diorama.render.vk.VulkanInstance;
import java.util.List;
import java.util.Set;

/**
 * The renderer: one device, and the bindless textures that all its scenes share. One thread at a
 * time may use it and what it makes. Nothing here waits for a frame. What the device cannot do is
 * refused with a {@link dev.diorama.assets.Refusal}, and leaves everything as it was.
 */
public final class Renderer implements AutoCloseable {
  private final Gpu gpu;
  private final Pipelines pipelines;
  private final BindlessTextures textures;
  private final TextureBudget budget;

  Renderer(DiskCache cache, int textureLimit, long memoryLimit, ValidationMode validation) {
    this(cache, textureLimit, new Gpu(memoryLimit, validation));
  }

  /** It takes over the device. */
  Renderer(DiskCache cache, int textureLimit, Gpu gpu) {
    this.gpu = gpu;
    pipelines = new Pipelines(gpu, cache);
    textures =
        new BindlessTextures(gpu, Math.min(textureLimit, gpu.pipelineLayout().textureLimit()));
    budget = new TextureBudget(gpu, textures);
  }

  /**
   * Opens the first of {@link #devices}.
   *
   * @param cache keeps what the driver compiles
   * @param memoryLimit the bytes to take from the device at most
   */
  public static Renderer open(DiskCache cache, long memoryLimit) {
    return new Renderer(cache, Integer.MAX_VALUE, memoryLimit, ValidationMode.ofProcess());
  }

  /** Every Vulkan device, the best first. Refuses if Vulkan itself does not start. */
  public static List<DeviceReport> devices() {
    try (VulkanInstance vulkan = new VulkanInstance(ValidationMode.ofProcess())) {
      return vulkan.devices();
    }
  }

  public DeviceReport device() {
    return gpu.report();
  }

  /** Whether the device has been lost. Then every frame is refused, and only closing is left. */
  public boolean isLost() {
    return gpu.timeline().isLost();
  }

  /** Whether textures can stay block-compressed. Any thread may ask. */
  public boolean supportsBc() {
    return gpu.limits().supportsBc();
  }

  /** An empty scene. Close it before the renderer. */
  public RenderScene newScene() {
    return new RenderScene(gpu, textures, budget, pipelines);
  }

  /** A slot that shows a neutral grey until it is loaded. */
  public TextureHandle newTexture() {
    return textures.add();
  }

  /**
   * Sets or replaces a slot's image, for every material that uses it. If memory is short, the
   * textures that the scenes' views need least lose their finest mipmaps.
   */
  public void load(TextureHandle texture, Mipmaps image) {
    budget.load(texture, image);
  }

  /** Whether textures have to do without mipmaps. */
  public boolean isOverTextureBudget() {
    return budget.isExceeded();
  }

  /**
   * Plans the texture budget again, and returns the textures that will be sharper if they are
   * reloaded. It does nothing while memory suffices. Otherwise it visits every node, and waits for
   * the device.
   */
  public Set<TextureHandle> rebalanceTextures() {
    return budget.rebalance();
  }

  /** Makes a slot neutral grey again. */
  public void unload(TextureHandle texture) {
    textures.unload(texture);
    budget.remove(texture);
  }

  /** Makes a slot show the magenta checkerboard. */
  public void markBroken(TextureHandle texture) {
    textures.markBroken(texture);
    budget.remove(texture);
  }

  public void free(TextureHandle texture) {
    textures.free(texture);
    budget.remove(texture);
  }

  /** The size of all buffers and images, those that wait to be retired included. */
  long bytesInUse() {
    return gpu.allocator().bytesInUse();
  }

  @Override
  public void close() {
    textures.close();
    gpu.timeline().retire(pipelines);
    gpu.close();
  }

  /** See {@link VulkanInstance#offerLoader}. */
  public static void offerLoader(String path) {
    VulkanInstance.offerLoader(path);
  }
}
