package dev.diorama.assets;

import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import java.util.HexFormat;
import java.util.SplittableRandom;

/** Pictures that all differ, and compress about as photographs do: gradients, edges and grain. */
public final class Paintings {
  private static final int RIDGES = 5;

  private Paintings() {}

  /** Ridges of hills under a sky. */
  public static Pixels of(int seed, int width, int height) {
    SplittableRandom random = new SplittableRandom(seed);
    byte[] rgba = new byte[4 * width * height];
    int[] tops = new int[RIDGES + 1];
    int[] colours = random.ints(3L * tops.length, 40, 220).toArray();
    double[] phases = random.doubles(2L * tops.length, 0, 7).toArray();
    for (int x = 0; x < width; x++) {
      double along = x / (double) width;
      for (int ridge = 1; ridge <= RIDGES; ridge++) {
        double wave =
            Math.sin(along * (3 + 2 * ridge) + phases[2 * ridge])
                + 0.2 * Math.sin(along * 40 + phases[2 * ridge + 1]);
        tops[ridge] = (int) (height * (0.15 + 0.14 * ridge + 0.05 * wave));
      }
      for (int y = 0, ridge = 0; y < height; y++) {
        while (ridge < RIDGES && y >= tops[ridge + 1]) {
          ridge++;
        }
        int light = 25 - 120 * (y - tops[ridge]) / height + random.nextInt(-8, 9);
        int at = 4 * (y * width + x);
        for (int channel = 0; channel < 3; channel++) {
          rgba[at + channel] = (byte) Math.clamp(colours[3 * ridge + channel] + light, 0, 255);
        }
        rgba[at + 3] = -1;
      }
    }
    return new Pixels(width, height, rgba);
  }

  /** A JPEG with this EXIF orientation. */
  public static Blob photograph(Pixels stored, int orientation) {
    String jpeg = HexFormat.of().formatHex(Images.encodeJpeg(stored, 95).toArray());
    // The segment and its name, a big-endian TIFF header, and a directory with the one tag.
    String exif =
        "ffe10022457869660000"
            + "4d4d002a00000008"
            + "0001011200030000000100%02x000000000000".formatted(orientation);
    return Blob.of(HexFormat.of().parseHex("ffd8" + exif + jpeg.substring(4)));
  }
}
