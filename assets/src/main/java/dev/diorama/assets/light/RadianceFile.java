package dev.diorama.assets.light;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a Radiance {@code .hdr} row by row. stb_image scrambles the rows of one without run
 * lengths, and does not notice its end.
 */
final class RadianceFile {

  private static final int MAX_HEADER_BYTES = 1 << 16;

  private static final Pattern HEADER =
      Pattern.compile(
          "#\\?.*?\\r?\\n\\r?\\n([-+])Y (\\d{1,9}) \\+X (\\d{1,9})\\r?\\n", Pattern.DOTALL);

  private RadianceFile() {}

  static Panorama decode(Blob file) {
    Matcher header =
        HEADER.matcher(file.prefix(MAX_HEADER_BYTES).text(StandardCharsets.ISO_8859_1));
    if (!header.lookingAt() || header.group().contains("32-bit_rle_xyze")) {
      throw new Refusal("it is not a Radiance .hdr image of RGB rows, nor an OpenEXR image.");
    }
    int height = Integer.parseInt(header.group(2));
    int width = Integer.parseInt(header.group(3));

    try {
      return average(
          file.buffer().position(header.end()), width, height, header.group(1).equals("+"));
    } catch (BufferUnderflowException _) {
      throw new Refusal("it is cut short.");
    }
  }

  private static Panorama average(ByteBuffer in, int width, int height, boolean upwards) {
    PanoramaFilter filter = new PanoramaFilter(width, height);
    byte[] row = new byte[4 * width];
    for (int y = 0; y < height; y++) {
      readRow(in, row);
      for (int x = 0; x < width; x++) {
        int exponent = row[4 * x + 3] & 255;
        float unit = exponent == 0 ? 0 : Math.scalb(1f, exponent - 136);
        filter.add(
            x,
            upwards ? height - 1 - y : y,
            (row[4 * x] & 255) * unit,
            (row[4 * x + 1] & 255) * unit,
            (row[4 * x + 2] & 255) * unit);
      }
    }
    return filter.finish();
  }

  /** A row is either plain, or says its width and then has each of the four channels in runs. */
  private static void readRow(ByteBuffer in, byte[] row) {
    int width = row.length / 4;
    in.get(row, 0, 4);
    if (row[0] != 2 || row[1] != 2 || ((row[2] & 255) << 8 | (row[3] & 255)) != width) {
      in.get(row, 4, row.length - 4);
      return;
    }
    for (int channel = 0; channel < 4; channel++) {
      for (int x = 0; x < width; ) {
        int code = in.get() & 255;
        boolean repeats = code > 128;
        int end = x + (repeats ? code - 128 : code);
        if (end == x || end > width) {
          throw new Refusal("it is damaged: a run does not fit its row.");
        }
        byte value = repeats ? in.get() : 0;
        for (; x < end; x++) {
          row[4 * x + channel] = repeats ? value : in.get();
        }
      }
    }
  }
}
