package dev.diorama.assets.image;

import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEG;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegment;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegmentUtil;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import dev.diorama.assets.Blob;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/**
 * EXIF orientation: a camera stores a photograph unrotated, with a tag that says which way is up.
 * Browsers apply that tag, and engines do not.
 */
public final class Exif {
  private static final int UPRIGHT = 1;
  private static final int QUALITY = 95;

  // What the tag's values do to the stored pixels, before those from 5 on swap the axes.
  private static final Set<Integer> FROM_THE_RIGHT = Set.of(2, 3, 7, 8);
  private static final Set<Integer> FROM_BELOW = Set.of(3, 4, 6, 7);

  private Exif() {}

  public static boolean isTurned(Blob image) {
    return orientation(image) != UPRIGHT;
  }

  /** The very same file, unless it is a JPEG that needs turning. */
  public static Blob upright(Blob image) {
    int orientation = orientation(image);
    return orientation == UPRIGHT
        ? image
        : Images.encodeJpeg(turned(Images.decode(image), orientation), QUALITY);
  }

  private static Pixels turned(Pixels from, int orientation) {
    boolean swapped = orientation >= 5;
    boolean fromTheRight = FROM_THE_RIGHT.contains(orientation);
    boolean fromBelow = FROM_BELOW.contains(orientation);
    int width = swapped ? from.height() : from.width();
    byte[] rgba = new byte[from.rgba().length];
    for (int y = 0; y < from.height(); y++) {
      int down = fromBelow ? from.height() - 1 - y : y;
      for (int x = 0; x < from.width(); x++) {
        int across = fromTheRight ? from.width() - 1 - x : x;
        int to = swapped ? across * width + down : down * width + across;
        System.arraycopy(from.rgba(), 4 * (y * from.width() + x), rgba, 4 * to, 4);
      }
    }
    return new Pixels(width, swapped ? from.width() : from.height(), rgba);
  }

  /** Damaged tags say nothing, as in a browser. */
  private static int orientation(Blob image) {
    if (!ImageFormat.JPEG.matches(image)) {
      return UPRIGHT;
    }
    try (ImageInputStream file = new MemoryCacheImageInputStream(image.stream())) {
      List<JPEGSegment> segments = JPEGSegmentUtil.readSegments(file, JPEG.APP1, "Exif");
      return segments.isEmpty() ? UPRIGHT : orientation(segments.getFirst().data());
    } catch (IOException | RuntimeException _) {
      return UPRIGHT;
    }
  }

  private static int orientation(InputStream segment) throws IOException {
    // The segment's name ends in two zeros, of which the library takes one.
    segment.skipNBytes(1);
    try (ImageInputStream tiff = new MemoryCacheImageInputStream(segment)) {
      Entry tag = new TIFFReader().read(tiff).getEntryById(TIFF.TAG_ORIENTATION);
      int value = tag != null && tag.getValue() instanceof Number number ? number.intValue() : 0;
      return value >= 1 && value <= 8 ? value : UPRIGHT;
    }
  }
}
