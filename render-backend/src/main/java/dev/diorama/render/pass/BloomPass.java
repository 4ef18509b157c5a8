package dev.diorama.render.pass;

import dev.diorama.render.api.View;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GrowableBuffer;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.ShaderStruct;
import dev.diorama.shaders.Shader;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.joml.Vector2i;
import org.joml.Vector2ic;

/**
 * Bloom: halves the picture's bright parts again and again, and averages the coarsest levels on the
 * way back up. Tone mapping adds the result.
 */
final class BloomPass implements GpuResource {
  /** How many levels are averaged. */
  private static final int SPREAD_LEVELS = 5;

  /**
   * The coarsest level has at least so many rows, so that the glow is as wide in a picture of any
   * size.
   */
  private static final int MIN_ROWS = 20;

  /** See bloom.glsl. */
  record BloomLevel(long texels, Vector2ic size) implements ShaderStruct {
    static final BloomLevel NONE = new BloomLevel(0, new Vector2i());
  }

  record BloomConstants(BloomLevel from, BloomLevel to, boolean first, Vector2fc weights)
      implements ShaderStruct {}

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final GrowableBuffer texels;

  BloomPass(Gpu gpu, Pipelines pipelines) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    texels = new GrowableBuffer(gpu);
  }

  /** Returns the glow, at half the picture's side. */
  BloomLevel record(View view, HdrPicture picture, float strength) {
    if (strength == 0 || !view.lit()) {
      return BloomLevel.NONE;
    }
    List<Vector2ic> sizes = new ArrayList<>(List.of(new Vector2i(view.width(), view.height())));
    while (sizes.size() < 3 || sizes.getLast().y() >= 2 * MIN_ROWS) {
      sizes.add(new Vector2i(sizes.getLast()).add(1, 1).div(2));
    }
    long address =
        texels.scratch(sizes.stream().skip(1).mapToLong(BloomPass::bytes).sum()).address();
    List<BloomLevel> levels =
        new ArrayList<>(List.of(new BloomLevel(picture.pixels(), sizes.getFirst())));
    for (Vector2ic size : sizes.subList(1, sizes.size())) {
      var level = new BloomLevel(address, size);
      step(new BloomConstants(levels.getLast(), level, levels.size() == 1, new Vector2f()));
      levels.add(level);
      address += bytes(size);
    }
    int last = levels.size() - 1;
    float share = strength / Math.min(last, SPREAD_LEVELS);
    for (int level = last - 1; level > 0; level--) {
      var weights =
          new Vector2f(last - level < SPREAD_LEVELS ? share : 0, level == last - 1 ? share : 1);
      step(new BloomConstants(levels.get(level + 1), levels.get(level), false, weights));
    }
    return levels.get(1);
  }

  @Override
  public void close() {
    texels.close();
  }

  private void step(BloomConstants constants) {
    Vector2ic size = constants.to().size();
    gpu.commands().dispatchPixels(pipelines.compute(Shader.BLOOM), constants, size.x(), size.y());
  }

  private static long bytes(Vector2ic size) {
    return (long) Long.BYTES * size.x() * size.y();
  }
}
