package dev.diorama.editor.spatial;

import java.util.List;
import java.util.function.Predicate;

/**
 * A level direction. Each is a quarter turn about +Y from the one before. A set of them is a mask
 * of their {@link #bit}s.
 */
public enum Heading {
  EAST(0, 1, 0),
  NORTH(1, 0, -1),
  WEST(2, -1, 0),
  SOUTH(3, 0, 1);

  public static final List<Heading> ALL = List.of(values());

  public final int quarters;
  public final int x;
  public final int z;

  Heading(int quarters, int x, int z) {
    this.quarters = quarters;
    this.x = x;
    this.z = z;
  }

  /** The one that is nearest to a direction. */
  public static Heading of(double x, double z) {
    return Math.abs(x) >= Math.abs(z) ? (x >= 0 ? EAST : WEST) : z > 0 ? SOUTH : NORTH;
  }

  public Heading turned(int more) {
    return ALL.get((quarters + more) & 3);
  }

  public Heading opposite() {
    return turned(2);
  }

  public int bit() {
    return 1 << quarters;
  }

  public boolean isIn(int mask) {
    return (mask & bit()) != 0;
  }

  public static int mask(Predicate<Heading> test) {
    int mask = 0;
    for (Heading each : ALL) {
      mask |= test.test(each) ? each.bit() : 0;
    }
    return mask;
  }

  /** Whether a mask has two opposite headings, and no other. */
  public static boolean isStraight(int mask) {
    return mask == 0b0101 || mask == 0b1010;
  }

  /** How many quarter turns take one mask onto another; -1 if none do. */
  public static int turnsBetween(int from, int to) {
    for (int turns = 0; turns < 4; turns++) {
      if (((from << turns | from >> (4 - turns)) & 15) == to) {
        return turns;
      }
    }
    return -1;
  }
}
