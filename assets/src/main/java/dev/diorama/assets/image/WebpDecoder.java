package dev.diorama.assets.image;

import com.twelvemonkeys.imageio.plugins.webp.WebPImageReaderSpi;
import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Images.Size;
import java.awt.image.Raster;
import java.io.IOException;
import java.util.Arrays;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** A WebP file, lossy or not. Of an animation, it is the first frame. */
record WebpDecoder(Blob file, Size size) implements ImageDecoder {
  // The names of the chunks that can come first, as little-endian numbers.
  private static final int LOSSY = 0x20385056;
  private static final int LOSSLESS = 0x4c385056;
  private static final int EXTENDED = 0x58385056;

  static ImageDecoder open(Blob file) {
    HeaderReader header = new HeaderReader(file);
    header.require(8, header.u32(4));
    Size size =
        switch (header.i32(12)) {
          case LOSSY -> Images.checkedSize(header.u16(26) & 0x3fff, header.u16(28) & 0x3fff);
          case LOSSLESS ->
              Images.checkedSize(
                  (header.u32(21) & 0x3fff) + 1, ((header.u32(21) >> 14) & 0x3fff) + 1);
          case EXTENDED -> Images.checkedSize((header.u32(23) >> 8) + 1, (header.u32(26) >> 8) + 1);
          default -> throw Refusal.damaged("it has no picture");
        };
    return new WebpDecoder(file, size);
  }

  /**
   * Refuses a truncated file early. The decoder reads zeros past the end of its data, and would go
   * on to decode a picture of any size. With a valid file it reads past the end only a few times.
   */
  private static final class OverrunLimitedStream extends MemoryCacheImageInputStream {
    private int overrunsLeft = 256;

    OverrunLimitedStream(Blob file) {
      super(file.stream());
    }

    @Override
    public int read() throws IOException {
      return counted(super.read());
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      return counted(super.read(into, offset, length));
    }

    private int counted(int result) {
      if (result < 0 && --overrunsLeft < 0) {
        throw Refusal.damaged("cut short");
      }
      return result;
    }
  }

  @Override
  public Pixels decode() {
    Raster raster;
    try (ImageInputStream in = new OverrunLimitedStream(file)) {
      ImageReader reader = new WebPImageReaderSpi().createReaderInstance(null);
      reader.setInput(in);
      raster = reader.read(0).getRaster();
    } catch (IOException | RuntimeException e) {
      throw Refusal.damaged("its WebP data cannot be decoded");
    }
    // Take the raster's own samples: getRGB would apply a colour profile, which glTF ignores.
    int width = raster.getWidth();
    int bands = raster.getNumBands();
    byte[] rgba = new byte[width * raster.getHeight() * 4];
    Arrays.fill(rgba, (byte) 255);
    int[] row = new int[width * bands];
    for (int y = 0; y < raster.getHeight(); y++) {
      raster.getPixels(0, y, width, 1, row);
      for (int x = 0; x < width; x++) {
        for (int band = 0; band < bands; band++) {
          rgba[(y * width + x) * 4 + band] = (byte) row[x * bands + band];
        }
      }
    }
    return new Pixels(width, raster.getHeight(), rgba);
  }
}
