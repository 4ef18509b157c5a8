package dev.diorama.assets.image;

import dev.diorama.assets.Blob;
import dev.diorama.assets.OffHeap;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Images.Size;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.lwjgl.stb.STBImageResize;

/**
 * Image resampling and mipmap generation, through stb_image_resize.
 *
 * @param srgb whether they are colours, to be averaged as light and not as they are stored
 * @param weighted whether a pixel counts only as much as its alpha
 */
public record Resampling(boolean srgb, boolean weighted) {
  public Pixels apply(Pixels pixels, Size size) {
    return pixels.size().equals(size)
        ? pixels
        : scale(pixels, size, STBImageResize.STBIR_FILTER_DEFAULT);
  }

  /**
   * The whole mip chain, down to one pixel. A box filter bleeds least between the parts of an
   * atlas.
   */
  public List<Pixels> mipmaps(Pixels pixels) {
    List<Pixels> levels = new ArrayList<>(List.of(pixels));
    while (levels.getLast().width() > 1 || levels.getLast().height() > 1) {
      Pixels last = levels.getLast();
      levels.add(scale(last, last.size().mipmap(1), STBImageResize.STBIR_FILTER_BOX));
    }
    return levels;
  }

  private Pixels scale(Pixels from, Size size, int filter) {
    try (Arena arena = Arena.ofConfined()) {
      ByteBuffer to = arena.allocate(4L * size.width() * size.height()).asByteBuffer();
      ByteBuffer done =
          STBImageResize.stbir_resize(
              OffHeap.copy(Blob.of(from.rgba()), arena),
              from.width(),
              from.height(),
              4 * from.width(),
              to,
              size.width(),
              size.height(),
              4 * size.width(),
              weighted ? STBImageResize.STBIR_RGBA : STBImageResize.STBIR_RGBA_NO_AW,
              srgb ? STBImageResize.STBIR_TYPE_UINT8_SRGB : STBImageResize.STBIR_TYPE_UINT8,
              STBImageResize.STBIR_EDGE_CLAMP,
              filter);
      if (done == null) {
        throw new Refusal("there is not enough memory to scale it.");
      }
      byte[] rgba = new byte[to.capacity()];
      to.get(0, rgba);
      return new Pixels(size.width(), size.height(), rgba);
    }
  }
}
