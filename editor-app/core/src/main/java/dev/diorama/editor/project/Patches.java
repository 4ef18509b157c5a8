package dev.diorama.editor.project;

import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.feature.recipe.Baseline;
import dev.diorama.editor.feature.recipe.Instance;
import dev.diorama.editor.value.JsonPatch;
import dev.diorama.editor.value.Naming;
import dev.diorama.editor.value.ValueType;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The members of records that are merge patches, until it is known what their rows inherit. Each
 * has been read as if it inherited nothing, so a patched type must have a default for every member.
 */
final class Patches {
  private final Draft draft;
  private final Naming naming;
  private final Map<Component<?>, Column.Editor<Json>> byComponent = new HashMap<>();

  /** By the inherited value, so that rows which were alike share the result. */
  private final IdentityHashMap<Object, Function<Json, Object>> results = new IdentityHashMap<>();

  Patches(Draft draft, Naming naming) {
    this.draft = draft;
    this.naming = naming;
  }

  void note(Component<?> component, int row, Json patch) {
    patches(component).set(row, patch);
  }

  private Column.Editor<Json> patches(Component<?> component) {
    return byComponent.computeIfAbsent(component, _ -> Column.<Json>empty().edit());
  }

  /** Adds another's, given the rows here of its nodes. */
  void append(Patches more, int[] rows) {
    more.byComponent.forEach((component, editor) -> {
      Column<Json> theirs = editor.build();
      Column.Editor<Json> ours = patches(component);
      theirs.forEachRow(row -> ours.set(rows[row], theirs.get(row)));
    });
  }

  /** For the rows that placing a model has given, or the one row of an instance that has none. */
  void apply(int[] rows, int model, @Nullable Instance instance) {
    byComponent.forEach((component, patches) -> {
      for (int index = 0; index < rows.length; index++) {
        Json patch = patches.get(rows[index]);
        if (patch != null) {
          apply(
              component,
              rows[index],
              patch,
              new Baseline(
                  draft.before(),
                  model < 0 ? -1 : draft.placer().row(model, index),
                  index == 0,
                  instance));
        }
      }
    });
  }

  @SuppressWarnings("unchecked")
  private <T> void apply(Component<T> component, int row, Json patch, Baseline baseline) {
    T inherited = baseline.value(component);
    if (inherited != null) {
      ValueType<T> type = component.type();
      T value =
          (T)
              results
                  .computeIfAbsent(
                      inherited,
                      _ ->
                          new IdentityMemo<Json, Object>(each ->
                              type.read(
                                  JsonCursor.of(
                                      component.member(),
                                      JsonPatch.apply(
                                          (JsonObject) type.write(inherited, naming),
                                          (JsonObject) each)),
                                  naming)))
                  .apply(patch);
      component.set(draft, row, value.equals(type.empty()) ? null : value);
    }
  }
}
