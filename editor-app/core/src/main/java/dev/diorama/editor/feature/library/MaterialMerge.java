package dev.diorama.editor.feature.library;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.ModelDefinition;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A three-way merge for a reload: a material that both the user and the file have changed gets the
 * user's values, and the file's others.
 */
final class MaterialMerge {
  private MaterialMerge() {}

  /**
   * {@code read} has the file's materials too. They are paired by their names in the file, or else
   * by being the only one that has changed.
   */
  static void apply(Draft draft, Document read, ModelDefinition old, ModelDefinition fresh) {
    Document before = draft.before();
    IntFunction<JsonObject> asRead =
        row -> Objects.requireNonNullElse(Library.MATERIAL_AS_READ.get(read, row), json(read, row));
    List<Integer> removed =
        rowsOnlyIn(old, fresh).filter(row -> before.has(EntityType.MATERIAL, row)).boxed().toList();
    List<Integer> added = rowsOnlyIn(fresh, old).boxed().toList();
    for (int row : removed) {
      JsonObject base = Library.MATERIAL_AS_READ.get(before, row);
      JsonObject ours = json(before, row);
      if (base == null || base.equals(ours)) {
        continue;
      }
      int successor =
          added.stream()
              .filter(other ->
                  (removed.size() == 1 && added.size() == 1)
                      || asRead.apply(other).text("name").equals(base.text("name")))
              .findFirst()
              .orElse(-1);
      // Only a new row may take the user's changes. An older one is shared with another model.
      if (successor >= before.size(EntityType.MATERIAL)) {
        JsonObject theirs = asRead.apply(successor);
        Library.MATERIAL_AS_READ.set(draft, successor, theirs);
        draft.model().set(Kind.MATERIAL, successor, new Entry(merged(base, ours, theirs)));
      } else {
        draft
            .report()
            .tell(
                "%s no longer has the material %s, which you had changed. Undo brings it back."
                    .formatted(old.name(), ours.text("name")));
      }
    }
  }

  private static IntStream rowsOnlyIn(ModelDefinition one, ModelDefinition other) {
    Set<Integer> others =
        other.materials().stream()
            .map(ModelDefinition.ReadMaterial::row)
            .collect(Collectors.toSet());
    return one.materials().stream()
        .mapToInt(ModelDefinition.ReadMaterial::row)
        .filter(row -> !others.contains(row))
        .distinct();
  }

  private static JsonObject json(Document document, int material) {
    return document.model().table(Kind.MATERIAL).get(material).json();
  }

  private static JsonObject merged(JsonObject base, JsonObject ours, JsonObject theirs) {
    JsonObject result = theirs;
    for (String key :
        Stream.concat(base.keys().stream(), ours.keys().stream()).distinct().toList()) {
      Json own = ours.get(key);
      if (!Objects.equals(own, base.get(key))) {
        result =
            result.with(
                key,
                own instanceof JsonObject inner && theirs.get(key) instanceof JsonObject other
                    ? merged(base.object(key), inner, other)
                    : own);
      }
    }
    return result;
  }
}
