package dev.diorama.editor.workspace.script;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.ExtrasValue;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.FeatureRegistry;
import dev.diorama.editor.feature.gameplay.GameplayFeature;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Naming;
import dev.diorama.editor.value.Ref;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Doc(
    "Reads a field. Answers with `values`, one for each node, model or material, and null where there is no such thing. With no field, each value is an object of all the fields that apply.")
public record Get(
    @Nullable Targets nodes,
    @Ref(model = true) Ids models,
    @Ref(Kind.MATERIAL) Ids materials,
    String field)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    Naming naming = new ScriptNaming(document, draft.context());
    EntityType entity =
        nodes != null || !models.isEmpty()
            ? EntityType.NODE
            : materials.isEmpty() ? EntityType.SETTINGS : EntityType.MATERIAL;
    List<Field<?>> fields =
        field.isEmpty()
            ? FeatureRegistry.fields().stream()
                .filter(each -> each.entity().equals(entity))
                .toList()
            : List.of(FeatureRegistry.field(field));
    Ids rows = SetArguments.rows(fields.getFirst(), nodes, models, materials).in(draft, entity);
    draft
        .report()
        .answer(
            "values",
            Json.array(
                rows.stream()
                    .mapToObj(row ->
                        field.isEmpty()
                            ? all(fields, document, row, naming)
                            : Objects.requireNonNullElse(
                                value(fields.getFirst(), document, row, naming),
                                Json.Literal.NULL))));
  }

  private static JsonObject all(List<Field<?>> fields, Document document, int row, Naming naming) {
    Stream<Field<?>> properties =
        fields.getFirst().entity().equals(EntityType.NODE)
            ? ExtrasValue.properties(document.nodes().rest(row)).stream()
                .map(GameplayFeature::property)
            : Stream.empty();
    JsonObject json = JsonObject.EMPTY;
    for (Field<?> each : Stream.concat(fields.stream(), properties).toList()) {
      json = json.with(each.name(), value(each, document, row, naming));
    }
    return json;
  }

  private static <T> @Nullable Json value(
      Field<T> field, Document document, int row, Naming naming) {
    T value = field.get(document, row);
    return value == null ? null : field.type().write(value, naming);
  }
}
