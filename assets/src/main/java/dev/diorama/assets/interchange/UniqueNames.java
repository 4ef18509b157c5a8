package dev.diorama.assets.interchange;

import java.util.HashMap;
import java.util.Map;

/** Hands out each name once, numbering those that are asked for again. */
public final class UniqueNames {
  /** Each name that is taken, and the last number that was tried after it. */
  private final Map<String, Integer> taken = new HashMap<>();

  private final String separator;

  public UniqueNames() {
    this("_");
  }

  /** With this between a name and its number. */
  public UniqueNames(String separator) {
    this.separator = separator;
  }

  public String take(String wanted) {
    String name = wanted;
    while (taken.putIfAbsent(name, 1) != null) {
      name = wanted + separator + taken.merge(wanted, 1, Integer::sum);
    }
    return name;
  }
}
