package dev.diorama.editor.feature.gameplay;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.ExtrasValue;
import dev.diorama.editor.document.FieldAccess;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.value.Doc;
import java.util.BitSet;
import java.util.stream.IntStream;

@Doc("Renames a property. On a library model, its copies' overrides are renamed too.")
public record RenameProperty(
    Targets nodes,
    @Doc("If left out, extras that are one bare value get a name.") String name,
    @Doc(required = true) String to)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    BitSet renamed = nodes.selectionIn(draft).toBitSet();
    if (renamed.stream().anyMatch(draft.before()::isTemplate)) {
      addCopies(draft.before(), renamed);
    }
    FieldAccess.NODE_JSON.change(draft, Ids.of(renamed.stream()), this::rename);
  }

  /** A model's copies may be the rows of a prefab, which has copies in turn. */
  private static void addCopies(Document document, BitSet rows) {
    int count;
    do {
      count = rows.cardinality();
      IntStream.range(0, document.nodes().size())
          .filter(node -> document.template(node) >= 0 && rows.get(document.template(node)))
          .forEach(rows::set);
    } while (count < rows.cardinality());
  }

  private JsonObject rename(JsonObject node) {
    ExtrasValue fresh = ExtrasValue.property(to);
    Json value = ExtrasValue.property(name).in(node);
    if (value == null || name.equals(to)) {
      return name.isEmpty() ? fresh.adoptNameless(node) : node;
    }
    if (fresh.in(node) != null) {
      throw new Refusal("There is a property “%s” already.".formatted(to));
    }
    return ExtrasValue.property(name).set(fresh.set(node, value), null);
  }
}
