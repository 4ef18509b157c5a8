package dev.diorama.render;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.lwjgl.stb.STBImageResize.*;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Pixels;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/**
 * An sRGB image at every size from its own down to one pixel. Making them is work for any thread,
 * so that the render thread only copies.
 */
public record Mipmaps(List<Pixels> levels) {
  public static Mipmaps of(Pixels image) {
    List<Pixels> levels = new ArrayList<>(List.of(image));
    while (levels.getLast().width() > 1 || levels.getLast().height() > 1) {
      levels.add(halve(levels.getLast()));
    }
    return new Mipmaps(List.copyOf(levels));
  }

  /** Averages in linear light. Alpha weighs nothing, since opaque materials must ignore it. */
  private static Pixels halve(Pixels image) {
    int width = Math.max(image.width() / 2, 1);
    int height = Math.max(image.height() / 2, 1);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment half = arena.allocate(4L * width * height);
      long done =
          nstbir_resize(
              arena.allocateFrom(JAVA_BYTE, image.rgba()).address(),
              image.width(),
              image.height(),
              0,
              half.address(),
              width,
              height,
              0,
              STBIR_RGBA_NO_AW,
              STBIR_TYPE_UINT8_SRGB,
              STBIR_EDGE_CLAMP,
              STBIR_FILTER_BOX);
      if (done == 0) {
        throw new Refusal("there is not enough memory to make its mipmaps.");
      }
      return new Pixels(width, height, half.toArray(JAVA_BYTE));
    }
  }
}
