package dev.diorama.editor.value;

import dev.diorama.assets.Refusal;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Refuses a mistyped name, and suggests the nearest right one if that is near by edit distance. */
public final class Spelling {
  private static final int LONGEST = 80;

  /** The distance to a name that cannot have been meant. */
  private static final int FAR = 1000;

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
            .map(each -> Map.entry(each, distance(lower(typed), lower(each))))
            .filter(each -> each.getValue() < FAR)
            .min(Map.Entry.comparingByValue())
            .map(nearest -> " Did you mean \"%s\"?".formatted(nearest.getKey()))
            .orElse("");
    return new Refusal("There is no %s \"%s\".%s".formatted(noun, typed, advice));
  }

  /** Leaving out a prefix, as in "density" for "scatter.density", counts as half an edit. */
  private static int distance(String typed, String name) {
    return Math.min(
        2 * plausibleEdits(typed, name),
        2 * plausibleEdits(typed, name.substring(name.lastIndexOf('.') + 1)) + 1);
  }

  /** {@link #FAR} unless about a third of the letters at most differ, or one name has the other. */
  private static int plausibleEdits(String a, String b) {
    int edits = editDistance(a, b);
    boolean isPart = Math.min(a.length(), b.length()) >= 3 && (a.contains(b) || b.contains(a));
    return isPart || 3 * edits <= Math.max(a.length(), b.length()) + 1 ? edits : FAR;
  }

  /** Optimal string alignment: Levenshtein's distance, with a swap of neighbours as one edit. */
  private static int editDistance(String a, String b) {
    int[][] costs = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        int cost = i + j;
        if (i > 0 && j > 0) {
          int replaced = costs[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
          cost = Math.min(replaced, Math.min(costs[i - 1][j], costs[i][j - 1]) + 1);
        }
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost = Math.min(cost, costs[i - 2][j - 2] + 1);
        }
        costs[i][j] = cost;
      }
    }
    return costs[a.length()][b.length()];
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  /** "maxSlope" or "AddLight" as separate words in lower case. */
  public static String words(String identifier) {
    return lower(identifier.replaceAll("(?<=[a-z0-9])(?=[A-Z])|[-_]", " "));
  }

  public static String capitalised(String text) {
    return text.isEmpty()
        ? text
        : text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
  }
}
