package dev.diorama.assets.material;

import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import java.util.stream.Stream;

/** How a texture is filtered and wrapped. What a file leaves open is smooth and mipmapped. */
public record Sampler(Filter magnify, Filter minify, Mipmaps mipmaps, Wrap wrapU, Wrap wrapV) {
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

  // The numbers are OpenGL's, which glTF took over.
  public static Sampler of(JsonCursor sampler) {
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

  /** The same filters, with an image's edge going on for ever. */
  public Sampler clamped() {
    return new Sampler(magnify, minify, mipmaps, Wrap.CLAMP, Wrap.CLAMP);
  }

  public JsonObject json() {
    int linear = minify == Filter.LINEAR ? 1 : 0;
    return JsonObject.EMPTY
        .with("magFilter", magnify == Filter.LINEAR ? 9729 : 9728)
        .with(
            "minFilter",
            linear
                + switch (mipmaps) {
                  case NONE -> 9728;
                  case NEAREST -> 9984;
                  case LINEAR -> 9986;
                })
        .with("wrapS", wrapU.code)
        .with("wrapT", wrapV.code);
  }

  private static Filter filter(int code) {
    return switch (code) {
      case 9728, 9984, 9986 -> Filter.NEAREST;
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
