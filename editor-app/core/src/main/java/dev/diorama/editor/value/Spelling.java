package dev.diorama.editor.value;

import dev.diorama.assets.Refusal;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Refuses a mistyped name with the nearest right one, by edit distance. */
public final class Spelling {
  private static final int LONGEST = 80;

  private Spelling() {}

  /** The thing of this name. {@code noun} says what they are, such as "command". */
  public static <T> T require(
      String name, String noun, Collection<T> all, Function<T, String> nameOf) {
    for (T each : all) {
      if (nameOf.apply(each).equals(name)) {
        return each;
      }
    }
    throw unknown(name, noun, all.stream().map(nameOf));
  }

  public static Refusal unknown(String name, String noun, Stream<String> names) {
    String typed = name.substring(0, Math.min(name.length(), LONGEST));
    String advice =
        names
            .filter(each -> !each.isEmpty() && each.length() <= LONGEST)
            .map(each -> Map.entry(each, distance(typed, each)))
            .min(Map.Entry.comparingByValue())
            .map(nearest -> " Did you mean \"%s\"?".formatted(nearest.getKey()))
            .orElse("");
    return new Refusal("There is no %s \"%s\".%s".formatted(noun, typed, advice));
  }

  /** A name without its prefix, such as "density" for "scatter.density", is as near as a slip. */
  private static int distance(String typed, String name) {
    String a = typed.toLowerCase(Locale.ROOT);
    String b = name.toLowerCase(Locale.ROOT);
    return Math.min(
        2 * levenshtein(a, b), 2 * levenshtein(a, b.substring(b.lastIndexOf('.') + 1)) + 1);
  }

  private static int levenshtein(String a, String b) {
    int[] costs = IntStream.rangeClosed(0, b.length()).toArray();
    for (int i = 1; i <= a.length(); i++) {
      int diagonal = costs[0]++;
      for (int j = 1; j <= b.length(); j++) {
        int replaced = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        diagonal = costs[j];
        costs[j] = Math.min(replaced, Math.min(costs[j], costs[j - 1]) + 1);
      }
    }
    return costs[b.length()];
  }

  /** "maxSlope" or "AddLight" as separate words in lower case. */
  public static String words(String identifier) {
    return identifier.replaceAll("(?<=[a-z0-9])(?=[A-Z])|[-_]", " ").toLowerCase(Locale.ROOT);
  }

  public static String capitalised(String text) {
    return text.isEmpty()
        ? text
        : text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
  }
}
