package dev.diorama.editor.export.godot;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.gameplay.ExtrasValue;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Godot takes the end of a name as an order: it makes a vehicle's wheel of {@code
 * front_wheel_0007}, and drops {@code test-noimp}. A closing hyphen is the least change that hides
 * the order.
 */
final class GodotNames {
  /** The property by which a user gives such an order on purpose. */
  private static final ExtrasValue WISH = ExtrasValue.property("godot");

  private static final List<String> WISHES =
      List.of("navmesh", "occ", "occonly", "rigid", "vehicle", "wheel");

  private static final Orders NODE =
      new Orders("col|convcol|colonly|convcolonly|noimp|" + String.join("|", WISHES));
  private static final Orders MESH = new Orders("col|convcol|occ");
  private static final Orders MATERIAL = new Orders("alpha|vcol");

  /** Godot 3.2 drops these from a name before it looks at the end. */
  private static final Pattern DROPPED = Pattern.compile("[^\\w -]");

  /** Godot 4 turns these into underscores. */
  private static final Pattern REPLACED = Pattern.compile("[.:@/\"%]");

  private static final Pattern LETTER = Pattern.compile("[A-Za-z0-9]");

  /** The end of a clip's name, or of what comes before the word that makes it repeat. */
  private static final Pattern BEFORE_LOOP = Pattern.compile("(?i)(?=([-_]?(loop|cycle))?$)");

  private record Orders(List<String> words, Pattern atEnd, Pattern anywhere) {
    Orders(String words) {
      this(
          Arrays.asList(words.split("\\|", -1)),
          Pattern.compile("(?i)[-_](%s)[\\d_\\x00-\\x20]*$".formatted(words)),
          Pattern.compile("(?i)\\$(?=%s)".formatted(words)));
    }

    String disarm(String name) {
      String lower = name.toLowerCase(Locale.ROOT);
      if (name.chars().allMatch(c -> c < 128 && (Character.isLetterOrDigit(c) || c == '_'))
          && words.stream().noneMatch(lower::contains)) {
        return name;
      }
      String quiet = anywhere.matcher(name).replaceAll(" ");
      return Stream.of(
                  DROPPED.matcher(quiet).replaceAll(""), REPLACED.matcher(quiet).replaceAll("_"))
              .anyMatch(atEnd.asPredicate())
          ? quiet + "-"
          : quiet;
    }
  }

  private final ModelEditor result;
  private int renamed;
  private String example = "";

  private GodotNames(Model model) {
    result = model.edit();
  }

  static Model disarm(Model model, Consumer<String> cautions) {
    GodotNames names = new GodotNames(model);
    names.nodes(model.nodes());
    // Godot 4 puts the file's name and an underscore before a mesh's.
    names.entries(model, Kind.MESH, MESH, "_");
    names.entries(model, Kind.MATERIAL, MATERIAL, "");
    names.joints(model, cautions);
    names.clips(model, cautions);
    if (names.renamed > 0) {
      cautions.accept(
          String.format(
              Locale.ROOT,
              "Godot would take the end of a name as an order, so %s%s.",
              names.example,
              names.renamed > 1 ? ", and %,d more likewise".formatted(names.renamed - 1) : ""));
    }
    return names.result.build();
  }

  /** Adds the orders that the user has given on purpose. */
  static Model withOrders(Model model) {
    Nodes nodes = model.nodes();
    ModelEditor result = model.edit();
    nodes
        .rests()
        .forEachRow(node -> {
          String wish = wish(nodes, node);
          if (!wish.isEmpty()) {
            String name = nodes.name(node);
            result.nodes().setName(node, (name.isEmpty() ? wish : name) + "-" + wish);
          }
        });
    return result.build();
  }

  /** Whether the node's order makes a body of it that physics moves. */
  static boolean isMoving(Nodes nodes, int node) {
    return switch (wish(nodes, node)) {
      case "rigid" -> nodes.mesh(node) >= 0;
      case "vehicle", "wheel" -> true;
      default -> false;
    };
  }

  private static String wish(Nodes nodes, int node) {
    return WISH.in(nodes.rest(node)) instanceof Json.Text(String wish) && WISHES.contains(wish)
        ? wish
        : "";
  }

  private void nodes(Nodes nodes) {
    for (int node = 0; node < nodes.size(); node++) {
      String name = noting(nodes.name(node), NODE.disarm(nodes.name(node)));
      if (!name.equals(nodes.name(node))) {
        result.nodes().setName(node, name);
      }
    }
  }

  private void entries(Model model, Kind kind, Orders orders, String prefix) {
    for (int id : model.table(kind).ids().toArray()) {
      Entry entry = model.table(kind).get(id);
      String name =
          noting(entry.name(), orders.disarm(prefix + entry.name()).substring(prefix.length()));
      if (!name.equals(entry.name())) {
        result.set(kind, id, entry.with(entry.json().with("name", name)));
      }
    }
  }

  /** Godot 3 refuses a file in which nothing is left of a bone's name. */
  private void joints(Model model, Consumer<String> cautions) {
    Nodes nodes = model.nodes();
    int[] lost =
        model.namedBy(Kind.SKIN).stream()
            .filter(joint -> !nodes.name(joint).isEmpty())
            .filter(joint -> !LETTER.matcher(nodes.name(joint)).find())
            .toArray();
    for (int joint : lost) {
      result.nodes().setName(joint, nodes.name(joint) + "_bone");
    }
    if (lost.length > 0) {
      cautions.accept(
          "Godot 3 needs a Latin letter in a bone's name, so those with none get “_bone”.");
    }
  }

  /** Of the clips that it knows by one name, Godot 3 keeps the last. */
  private void clips(Model model, Consumer<String> cautions) {
    Map<String, Integer> counts = new HashMap<>();
    boolean numbered = false;
    for (int id : model.table(Kind.ANIMATION).ids().toArray()) {
      Entry clip = model.table(Kind.ANIMATION).get(id);
      String name = clip.name();
      for (int count;
          (count = counts.merge(DROPPED.matcher(name).replaceAll(""), 1, Integer::sum)) > 1; ) {
        name = BEFORE_LOOP.matcher(name).replaceFirst("_" + count);
        numbered |= !clip.name().isEmpty();
      }
      result.set(
          Kind.ANIMATION, id, name.isEmpty() ? clip : clip.with(clip.json().with("name", name)));
    }
    if (numbered) {
      cautions.accept("Animations that share a name are numbered, or Godot would keep only one.");
    }
  }

  private String noting(String name, String safe) {
    if (!safe.equals(name) && renamed++ == 0) {
      example = "“%s” goes out as “%s”".formatted(name, safe);
    }
    return safe;
  }
}
