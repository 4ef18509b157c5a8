package dev.diorama.assets.interchange;

import java.util.HashMap;
import java.util.Map;

/** Hands out each name once, numbering those that are asked for again. */
public final class UniqueNames {
  /** Each name that is taken, and the last number that was tried after it. */
  private final Map<String, Integer> taken = new HashMap<>();

  public UniqueNames() {}

  public String take(String wanted) {
    String name = wanted;
    while (taken.putIfAbsent(name, 1) != null) {
      name = wanted + "_" + taken.merge(wanted, 1, Integer::sum);
    }
    return name;
  }
}
