package dev.diorama.editor.feature.gameplay;

import dev.diorama.assets.column.IntList;
import dev.diorama.assets.json.Json;
import dev.diorama.editor.document.Defaults;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.ExtrasValue;
import dev.diorama.editor.document.FieldAccess;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.value.Doc;
import java.util.HashMap;
import java.util.Map;

@Doc(
    "Gives nodes their model's or prefab's value of a property again. One that has no default stays.")
public record RevertProperty(
    Targets nodes,
    @Doc("If left out, the collision, which goes back to the parent's if it has no default.")
        String name)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    ExtrasValue value = name.isEmpty() ? ExtrasValue.COLLISION : ExtrasValue.property(name);
    Selection chosen = nodes.selectionIn(draft);
    Map<Integer, IntList> byTemplate = new HashMap<>();
    (name.isEmpty() ? new Collisions(document).settingNodes(chosen).stream() : chosen.stream())
        .forEach(node ->
            byTemplate.computeIfAbsent(document.template(node), _ -> new IntList()).add(node));
    byTemplate
        .values()
        .forEach(copies -> {
          Json usual = value.in(Defaults.of(document, copies.get(0)));
          FieldAccess.NODE_JSON.change(
              draft,
              copies.toIds(),
              own -> usual != null || name.isEmpty() ? value.set(own, usual) : own);
        });
  }
}
