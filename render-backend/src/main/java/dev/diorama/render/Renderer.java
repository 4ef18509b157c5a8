package dev.diorama.render;

import dev.diorama.render.pass.Passes;
import dev.diorama.render.scene.TextureTable;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.Vulkan;
import java.util.List;

/**
 * One device and its texture table, which all its scenes share. One thread at a time may use it and
 * what it makes. Nothing here waits for a frame. What the device cannot do is refused with a {@link
 * dev.diorama.assets.Refusal}, and leaves everything as it was.
 */
public final class Renderer implements AutoCloseable {
  private final Gpu gpu;
  private final Pipelines pipelines;
  private final TextureTable textures;

  Renderer(int textureLimit, long memoryLimit) {
    gpu = new Gpu(memoryLimit);
    pipelines = new Pipelines(gpu);
    textures = new TextureTable(gpu, Math.min(textureLimit, gpu.bindings().textureLimit()));
  }

  /** Opens the first of {@link #devices}. */
  public static Renderer open() {
    return new Renderer(Integer.MAX_VALUE, Long.MAX_VALUE);
  }

  /** Every Vulkan device, the best first. Refuses if Vulkan itself does not start. */
  public static List<DeviceReport> devices() {
    try (Vulkan vulkan = new Vulkan()) {
      return vulkan.devices();
    }
  }

  public DeviceReport device() {
    return gpu.report();
  }

  /** Whether textures can stay block-compressed. Any thread may ask. */
  public boolean samplesBlocks() {
    return gpu.limits().samplesBlocks();
  }

  /** An empty scene. Close it before the renderer. */
  public Scene newScene() {
    return new Scene(gpu, textures, new Passes(gpu, pipelines));
  }

  /** A slot that shows a neutral grey until it is loaded. */
  public TextureHandle newTexture() {
    return textures.add();
  }

  /** Gives a slot its image, or another one. Every part that wears it follows. */
  public void load(TextureHandle texture, Mipmaps image) {
    textures.load(texture, image);
  }

  /** Makes a slot neutral grey again. */
  public void unload(TextureHandle texture) {
    textures.unload(texture);
  }

  /** Makes a slot show the magenta checkerboard. */
  public void markBroken(TextureHandle texture) {
    textures.markBroken(texture);
  }

  public void free(TextureHandle texture) {
    textures.free(texture);
  }

  /** The size of all buffers and images, those that wait to be retired included. */
  long bytesInUse() {
    return gpu.memory().bytesInUse();
  }

  @Override
  public void close() {
    textures.close();
    gpu.timeline().retire(pipelines);
    gpu.close();
  }
}
