package dev.diorama.editor.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.assets.model.Nodes;

/**
 * Names like {@code wall_0042}. One counter serves a whole document and stays above every such
 * number in it, so a new name is unique without a look at any other.
 */
final class Serials {
  /** A longer number is a date or an id, and beyond any count of nodes. */
  private static final int MAX_DIGITS = 7;

  private static final int LEAST_DIGITS = 4;

  private int next = 1;

  private Serials() {}

  /** The first number above all that these nodes' names end in. */
  static int after(Nodes nodes) {
    Serials serials = new Serials();
    for (int node = 0; node < nodes.size(); node++) {
      nodes.names().read(node, serials::pass);
    }
    return serials.next;
  }

  static int after(String name) {
    Serials serials = new Serials();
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

  /** The name with this number in place of the serial that it has. */
  static String name(String like, int serial) {
    int stem = like.length();
    while (stem > 0 && like.charAt(stem - 1) >= '0' && like.charAt(stem - 1) <= '9') {
      stem--;
    }
    boolean numbered = like.length() - stem >= LEAST_DIGITS && like.startsWith("_", stem - 1);
    String base = numbered ? like.substring(0, stem - 1) : like;
    String digits = Integer.toString(serial);
    StringBuilder name = new StringBuilder(like.length() + MAX_DIGITS + 1);
    return name.append(base.isEmpty() ? "node" : base)
        .append('_')
        .repeat('0', Math.max(0, LEAST_DIGITS - digits.length()))
        .append(digits)
        .toString();
  }
}
