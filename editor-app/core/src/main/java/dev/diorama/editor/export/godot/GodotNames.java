package dev.diorama.editor.export.godot;

import dev.diorama.assets.interchange.UniqueNames;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.ExtrasValue;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Godot takes the end of a name as an import hint: it makes a vehicle's wheel of {@code
 * front_wheel_0007}, and drops {@code test-noimp}. A closing hyphen is the least change that hides
 * one.
 */
final class GodotNames {
  /** The property by which a user gives a hint on purpose. */
  static final ExtrasValue HINT_PROPERTY = ExtrasValue.property("godot");

  private static final List<String> OFFERED =
      List.of("navmesh", "occ", "occonly", "rigid", "vehicle", "wheel");

  private static final Hints NODE =
      new Hints("col|convcol|colonly|convcolonly|noimp|" + String.join("|", OFFERED));
  private static final Hints MESH = new Hints("col|convcol|occ");
  private static final Hints MATERIAL = new Hints("alpha|vcol");

  /** Godot turns these into underscores. */
  private static final Pattern REPLACED = Pattern.compile("[.:@/\"%]");

  private record Hints(List<String> words, Pattern atEnd, Pattern anywhere) {
    Hints(String words) {
      this(
          Arrays.asList(words.split("\\|", -1)),
          Pattern.compile("(?i)[-_](%s)[\\d_\\x00-\\x20]*$".formatted(words)),
          Pattern.compile("(?i)\\$(?=%s)".formatted(words)));
    }

    String escape(String name) {
      if (!hasWord(name.toLowerCase(Locale.ROOT))) {
        return name;
      }
      String spaced = anywhere.matcher(name).replaceAll(" ");
      return atEnd.matcher(sanitized(spaced)).find() ? spaced + "-" : spaced;
    }

    /** Far quicker than the patterns, and rules out most names. */
    private boolean hasWord(String name) {
      for (String word : words) {
        if (name.contains(word)) {
          return true;
        }
      }
      return false;
    }
  }

  private final Model model;
  private final ModelEditor result;
  private int escaped;
  private String example = "";

  private GodotNames(Model model) {
    this.model = model;
    result = model.edit();
  }

  /**
   * Hides the hints that names give by accident. Names that repeat get the numbers that Godot would
   * give them, which takes it a time that grows with the square of their count.
   */
  static Model escape(Model model, Consumer<String> warnings) {
    GodotNames names = new GodotNames(model);
    names.nodes();
    names.meshes();
    names.materials();
    if (names.escaped > 0) {
      warnings.accept(
          String.format(
              Locale.ROOT,
              "Godot would take the end of a name as an import hint, so %s%s.",
              names.example,
              names.escaped > 1 ? ", and %,d more likewise".formatted(names.escaped - 1) : ""));
    }
    return names.result.build();
  }

  /** Adds the hints that the user has asked for. */
  static Model withImportHints(Model model) {
    Nodes nodes = model.nodes();
    ModelEditor result = model.edit();
    nodes
        .rests()
        .forEachRow(node -> {
          String hint = hint(nodes, node);
          if (!hint.isEmpty()) {
            result.nodes().setName(node, nodes.name(node) + "-" + hint);
          }
        });
    return result.build();
  }

  /** Whether the node's hint makes it a body that physics moves. */
  static boolean isRigidBody(Nodes nodes, int node) {
    return switch (hint(nodes, node)) {
      case "rigid" -> nodes.mesh(node) >= 0;
      case "vehicle", "wheel" -> true;
      default -> false;
    };
  }

  static String hint(Nodes nodes, int node) {
    return HINT_PROPERTY.in(nodes.rest(node)) instanceof Json.Text(String hint)
            && OFFERED.contains(hint)
        ? hint
        : "";
  }

  private static String sanitized(String name) {
    return REPLACED.matcher(name).replaceAll("_");
  }

  private void nodes() {
    Nodes nodes = model.nodes();
    // Bones are numbered within their skeleton, so that every copy of a figure has the same.
    BitSet bones = model.namedBy(Kind.SKIN);
    UniqueNames taken = new UniqueNames("");
    for (int node = 0; node < nodes.size(); node++) {
      String own = nodes.name(node);
      String name = countIfEscaped(own, NODE.escape(own));
      if (!bones.get(node)) {
        name =
            taken.take(
                !name.isEmpty()
                    ? name
                    : nodes.mesh(node) >= 0
                        ? "Mesh"
                        : nodes.link(node, "camera") >= 0 ? "Camera" : "Node");
      }
      if (!name.equals(own)) {
        result.nodes().setName(node, name);
      }
    }
  }

  private void meshes() {
    UniqueNames taken = new UniqueNames("");
    // Godot puts the scene's name and an underscore before a mesh's.
    rename(
        Kind.MESH,
        name ->
            taken.take(
                name.isEmpty()
                    ? "mesh"
                    : countIfEscaped(name, MESH.escape("_" + name).substring(1))));
  }

  private void materials() {
    rename(Kind.MATERIAL, name -> countIfEscaped(name, MATERIAL.escape(name)));
  }

  private void rename(Kind kind, UnaryOperator<String> change) {
    for (int id : model.table(kind).ids().toArray()) {
      Entry entry = model.table(kind).get(id);
      String name = change.apply(entry.name());
      if (!name.equals(entry.name())) {
        result.set(kind, id, entry.with(entry.json().with("name", name)));
      }
    }
  }

  private String countIfEscaped(String name, String safe) {
    if (!safe.equals(name) && escaped++ == 0) {
      example = "“%s” goes out as “%s”".formatted(name, safe);
    }
    return safe;
  }
}
