package dev.diorama.editor.ui.common;

import dev.diorama.assets.OperatingSystem;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.value.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Numbers and names as the window writes them, and numbers as people type them. */
public final class Formatting {
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");

  private Formatting() {}

  /** Such as "1,200 instances". */
  public static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  /** A finite number whose decimal mark is a point or a comma. */
  static Optional<Double> parse(String typed) {
    return Optional.of(typed.strip().replace(',', '.').replace('−', '-'))
        .filter(NUMBER.asMatchPredicate())
        .map(Double::valueOf)
        .filter(number -> Float.isFinite(number.floatValue()));
  }

  /** Such as "Each origin". */
  public static String title(Enum<?> constant) {
    return Spelling.capitalised(Spelling.words(constant.name()));
  }

  /** A material's name, or else its number. */
  public static String materialName(Model model, int material) {
    String name = model.field(Kind.MATERIAL, material).object().text("name");
    return material < 0
        ? "default material"
        : name.isEmpty() ? "material " + material : oneLine(name);
  }

  /** The material slots of a node's mesh, each by its material. */
  public static List<String> slotNames(Document document, int node) {
    List<Primitive> primitives = document.model().mesh(document.nodes().mesh(node));
    return IntStream.range(0, primitives.size())
        .map(slot -> document.look(node).slot(slot).base(primitives.get(slot)))
        .mapToObj(material -> materialName(document.model(), material))
        .toList();
  }

  /** A template row, by its model's name and, for a part, its own. */
  public static String templateName(Document document, int row) {
    int root = row;
    while (document.nodes().parent(root) >= 0) {
      root = document.nodes().parent(root);
    }
    return document
        .library()
        .model(root)
        .map(model ->
            (model.root() == row ? "" : NodeNames.of(document, row) + " in ")
                + oneLine(model.name()))
        .orElse("its model");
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

  /** A hint that names Ctrl, with the key that takes its place on a system. */
  public static String hintOn(OperatingSystem system, String hint) {
    return system == OperatingSystem.MACOS ? hint.replaceAll("\\bCtrl\\b", "Cmd") : hint;
  }

  public static String oneLine(String text) {
    return text.replace('\n', ' ').replace('\r', ' ');
  }
}
