package dev.diorama.editor.edit;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.gameplay.ExtrasValue;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Changes a custom property of each selected node. Nodes that were alike share the result.
 *
 * @param renames whether it changes the key, which a default's overrides must then follow too
 */
public record SetProperty(String label, UnaryOperator<JsonObject> change, boolean renames)
    implements Edit.OnSelection {
  private SetProperty(String label, UnaryOperator<JsonObject> change) {
    this(label, change, false);
  }

  public static SetProperty to(String key, Json value) {
    return put(key, _ -> value);
  }

  /** Sets it from the value that each node has, which is null where it has none. */
  public static SetProperty put(String key, Function<@Nullable Json, Json> change) {
    return of("Set " + key, key, change::apply);
  }

  /** A node that has the property already keeps its value. */
  public static SetProperty add(String key, Json value) {
    return of("Add property " + key, key, own -> Objects.requireNonNullElse(own, value));
  }

  public static SetProperty remove(String key) {
    return of("Remove property " + key, key, _ -> null);
  }

  /** Puts the value through a function, on the nodes that have it. */
  public static SetProperty change(String key, UnaryOperator<Json> change) {
    return of("Set " + key, key, own -> own == null ? null : change.apply(own));
  }

  public static SetProperty rename(String key, String to) {
    return new SetProperty(
        "Rename property " + key,
        node -> {
          Json value = ExtrasValue.property(key).in(node);
          if (value == null || key.equals(to)) {
            return node;
          }
          if (ExtrasValue.property(to).in(node) != null) {
            throw new Refusal("There is a property “%s” already.".formatted(to));
          }
          return ExtrasValue.property(key).set(ExtrasValue.property(to).set(node, value), null);
        },
        true);
  }

  /** Makes a property of extras that are one bare value. */
  public static SetProperty name(String key) {
    return new SetProperty("Name property " + key, ExtrasValue.property(key)::adoptNameless);
  }

  private static SetProperty of(String label, String key, UnaryOperator<@Nullable Json> change) {
    ExtrasValue extra = ExtrasValue.property(key);
    return new SetProperty(label, node -> extra.set(node, change.apply(extra.in(node))));
  }

  @Override
  public void apply(Draft draft) {
    IdentityMemo<JsonObject, JsonObject> changing = sharing(change);
    draft.selection().stream()
        .forEach(
            node -> draft.nodes().setRest(node, changing.apply(draft.before().nodes().rest(node))));
  }

  /** What does not change stays the very same, so that an edit that does nothing is no step. */
  static IdentityMemo<JsonObject, JsonObject> sharing(UnaryOperator<JsonObject> change) {
    return new IdentityMemo<>(own -> {
      JsonObject changed = change.apply(own);
      return changed.equals(own) ? own : changed;
    });
  }
}
