package dev.diorama.editor.feature.terrain;

import dev.diorama.assets.Blob;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.feature.library.ImageFile;
import dev.diorama.editor.feature.library.LibraryUpdate;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The procedural textures of new terrains, roads and lakes. All of them tile. */
public enum GroundImage {
  MEADOW,
  CLIFF,
  EARTH,
  ASPHALT,
  RIPPLES;

  private static final int SIZE = 256;
  private static final Map<GroundImage, Blob> FILES = new ConcurrentHashMap<>();

  /** The library's texture of this name, which is added if there is none. */
  public int in(Draft draft) {
    Document document = draft.settle();
    String title = name().toLowerCase(Locale.ROOT);
    return document
        .images()
        .filter(image -> document.model().image(image).name().equals(title))
        .findFirst()
        .orElseGet(() ->
            LibraryUpdate.addImages(
                    draft,
                    List.of(
                        new ImageFile(title, FILES.computeIfAbsent(this, GroundImage::jpeg), null)))
                .getFirst());
  }

  /** As a PNG, such grain is four times as large, and far slower to write. */
  private Blob jpeg() {
    ByteBuffer pixels = ByteBuffer.allocate(4 * SIZE * SIZE);
    for (int y = 0; y < SIZE; y++) {
      for (int x = 0; x < SIZE; x++) {
        pixels.putInt(colour((x + 0.5) / SIZE, (y + 0.5) / SIZE) << 8 | 0xff);
      }
    }
    return Images.encodeJpeg(new Pixels(SIZE, SIZE, pixels.array()), 92);
  }

  private int colour(double u, double v) {
    double grain = 0.5 * noise(u, v, 64, 64) + 0.6 * noise(u, v, 128, 128);
    double patches =
        0.25 * noise(u, v, 8, 8) + 0.3 * noise(u, v, 16, 16) + 0.3 * noise(u, v, 32, 32);
    return switch (this) {
      case MEADOW -> mix(0x48722c, 0x93b355, 0.55 * patches + 0.9 * grain);
      case CLIFF ->
          mix(
              0x57534e,
              0xb0a99c,
              0.5 * noise(u, v, 4, 16)
                  + patches
                  + 0.35 * grain
                  - Math.max(0, 0.7 - 12 * Math.abs(noise(u, v, 4, 8) + 0.3 * patches)));
      case EARTH -> mix(0x77654a, 0xb9a782, 0.6 * patches + grain);
      case ASPHALT ->
          Math.abs(u - 0.5) < 0.012 && Math.abs(v - 0.5) < 0.22
              ? mix(0xc4c1b2, 0xf0eee2, grain)
              : mix(
                  0x505154,
                  0x77777a,
                  0.3 * patches + 0.8 * grain - 0.2 * Math.cos(4 * Math.TAU * (u - 0.125)));
      case RIPPLES -> mix(0x245a72, 0x3f8299, 0.6 * noise(u, v, 4, 16) + 0.5 * noise(u, v, 16, 32));
    };
  }

  private double noise(double u, double v, int across, int down) {
    return Noise.tiled(u * across, v * down, across - 1, down - 1, across + name().length());
  }

  /** {@code tone} is from -1 for the dark one to 1. */
  private static int mix(int dark, int light, double tone) {
    double t = Math.clamp(0.5 + tone / 2, 0, 1);
    int rgb = 0;
    for (int shift = 0; shift < 24; shift += 8) {
      rgb |=
          (int) Math.round((dark >> shift & 255) * (1 - t) + (light >> shift & 255) * t) << shift;
    }
    return rgb;
  }
}
