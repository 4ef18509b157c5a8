package dev.diorama.assets.model;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Consumer;

/** Rewrites the references of the extensions that Diorama only carries, and no others. */
public final class CarriedReferences {
  private CarriedReferences() {}

  /** One object's. */
  public static JsonObject renumber(
      Kind kind, JsonObject json, References.Renumbering renumbering) {
    References.Rewriting numbers = renumbering.asRewriting();
    return References.rewriteCarried(
        kind,
        JsonCursor.of("", json),
        (target, at) -> at.value() instanceof Json.Numeral ? numbers.apply(target, at) : null);
  }

  /**
   * Removes those that lead nowhere, with a warning for the first of each kind. The model can be
   * drawn without them, and in a joined file they would lead to something else.
   */
  public static void removeDangling(ModelEditor editor, Consumer<String> warn) {
    Model model = editor.build();
    Set<Kind> warned = EnumSet.noneOf(Kind.class);
    References.Rewriting existing =
        (target, at) -> {
          if (at.value() instanceof Json.Numeral
              && (target == Kind.NODE
                  ? at.natural() < model.size(target)
                  : model.table(target).has(at.natural()))) {
            return at.value();
          }
          if (warned.add(target)) {
            warn.accept(
                at.refusal(
                        "but %s has no such entry. It is left out, as are any others like it"
                            .formatted(target.plural()))
                    .getMessage());
          }
          return null;
        };
    for (Kind kind : Kind.TABLES) {
      Table table = model.table(kind);
      table
          .ids()
          .forEach(id ->
              editor.set(
                  kind,
                  id,
                  table
                      .get(id)
                      .with(References.rewriteCarried(kind, model.field(kind, id), existing))));
    }
    Nodes nodes = model.nodes();
    nodes
        .rests()
        .forEachRow(node -> {
          if (nodes.rest(node).has("extensions")) {
            editor
                .nodes()
                .setRest(
                    node,
                    References.rewriteCarried(
                        Kind.NODE, JsonCursor.of("nodes", node, nodes.rest(node)), existing));
          }
        });
    for (int index = 0; index < model.scenes().size(); index++) {
      Scene scene = model.scenes().get(index);
      editor
          .scenes()
          .set(
              index,
              new Scene(
                  scene.roots(),
                  References.rewriteScene(JsonCursor.of("scenes", index, scene.rest()), existing)));
    }
    editor.setRoot(References.rewriteRoot(JsonCursor.of("", model.root()), existing));
  }
}
