package dev.diorama.editor.ui.common;

import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.document.Document;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers and names as the window writes them, and numbers as people type them. */
public final class Formatting {
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");

  private static final Pattern CHANGE = Pattern.compile("\\s*([-+*/])=(.*)");

  /** The titles of a gallery's ways to fit a picture, in the order of their constants. */
  public static final List<String> FITS = List.of("Crop", "Letterbox", "Size the instance to fit");

  private Formatting() {}

  /** Such as "1,200 instances". */
  public static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  /** To a thousandth, without trailing zeros. */
  public static String number(double value) {
    return Double.isFinite(value)
        ? new BigDecimal(Double.toString(value))
            .setScale(3, RoundingMode.HALF_UP)
            .stripTrailingZeros()
            .toPlainString()
        : Double.toString(value);
  }

  /** A finite number whose decimal mark is a point or a comma. */
  static Optional<Double> parse(String typed) {
    return Optional.of(typed.strip().replace(',', '.').replace('−', '-'))
        .filter(NUMBER.asMatchPredicate())
        .map(Double::valueOf)
        .filter(number -> Float.isFinite(number.floatValue()));
  }

  /**
   * What a typed number does to each selected one: it replaces it, or with += -= *= /= changes it.
   */
  public static Optional<UnaryOperator<Double>> parseChange(String typed) {
    Matcher change = CHANGE.matcher(typed);
    if (!change.matches()) {
      return parse(typed).map(number -> _ -> number);
    }
    return parse(change.group(2))
        .filter(number -> number != 0 || !change.group(1).equals("/"))
        .map(number ->
            switch (change.group(1)) {
              case "+" -> value -> value + number;
              case "-" -> value -> value - number;
              case "*" -> value -> value * number;
              default -> value -> value / number;
            });
  }

  /** A material's name, or else its number. */
  public static String materialName(Model model, int material) {
    String name = model.field(Kind.MATERIAL, material).object().text("name");
    return material < 0
        ? "default material"
        : name.isEmpty() ? "material " + material : oneLine(name);
  }

  /** A node's name; for one that has none, its mesh's name or its number. */
  public static String nodeName(Document document, int node) {
    String name = document.nodes().name(node);
    int mesh = document.nodes().mesh(node);
    if (name.isEmpty() && mesh >= 0) {
      name = document.model().table(Kind.MESH).get(mesh).name();
    }
    return name.isEmpty() ? "node " + node : oneLine(name);
  }

  /** Finds the texts that hold every word of a query, in any case. */
  public static Predicate<String> matcher(String query) {
    List<String> words = List.of(query.strip().toLowerCase(Locale.ROOT).split("\\s+", -1));
    return text -> words.stream().allMatch(text.toLowerCase(Locale.ROOT)::contains);
  }

  /** A name as an id, a style class or a key of the settings, such as {@code scene-tree}. */
  public static String slug(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", " ").strip().replace(' ', '-');
  }

  public static String oneLine(String text) {
    return text.replace('\n', ' ').replace('\r', ' ');
  }
}
