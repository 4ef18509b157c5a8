package dev.diorama.render.pass;

import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GrowableBuffer;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.ShaderStruct;
import dev.diorama.shaders.Shader;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector2i;
import org.joml.Vector2ic;

/** A Hi-Z (hierarchical depth) pyramid of the occluders' farthest depths, for occlusion culling. */
final class HiZPyramid implements GpuResource {
  /** As in box-tests.glsl. */
  private static final int LEVELS = 6;

  record HiZConstants(long from, long to, Vector2ic fromSize) implements ShaderStruct {}

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final GrowableBuffer texels;

  HiZPyramid(Gpu gpu, Pipelines pipelines) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    texels = new GrowableBuffer(gpu);
  }

  /** Builds it from the bound view's target, which has this size, and returns its address. */
  long build(Vector2ic size) {
    List<Vector2ic> sizes = Stream.iterate(size, HiZPyramid::half).limit(LEVELS + 1).toList();
    long start =
        texels.scratch(sizes.stream().skip(1).mapToLong(s -> 4L * s.x() * s.y()).sum()).address();
    long from = 0;
    long to = start;
    for (int level = 0; level < LEVELS; level++) {
      Vector2ic own = sizes.get(level + 1);
      gpu.commands()
          .dispatchPixels(
              pipelines.compute(Shader.HI_Z),
              new HiZConstants(from, to, sizes.get(level)),
              own.x(),
              own.y());
      from = to;
      to += 4L * own.x() * own.y();
    }
    return start;
  }

  @Override
  public void close() {
    texels.close();
  }

  private static Vector2ic half(Vector2ic size) {
    return new Vector2i((size.x() + 1) / 2, (size.y() + 1) / 2);
  }
}
