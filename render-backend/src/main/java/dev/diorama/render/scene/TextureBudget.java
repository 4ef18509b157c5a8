package dev.diorama.render.scene;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.render.api.Mipmaps;
import dev.diorama.render.api.TextureHandle;
import dev.diorama.render.api.View;
import dev.diorama.render.vk.Gpu;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;

/**
 * The texture memory budget, as in mip streaming. While all textures fit it does nothing. When they
 * do not, the mipmaps with the most texels for each pixel on screen are dropped first.
 */
public final class TextureBudget {
  /** A plan leaves some room, so that the next images fit without planning again. */
  private static final double PLANNED_SHARE = 7 / 8.0;

  /** The share of the memory budget that textures get, however much else is on the GPU. */
  private static final double MIN_SHARE = 1 / 8.0;

  /** A resident mipmap is kept a little longer, so that a hovering camera reloads nothing. */
  private static final float HYSTERESIS = 1.5f;

  private static final int MIN_SIDE = 16;

  /** For a texture that no mesh uses, such as a particle's. */
  private static final float ASSUMED_PIXELS = 256;

  /** One texture's mipmaps, as its file has them. Levels count from the finest. */
  private static final class MipChainState {
    final int side;
    final int[] levelBytes;

    /** The finest level on the GPU; one past the last if there is none. */
    int residentLevel;

    int targetLevel;
    float pixels;

    MipChainState(Mipmaps image) {
      side = Math.max(image.width(), image.height());
      levelBytes = image.levels().stream().mapToInt(Blob::size).toArray();
      residentLevel = levelBytes.length;
    }

    long bytesFrom(int level) {
      long sum = 0;
      for (int each = level; each < levelBytes.length; each++) {
        sum += levelBytes[each];
      }
      return sum;
    }

    boolean canDropLevel() {
      return targetLevel + 1 < levelBytes.length && side >> targetLevel > MIN_SIDE;
    }

    /** Along one side, at the target level. */
    float texelsPerPixel() {
      return (side >> targetLevel)
          / Math.max(pixels, 1e-3f)
          / (targetLevel >= residentLevel ? HYSTERESIS : 1);
    }
  }

  private final Gpu gpu;
  private final BindlessTextures table;
  private final Map<TextureHandle, MipChainState> chains = new LinkedHashMap<>();
  private final Map<GpuScene, View> views = new HashMap<>();

  /** As of the last plan. */
  private final Map<TextureHandle, Float> pixels = new HashMap<>();

  /** The fewest texels per pixel that the last plan dropped; infinite if it dropped nothing. */
  private float dropThreshold = Float.POSITIVE_INFINITY;

  private long bytesSincePlan;

  public TextureBudget(Gpu gpu, BindlessTextures table) {
    this.gpu = gpu;
    this.table = table;
  }

  /** Whether the last plan had to leave mipmaps out. */
  public boolean isExceeded() {
    return Float.isFinite(dropThreshold);
  }

  /** Sets the view by which a scene's textures are weighed. */
  public void setView(GpuScene scene, View view) {
    views.put(scene, view);
  }

  public void remove(GpuScene scene) {
    views.remove(scene);
  }

  /** Forgets a texture that has lost its image. */
  public void remove(TextureHandle texture) {
    chains.remove(texture);
    pixels.remove(texture);
  }

  public void load(TextureHandle texture, Mipmaps image) {
    MipChainState chain = new MipChainState(image);
    MipChainState before = chains.put(texture, chain);
    if (before != null && before.side == chain.side) {
      chain.targetLevel = Math.min(before.targetLevel, chain.levelBytes.length - 1);
    } else {
      chain.pixels = pixels.getOrDefault(texture, Float.POSITIVE_INFINITY);
      while (chain.canDropLevel() && chain.texelsPerPixel() >= dropThreshold) {
        chain.targetLevel++;
      }
    }
    try {
      upload(texture, chain, image);
    } catch (Refusal e) {
      chains.compute(texture, (_, _) -> before);
      throw e;
    }
  }

  /** Plans anew for the views as they are now, and returns the textures to load again. */
  public Set<TextureHandle> rebalance() {
    Set<TextureHandle> toReload = new HashSet<>();
    if (isExceeded() || !fits(0)) {
      plan();
      chains.forEach((texture, chain) -> {
        if (chain.targetLevel < chain.residentLevel) {
          toReload.add(texture);
        }
      });
    }
    return toReload;
  }

  private void upload(TextureHandle texture, MipChainState chain, Mipmaps image) {
    long budget = gpu.allocator().budget();
    long bytes = chain.bytesFrom(chain.targetLevel);
    bytesSincePlan += bytes;
    // Where nothing fits, a plan for every small image would take for ever.
    if (bytesSincePlan > (1 - PLANNED_SHARE) * MIN_SHARE * budget && !fits(bytes)) {
      plan();
    }
    try {
      table.load(texture, image.from(chain.targetLevel));
    } catch (Refusal e) {
      if (gpu.allocator().budget() == budget) {
        throw e;
      }
      // The device had less memory free than the budget assumed, so the budget has been lowered.
      plan();
      table.load(texture, image.from(chain.targetLevel));
    }
    chain.residentLevel = chain.targetLevel;
  }

  /** Whether there is room, if need be after waiting for retired resources to be freed. */
  private boolean fits(long bytes) {
    if (gpu.allocator().spareBytes() < bytes) {
      gpu.timeline().waitIdle();
    }
    return gpu.allocator().spareBytes() >= bytes;
  }

  private void plan() {
    pixels.clear();
    views.forEach((scene, view) -> ScreenCoverage.measure(scene, view, pixels));
    gpu.timeline().waitIdle();
    long available = gpu.allocator().spareBytes();
    long wanted = 0;
    var droppable =
        new PriorityQueue<>(Comparator.comparingDouble(MipChainState::texelsPerPixel).reversed());
    for (var entry : chains.entrySet()) {
      MipChainState chain = entry.getValue();
      chain.pixels = pixels.getOrDefault(entry.getKey(), ASSUMED_PIXELS);
      chain.targetLevel = 0;
      available += chain.bytesFrom(chain.residentLevel);
      wanted += chain.bytesFrom(0);
      if (chain.canDropLevel()) {
        droppable.add(chain);
      }
    }
    bytesSincePlan = 0;
    dropThreshold = Float.POSITIVE_INFINITY;
    available = Math.max(available, (long) (MIN_SHARE * gpu.allocator().budget()));
    while (wanted > PLANNED_SHARE * available && !droppable.isEmpty()) {
      MipChainState chain = droppable.remove();
      dropThreshold = chain.texelsPerPixel();
      wanted -= chain.levelBytes[chain.targetLevel++];
      if (chain.canDropLevel()) {
        droppable.add(chain);
      }
    }
    chains.forEach(this::dropLevels);
  }

  private void dropLevels(TextureHandle texture, MipChainState chain) {
    if (chain.targetLevel > chain.residentLevel) {
      // Both images exist during the copy, so wait for retired ones to go if memory is short.
      fits(chain.bytesFrom(chain.targetLevel));
      table.dropTopMips(texture, chain.targetLevel - chain.residentLevel);
      chain.residentLevel = chain.targetLevel;
    }
  }
}
