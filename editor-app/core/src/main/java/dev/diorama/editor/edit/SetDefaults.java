package dev.diorama.editor.edit;

import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.gameplay.Defaults;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * Changes the properties or the collision of library models and prefabs. Their copies follow, in
 * all that they have not overridden.
 *
 * @param rows template rows: a model's root, or a part of it
 * @param change the edit that would do the same to selected nodes
 */
public record SetDefaults(Selection rows, Edit change) implements Edit {
  @Override
  public String label() {
    return change.label() + " (default)";
  }

  @Override
  public boolean isByHand() {
    return false;
  }

  @Override
  public void apply(Draft draft) {
    Document before = draft.before();
    Selection selected = draft.selection();
    draft.select(rows.living(before));
    change.apply(draft);
    draft.select(selected);
    BitSet changed = new BitSet();
    before.nodes().rests().forEachChange(draft.build().nodes().rests(), changed::set);
    draft.models().replaceAll(model -> remembering(model, before.nodes(), changed));
    // A model's copies may be the rows of a prefab, which has copies in turn.
    passOn(draft, before, passOn(draft, before, changed));
  }

  /** A reload must tell the user's defaults from the file's. */
  private static LibraryModel remembering(LibraryModel model, Nodes nodes, BitSet changed) {
    Map<Integer, JsonObject> asRead = new HashMap<>(model.asRead());
    changed.stream()
        .filter(row -> !model.isPrefab() && nodes.isWithin(row, model.root()))
        .forEach(row -> asRead.putIfAbsent(row, nodes.rest(row)));
    return model.withAsRead(asRead);
  }

  /** Returns the template rows among the copies. */
  private BitSet passOn(Draft draft, Document before, BitSet changed) {
    Nodes now = draft.build().nodes();
    Map<Integer, Function<JsonObject, JsonObject>> followers = new HashMap<>();
    BitSet templates = new BitSet();
    for (int node = 0; node < now.size() && !changed.isEmpty(); node++) {
      int template = before.template(node);
      if (template >= 0 && changed.get(template)) {
        Function<JsonObject, JsonObject> following =
            followers.computeIfAbsent(
                template, row -> follower(before.nodes().rest(row), now.rest(row)));
        draft.nodes().setRest(node, following.apply(now.rest(node)));
        templates.set(node, before.isTemplate(node));
      }
    }
    return templates;
  }

  private Function<JsonObject, JsonObject> follower(JsonObject old, JsonObject fresh) {
    return change instanceof SetProperty property && property.renames()
        ? SetProperty.sharing(property.change())
        : Defaults.following(old, fresh);
  }

  /** Gives a model that was read again the defaults that the user gave the one that it replaces. */
  static LibraryModel carry(Draft draft, LibraryModel old, LibraryModel fresh) {
    if (old.asRead().isEmpty()) {
      return fresh;
    }
    Document document = draft.build();
    Nodes nodes = document.nodes();
    TemplateMatch match = new TemplateMatch(document, old.root(), fresh.root());
    Map<Integer, JsonObject> asRead = new HashMap<>();
    old.asRead()
        .forEach((row, read) -> {
          int successor = match.successor(row);
          if (successor >= 0) {
            asRead.put(successor, nodes.rest(successor));
            draft
                .nodes()
                .setRest(
                    successor,
                    Defaults.following(read, nodes.rest(successor)).apply(nodes.rest(row)));
          }
        });
    return fresh.withAsRead(asRead);
  }
}
