package dev.diorama.assets.material;

import dev.diorama.assets.json.Field;

/** How a texture is filtered and wrapped. What a file leaves open is smooth and mipmapped. */
public record Sampler(Filter magnify, Filter minify, Mipmaps mipmaps, Wrap wrapU, Wrap wrapV) {
  public static final Sampler DEFAULT = of(Field.of("", null));

  /** How texels within one mipmap are blended. */
  public enum Filter {
    NEAREST,
    LINEAR
  }

  /** How mipmaps are chosen. */
  public enum Mipmaps {
    NONE,
    NEAREST,
    LINEAR
  }

  /** What lies beyond the image's edge. */
  public enum Wrap {
    REPEAT,
    MIRROR,
    CLAMP
  }

  // The numbers are OpenGL's, which glTF took over.
  public static Sampler of(Field sampler) {
    int minify = sampler.get("minFilter").natural(9987);
    return new Sampler(
        filter(sampler.get("magFilter").natural(9729)),
        filter(minify),
        switch (minify) {
          case 9728, 9729 -> Mipmaps.NONE;
          case 9984, 9985 -> Mipmaps.NEAREST;
          default -> Mipmaps.LINEAR;
        },
        wrap(sampler.get("wrapS")),
        wrap(sampler.get("wrapT")));
  }

  private static Filter filter(int code) {
    return switch (code) {
      case 9728, 9984, 9986 -> Filter.NEAREST;
      default -> Filter.LINEAR;
    };
  }

  private static Wrap wrap(Field mode) {
    return switch (mode.natural(10497)) {
      case 33071 -> Wrap.CLAMP;
      case 33648 -> Wrap.MIRROR;
      default -> Wrap.REPEAT;
    };
  }
}
