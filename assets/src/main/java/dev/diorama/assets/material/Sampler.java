package dev.diorama.assets.material;

import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import java.util.stream.Stream;

/** How a texture is filtered and wrapped. What a file leaves open is smooth and mipmapped. */
public record Sampler(Filter magnify, Filter minify, Mipmaps mipmaps, Wrap wrapU, Wrap wrapV) {
  // glTF's filters, which have OpenGL's names and numbers.
  private static final int GL_NEAREST = 9728;
  private static final int GL_LINEAR = 9729;
  private static final int GL_NEAREST_MIPMAP_NEAREST = 9984;
  private static final int GL_LINEAR_MIPMAP_NEAREST = 9985;
  private static final int GL_NEAREST_MIPMAP_LINEAR = 9986;
  private static final int GL_LINEAR_MIPMAP_LINEAR = 9987;

  public static final Sampler DEFAULT = of(JsonCursor.of("", null));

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
    REPEAT(10497),
    MIRROR(33648),
    CLAMP(33071);

    private final int code;

    Wrap(int code) {
      this.code = code;
    }
  }

  public static Sampler of(JsonCursor sampler) {
    int minify = sampler.get("minFilter").natural(GL_LINEAR_MIPMAP_LINEAR);
    return new Sampler(
        filter(sampler.get("magFilter").natural(GL_LINEAR)),
        filter(minify),
        switch (minify) {
          case GL_NEAREST, GL_LINEAR -> Mipmaps.NONE;
          case GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST -> Mipmaps.NEAREST;
          default -> Mipmaps.LINEAR;
        },
        wrap(sampler.get("wrapS")),
        wrap(sampler.get("wrapT")));
  }

  /** The same filters, with clamp-to-edge wrapping. */
  public Sampler clamped() {
    return withWrap(Wrap.CLAMP, Wrap.CLAMP);
  }

  public Sampler withWrap(Wrap u, Wrap v) {
    return new Sampler(magnify, minify, mipmaps, u, v);
  }

  public JsonObject json() {
    boolean linear = minify == Filter.LINEAR;
    int minFilter =
        switch (mipmaps) {
          case NONE -> linear ? GL_LINEAR : GL_NEAREST;
          case NEAREST -> linear ? GL_LINEAR_MIPMAP_NEAREST : GL_NEAREST_MIPMAP_NEAREST;
          case LINEAR -> linear ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR;
        };
    return JsonObject.EMPTY
        .with("magFilter", magnify == Filter.LINEAR ? GL_LINEAR : GL_NEAREST)
        .with("minFilter", minFilter)
        .with("wrapS", wrapU.code)
        .with("wrapT", wrapV.code);
  }

  private static Filter filter(int code) {
    return switch (code) {
      case GL_NEAREST, GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR -> Filter.NEAREST;
      default -> Filter.LINEAR;
    };
  }

  private static Wrap wrap(JsonCursor mode) {
    int code = mode.natural(0);
    return Stream.of(Wrap.values())
        .filter(wrap -> wrap.code == code)
        .findFirst()
        .orElse(Wrap.REPEAT);
  }
}
