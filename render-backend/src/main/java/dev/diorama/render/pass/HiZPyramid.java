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
  /** A texel of the last level spans 16 pixels, so that an occludee covers few of them. */
  static final int LEVELS = 4;

  record HiZConstants(
      long occluderJobs, long occludeeJobs, long from, long to, Vector2ic fromSize, int samples)
      implements ShaderStruct {}

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final GrowableBuffer texels;

  HiZPyramid(Gpu gpu, Pipelines pipelines) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    texels = new GrowableBuffer(gpu);
  }

  /**
   * Returns the pyramid's address. It is not written unless there are both occluders and occludees.
   */
  long build(long visibility, Vector2ic size, int samples, long occluderJobs, long occludeeJobs) {
    List<Vector2ic> sizes = Stream.iterate(size, HiZPyramid::half).limit(LEVELS + 1).toList();
    long start =
        texels.scratch(sizes.stream().skip(1).mapToLong(s -> 4L * s.x() * s.y()).sum()).address();
    long from = visibility;
    long to = start;
    for (int level = 0; level < LEVELS; level++) {
      int count = sizes.get(level + 1).x() * sizes.get(level + 1).y();
      var constants =
          new HiZConstants(
              occluderJobs, occludeeJobs, from, to, sizes.get(level), level == 0 ? samples : 0);
      gpu.commands().compute(pipelines.compute(Shader.HI_Z), constants, count, 1);
      from = to;
      to += 4L * count;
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
