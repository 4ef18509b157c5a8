package dev.diorama.assets.image;

import dev.diorama.assets.Blob;
import dev.diorama.assets.image.Images.Size;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/**
 * Applies a KTX2 file's {@code KTXorientation} and {@code KTXswizzle} to its decoded pixels.
 *
 * @param orientation where X and Y lead: r or l, then d or u
 * @param swizzle for each of red, green, blue and alpha, one of {@code rgba01}
 */
record Ktx2Layout(ImageDecoder stored, String orientation, String swizzle) implements ImageDecoder {
  private static final String UPRIGHT = "rd";
  private static final String IN_ORDER = "rgba";

  /** The decoder itself, unless the file's key/value data calls for a change. */
  static ImageDecoder around(ImageDecoder stored, Blob keyValues) {
    String text = keyValues.text(StandardCharsets.ISO_8859_1);
    String orientation = value(text, "KTXorientation", "[rl][du]", UPRIGHT);
    String swizzle = value(text, "KTXswizzle", "[rgba01]{4}", IN_ORDER);
    return orientation.equals(UPRIGHT) && swizzle.equals(IN_ORDER)
        ? stored
        : new Ktx2Layout(stored, orientation, swizzle);
  }

  private static String value(String text, String key, String form, String otherwise) {
    return Pattern.compile(key + "\\x00(" + form + ")")
        .matcher(text)
        .results()
        .map(found -> found.group(1))
        .findFirst()
        .orElse(otherwise);
  }

  @Override
  public Size size() {
    return stored.size();
  }

  @Override
  public Pixels decode() {
    byte[] from = stored.decode().rgba();
    byte[] to = new byte[from.length];
    int width = size().width();
    int height = size().height();
    int[] channels = swizzle.chars().map(IN_ORDER::indexOf).toArray();
    for (int pixel = 0; pixel < width * height; pixel++) {
      int x = orientation.charAt(0) == 'r' ? pixel % width : width - 1 - pixel % width;
      int y = orientation.charAt(1) == 'd' ? pixel / width : height - 1 - pixel / width;
      for (int i = 0; i < 4; i++) {
        to[4 * pixel + i] =
            channels[i] >= 0
                ? from[4 * (y * width + x) + channels[i]]
                : (byte) (swizzle.charAt(i) == '1' ? 255 : 0);
      }
    }
    return new Pixels(width, height, to);
  }
}
