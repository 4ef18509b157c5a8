package dev.diorama.editor.export.godot;

import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Collects what Godot cannot hold, so that each kind of loss is one sentence with a few examples.
 */
final class Omissions {
  private static final int EXAMPLES = 5;

  private final Map<String, Set<String>> places = new TreeMap<>();

  /** {@code loss} is a sentence without its full stop, and {@code place} is where it happens. */
  void add(String loss, String place) {
    places.computeIfAbsent(loss, _ -> new LinkedHashSet<>()).add(place);
  }

  void add(String loss, Model model, Kind kind, int id) {
    String name = model.table(kind).get(id).name();
    add(loss, name.isEmpty() ? "%s[%d]".formatted(kind.plural(), id) : name);
  }

  void report(Consumer<String> warnings) {
    places.forEach((loss, all) ->
        warnings.accept(
            "%s: %s%s."
                .formatted(
                    loss,
                    String.join(", ", all.stream().limit(EXAMPLES).toList()),
                    all.size() > EXAMPLES ? " and more" : "")));
  }
}
