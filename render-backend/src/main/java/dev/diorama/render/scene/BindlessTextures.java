package dev.diorama.render.scene;

import static org.lwjgl.vulkan.VK13.*;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Sampler;
import dev.diorama.render.api.Mipmaps;
import dev.diorama.render.api.TextureHandle;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuImage;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.ImageSampler;
import dev.diorama.render.vk.TextureDescriptorSet;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Bindless textures: one array of images, and a few samplers. A descriptor must not change under a
 * frame that uses it, so the descriptor set is double-buffered, and each copy is brought up to date
 * when it is next bound. A texture thus keeps its slot for life, and no change waits for the GPU.
 */
public final class BindlessTextures implements GpuResource {
  private static final int FIRST_CAPACITY = 256;

  /** One of the two descriptor sets, and the updates that it still lacks. */
  private static final class DescriptorCopy {
    final BitSet staleSlots = new BitSet();
    @Nullable TextureDescriptorSet set;
    int samplersWritten;
    long lastUse;
  }

  private static final class Slot {
    @Nullable GpuImage image;
    boolean broken;
  }

  private final Gpu gpu;
  private final int limit;
  private final GpuImage placeholder;
  private final GpuImage checkerboard;
  private final SlotMap<Slot> slots = new SlotMap<>();
  private final Map<Sampler, Integer> samplerSlots = new LinkedHashMap<>();
  private final List<ImageSampler> samplers = new ArrayList<>();
  private final List<DescriptorCopy> copies = List.of(new DescriptorCopy(), new DescriptorCopy());
  private int current;
  private long version;

  public BindlessTextures(Gpu gpu, int limit) {
    this.gpu = gpu;
    this.limit = limit;
    placeholder = GpuImage.of(gpu, checkerboard(1, 0xb4b4b4ff, 0));
    checkerboard = GpuImage.of(gpu, checkerboard(64, 0xff00ffff, 0x200020ff));
  }

  public TextureHandle add() {
    if (slots.next() >= limit) {
      throw new Refusal(
          "the texture table is full: this graphics device holds %,d textures.".formatted(limit));
    }
    int slot = slots.add(new Slot());
    TextureHandle texture = new TextureHandle(slot, slots.generation(slot));
    unload(texture);
    return texture;
  }

  void load(TextureHandle texture, Mipmaps image) {
    slotOf(texture);
    setImage(texture, GpuImage.of(gpu, image), false);
  }

  /** The texture must have an image. */
  void dropTopMips(TextureHandle texture, int levels) {
    GpuImage image = Objects.requireNonNull(slots.get(slotOf(texture)).image);
    setImage(texture, image.withoutTopMips(levels), false);
  }

  public void markBroken(TextureHandle texture) {
    setImage(texture, null, true);
  }

  public void unload(TextureHandle texture) {
    setImage(texture, null, false);
  }

  public void free(TextureHandle texture) {
    unload(texture);
    slots.remove(texture.slot());
  }

  /** It changes whenever a slot's image does. */
  long version() {
    return version;
  }

  /** The index into the shaders' array, of a handle that must be live. */
  int slotOf(TextureHandle texture) {
    slots.get(texture.slot(), texture.generation());
    return texture.slot();
  }

  int slotOf(Sampler sampler) {
    return samplerSlots.computeIfAbsent(
        sampler,
        _ -> {
          samplers.add(new ImageSampler(gpu, sampler, ImageSampler.Usage.MATERIAL));
          return samplers.size() - 1;
        });
  }

  /** Binds the table as it is now, for the frame that the next submission holds. */
  public void bind() {
    current = 1 - current;
    DescriptorCopy copy = copies.get(current);
    gpu.timeline().await(copy.lastUse);
    TextureDescriptorSet set = ensureCapacity(copy);
    for (; copy.samplersWritten < samplers.size(); copy.samplersWritten++) {
      set.put(copy.samplersWritten, samplers.get(copy.samplersWritten));
    }
    copy.staleSlots.stream().forEach(slot -> set.put(slot, imageAt(slot)));
    copy.staleSlots.clear();
    gpu.commands().bindTextures(set);
    copy.lastUse = gpu.timeline().next();
  }

  @Override
  public void close() {
    copies.forEach(copy -> retire(copy.set));
    slots.stream().forEach(slot -> retire(slot.image));
    samplers.forEach(this::retire);
    retire(placeholder);
    retire(checkerboard);
  }

  private void setImage(TextureHandle texture, @Nullable GpuImage image, boolean broken) {
    Slot slot = slots.get(texture.slot(), texture.generation());
    retire(slot.image);
    slot.image = image;
    slot.broken = broken;
    version++;
    copies.forEach(copy -> copy.staleSlots.set(texture.slot()));
  }

  private GpuImage imageAt(int index) {
    Slot slot = slots.find(index);
    if (slot != null && slot.image != null) {
      return slot.image;
    }
    return slot != null && slot.broken ? checkerboard : placeholder;
  }

  private TextureDescriptorSet ensureCapacity(DescriptorCopy copy) {
    if (copy.set == null || copy.set.capacity() < slots.end()) {
      var larger =
          new TextureDescriptorSet(gpu, Math.min(Math.max(2 * slots.end(), FIRST_CAPACITY), limit));
      retire(copy.set);
      copy.set = larger;
      copy.samplersWritten = 0;
      copy.staleSlots.set(0, slots.end());
    }
    return copy.set;
  }

  private void retire(@Nullable GpuResource resource) {
    if (resource != null) {
      gpu.timeline().retire(resource);
    }
  }

  private static Mipmaps checkerboard(int side, int evenRgba, int oddRgba) {
    ByteBuffer pixels = ByteBuffer.allocate(4 * side * side);
    for (int i = 0; i < side * side; i++) {
      pixels.putInt((i % side / 8 + i / side / 8) % 2 == 0 ? evenRgba : oddRgba);
    }
    return Mipmaps.of(new Pixels(side, side, pixels.array()), Material.TexelUsage.COLOUR);
  }
}
