package dev.diorama.assets;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Random;

/** Damages files at random, the same way for the same seed. */
public final class Mutations {
  /** How many times as long the mutation tests run: {@code -Dmutations=100} makes a soak. */
  public static final int EFFORT = Integer.getInteger("mutations", 1);

  private static final int[] TELLING = {0, 1, -1, 255, 16_385, 65_536, Integer.MAX_VALUE};

  private Mutations() {}

  /** Cuts the bytes short, or changes a few, most often near the start. */
  public static Blob damage(Blob file, Random random) {
    if (random.nextInt(8) == 0) {
      return file.slice(0, random.nextInt(file.size()));
    }
    byte[] bytes = file.toArray();
    for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
      int at =
          random.nextInt(Math.min(bytes.length - 3, random.nextBoolean() ? 256 : bytes.length));
      if (random.nextInt(4) == 0) {
        ByteBuffer.wrap(bytes)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(at & ~3, TELLING[random.nextInt(TELLING.length)]);
      } else {
        bytes[at] ^= (byte) (random.nextBoolean() ? 1 << random.nextInt(8) : random.nextInt());
      }
    }
    return Blob.of(bytes);
  }
}
