package dev.diorama.assets.assimp;

import dev.diorama.assets.Blob;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.material.Material;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A cache of images' traits and of images derived from them, by content hash. A kit's models share
 * their textures, and each would otherwise decode them again. Any thread may call it.
 */
final class DerivedImages {
  /** What an image's pixels say of its use. */
  record Traits(Material.AlphaMode alphaMode, boolean isGrey) {}

  /** A derived image, which stays cached only while a model refers to it. */
  private static final class CachedImage {
    private WeakReference<@Nullable Blob> image = new WeakReference<>(null);

    synchronized Blob get(Supplier<Pixels> maker) {
      Blob known = image.get();
      if (known == null) {
        known = Images.encodePng(maker.get());
        image = new WeakReference<>(known);
      }
      return known;
    }
  }

  private static final Map<String, Traits> TRAITS = new ConcurrentHashMap<>();
  private static final Map<String, CachedImage> DERIVED = new ConcurrentHashMap<>();

  private DerivedImages() {}

  static Traits traits(Blob image) {
    return TRAITS.computeIfAbsent(image.hash(), _ -> traits(Images.decode(image).rgba()));
  }

  /**
   * An alpha mask is partly transparent only along its edges, so it has fewer such pixels than
   * opaque ones, and fewer than clear ones.
   */
  private static Traits traits(byte[] rgba) {
    long solid = 0;
    long partial = 0;
    long coloured = 0;
    for (int at = 0; at < rgba.length; at += 4) {
      int alpha = rgba[at + 3] & 255;
      solid += alpha >= 240 ? 1 : 0;
      partial += alpha >= 16 && alpha < 240 ? 1 : 0;
      coloured += Math.abs((rgba[at] & 255) - (rgba[at + 2] & 255)) > 16 ? 1 : 0;
    }
    long pixels = rgba.length / 4;
    long clear = pixels - solid - partial;
    Material.AlphaMode mode =
        solid == pixels
            ? Material.AlphaMode.OPAQUE
            : partial < Math.min(solid, clear) ? Material.AlphaMode.MASK : Material.AlphaMode.BLEND;
    return new Traits(mode, 2 * coloured < pixels);
  }

  /** The PNG that a named operation derives from these images. */
  static Blob derive(String operation, Stream<Blob> inputs, Supplier<Pixels> maker) {
    return DERIVED
        .computeIfAbsent(
            inputs.map(Blob::hash).collect(Collectors.joining(" ", operation, "")),
            _ -> new CachedImage())
        .get(maker);
  }
}
