package dev.diorama.render.scene;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.render.Mipmaps;
import dev.diorama.render.TextureHandle;
import dev.diorama.render.View;
import dev.diorama.render.vk.Gpu;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;

/**
 * Shares the device's memory out among the textures. While they all fit it does nothing. When they
 * do not, mipmaps go in the order of how many texels they have for each pixel that shows them.
 */
public final class TextureBudget {
  /** A plan leaves some room, so that the next images come in without another. */
  private static final double PLANNED_SHARE = 7 / 8.0;

  /** What textures get of the allowance, however much else is on the device. */
  private static final double LEAST_SHARE = 1 / 8.0;

  /** A mipmap that is there is kept a little longer, so that a hovering camera reloads nothing. */
  private static final float LOYALTY = 1.5f;

  private static final int SMALLEST_SIDE = 16;

  /** For a texture that no mesh wears, such as a particle's. */
  private static final float ASSUMED_PIXELS = 256;

  /** One texture's mipmaps, as its file has them. Levels count from the finest. */
  private static final class Chain {
    final int side;
    final int[] levelBytes;

    /** The finest level on the device; one past the last if there is none. */
    int held;

    int allotted;
    float pixels;

    Chain(Mipmaps image) {
      side = Math.max(image.width(), image.height());
      levelBytes = image.levels().stream().mapToInt(Blob::size).toArray();
      held = levelBytes.length;
    }

    long bytesFrom(int level) {
      long sum = 0;
      for (int each = level; each < levelBytes.length; each++) {
        sum += levelBytes[each];
      }
      return sum;
    }

    boolean canGive() {
      return allotted + 1 < levelBytes.length && side >> allotted > SMALLEST_SIDE;
    }

    /** The texels for each pixel, along a side, of the finest level that is allotted. */
    float surplus() {
      return (side >> allotted) / Math.max(pixels, 1e-3f) / (allotted >= held ? LOYALTY : 1);
    }
  }

  private final Gpu gpu;
  private final TextureTable table;
  private final Map<TextureHandle, Chain> chains = new LinkedHashMap<>();
  private final Map<Contents, View> views = new HashMap<>();

  /** As of the last plan. */
  private final Map<TextureHandle, Float> pixels = new HashMap<>();

  /** The least surplus that the last plan took away; infinite if it took nothing. */
  private float cut = Float.POSITIVE_INFINITY;

  private long bytesSincePlan;

  public TextureBudget(Gpu gpu, TextureTable table) {
    this.gpu = gpu;
    this.table = table;
  }

  /** Whether the last plan had to leave mipmaps out. */
  public boolean isShort() {
    return Float.isFinite(cut);
  }

  /** Says from where a scene is seen, instead of any view so far. */
  public void aim(Contents scene, View view) {
    views.put(scene, view);
  }

  public void forget(Contents scene) {
    views.remove(scene);
  }

  /** Of a texture that has lost its image. */
  public void forget(TextureHandle texture) {
    chains.remove(texture);
    pixels.remove(texture);
  }

  public void load(TextureHandle texture, Mipmaps image) {
    Chain chain = new Chain(image);
    Chain before = chains.put(texture, chain);
    if (before != null && before.side == chain.side) {
      chain.allotted = Math.min(before.allotted, chain.levelBytes.length - 1);
    } else {
      chain.pixels = pixels.getOrDefault(texture, Float.POSITIVE_INFINITY);
      while (chain.canGive() && chain.surplus() >= cut) {
        chain.allotted++;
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
  public Set<TextureHandle> review() {
    Set<TextureHandle> deserving = new HashSet<>();
    if (isShort() || !fits(0)) {
      plan();
      chains.forEach((texture, chain) -> {
        if (chain.allotted < chain.held) {
          deserving.add(texture);
        }
      });
    }
    return deserving;
  }

  private void upload(TextureHandle texture, Chain chain, Mipmaps image) {
    long allowance = gpu.memory().allowance();
    long bytes = chain.bytesFrom(chain.allotted);
    bytesSincePlan += bytes;
    // Where nothing fits, a plan for every small image would take for ever.
    if (bytesSincePlan > (1 - PLANNED_SHARE) * LEAST_SHARE * allowance && !fits(bytes)) {
      plan();
    }
    try {
      table.load(texture, image.from(chain.allotted));
    } catch (Refusal e) {
      if (gpu.memory().allowance() == allowance) {
        throw e;
      }
      // Other programs have taken what was counted on.
      plan();
      table.load(texture, image.from(chain.allotted));
    }
    chain.held = chain.allotted;
  }

  /** What waits to be retired is counted only if waiting does not rid the device of it. */
  private boolean fits(long bytes) {
    if (gpu.memory().spareBytes() < bytes) {
      gpu.timeline().drain();
    }
    return gpu.memory().spareBytes() >= bytes;
  }

  private void plan() {
    pixels.clear();
    views.forEach((scene, view) -> Prominence.weigh(scene, view, pixels));
    gpu.timeline().drain();
    long room = gpu.memory().spareBytes();
    long wanted = 0;
    var givers = new PriorityQueue<>(Comparator.comparingDouble(Chain::surplus).reversed());
    for (var entry : chains.entrySet()) {
      Chain chain = entry.getValue();
      chain.pixels = pixels.getOrDefault(entry.getKey(), ASSUMED_PIXELS);
      chain.allotted = 0;
      room += chain.bytesFrom(chain.held);
      wanted += chain.bytesFrom(0);
      if (chain.canGive()) {
        givers.add(chain);
      }
    }
    bytesSincePlan = 0;
    cut = Float.POSITIVE_INFINITY;
    room = Math.max(room, (long) (LEAST_SHARE * gpu.memory().allowance()));
    while (wanted > PLANNED_SHARE * room && !givers.isEmpty()) {
      Chain chain = givers.remove();
      cut = chain.surplus();
      wanted -= chain.levelBytes[chain.allotted++];
      if (chain.canGive()) {
        givers.add(chain);
      }
    }
    chains.forEach(this::trim);
  }

  private void trim(TextureHandle texture, Chain chain) {
    if (chain.allotted > chain.held) {
      // The smaller copy is made before the image goes.
      fits(chain.bytesFrom(chain.allotted));
      table.dropFinest(texture, chain.allotted - chain.held);
      chain.held = chain.allotted;
    }
  }
}
