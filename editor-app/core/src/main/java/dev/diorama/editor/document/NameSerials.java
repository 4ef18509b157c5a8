package dev.diorama.editor.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.assets.column.TextColumn;
import dev.diorama.assets.model.Nodes;
import java.util.Arrays;

/**
 * Names like {@code wall_0042}. One counter serves a whole document and stays above every such
 * number in it, so a new name is unique without a look at any other.
 */
final class NameSerials {
  /** A longer number is a date or an id, and beyond any count of nodes. */
  private static final int MAX_DIGITS = 7;

  private static final int MIN_DIGITS = 4;

  private static final byte[] NAMELESS = "node".getBytes(UTF_8);

  private int next = 1;

  private NameSerials() {}

  /** The first number above all that these nodes' names end in. */
  static int after(Nodes nodes) {
    NameSerials serials = new NameSerials();
    TextColumn.Utf8Reader passing = serials::pass;
    for (int node = 0; node < nodes.size(); node++) {
      nodes.names().read(node, passing);
    }
    return serials.next;
  }

  static int after(String name) {
    NameSerials serials = new NameSerials();
    byte[] bytes = name.getBytes(UTF_8);
    serials.pass(bytes, 0, bytes.length);
    return serials.next;
  }

  private void pass(byte[] name, int start, int length) {
    int number = 0;
    int weight = 1;
    int end = start + length;
    for (int at = end - 1; at >= start && end - at <= MAX_DIGITS + 1; at--, weight *= 10) {
      if (name[at] < '0' || name[at] > '9') {
        next = name[at] == '_' ? Math.max(next, number + 1) : next;
        return;
      }
      number += weight * (name[at] - '0');
    }
  }

  /**
   * The name with this number in place of the serial that it has. In UTF-8, as a million may be.
   */
  static byte[] name(byte[] like, int start, int length, int serial) {
    int end = start + length;
    int stem = end;
    while (stem > start && like[stem - 1] >= '0' && like[stem - 1] <= '9') {
      stem--;
    }
    boolean numbered = end - stem >= MIN_DIGITS && stem > start && like[stem - 1] == '_';
    int base = numbered ? stem - 1 - start : length;
    if (base == 0) {
      return name(NAMELESS, 0, NAMELESS.length, serial);
    }
    int digits = 0;
    for (int rest = serial; rest > 0 || digits < MIN_DIGITS; rest /= 10) {
      digits++;
    }
    byte[] name = Arrays.copyOfRange(like, start, start + base + 1 + digits);
    name[base] = '_';
    for (int at = name.length - 1, rest = serial; at > base; at--, rest /= 10) {
      name[at] = (byte) ('0' + rest % 10);
    }
    return name;
  }
}
