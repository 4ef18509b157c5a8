package dev.diorama.editor.workspace.script;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Command;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.SetField;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.FeatureRegistry;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Naming;
import dev.diorama.editor.value.NumberType;
import dev.diorama.editor.value.Ref;
import dev.diorama.editor.value.ValueType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The arguments of {@code set}, whose value has the type of its field. */
@Doc(
    label = "Set",
    value =
        "Changes one field of any number of nodes, library models or materials. A setting of the project, such as `environment.exposure`, needs none of these.")
record SetArguments(
    @Nullable Targets nodes,
    @Doc("On a library model, a value is a default that its copies follow.") @Ref(model = true)
        Ids models,
    @Ref(Kind.MATERIAL) Ids materials,
    @Doc(required = true) String field,
    @Doc(required = true) Json value,
    @Doc(value = "What a number or a vector does to the one that each has.", otherwise = "\"set\"")
        SetField.Operation operation)
    implements Command {
  static <T> SetArguments of(SetField<T> set, Document document, Naming naming) {
    EntityType entity = set.field().entity();
    Ids rows = Objects.requireNonNullElse(set.rows().rows(), Ids.EMPTY);
    boolean ofModels =
        entity.equals(EntityType.NODE)
            && !rows.isEmpty()
            && rows.stream().allMatch(document.library()::isModel);
    return new SetArguments(
        entity.equals(EntityType.NODE) && !ofModels ? set.rows() : null,
        ofModels ? rows : Ids.EMPTY,
        entity.equals(EntityType.MATERIAL) ? rows : Ids.EMPTY,
        set.field().name(),
        set.field().type().write(set.value(), naming),
        set.operation());
  }

  @SuppressWarnings("unchecked")
  <T> SetField<T> command(Naming naming) {
    Field<T> chosen = FeatureRegistry.field(field);
    ValueType<T> type =
        operation != SetField.Operation.SET && chosen.type() instanceof NumberType<?>
            ? (ValueType<T>) NumberType.ANY
            : chosen.type();
    return new SetField<>(
        rows(chosen, nodes, models, materials),
        chosen,
        type.read(JsonCursor.of(field, value), naming),
        operation);
  }

  /** The rows that these arguments name, which must be of the field's kind. */
  static Targets rows(Field<?> field, @Nullable Targets nodes, Ids models, Ids materials) {
    EntityType entity = field.entity();
    boolean namesNodes = nodes != null || !models.isEmpty();
    if (entity.equals(EntityType.NODE)
        && materials.isEmpty()
        && (nodes != null) == models.isEmpty()) {
      return nodes != null ? nodes : new Targets(models);
    }
    if (entity.equals(EntityType.MATERIAL) && !namesNodes && !materials.isEmpty()) {
      return new Targets(materials);
    }
    if (entity.equals(EntityType.SETTINGS)
        && materials.isEmpty()
        && models.isEmpty()
        && (nodes == null || Targets.of().equals(nodes))) {
      return SetField.PROJECT;
    }
    throw new Refusal(
        entity.equals(EntityType.SETTINGS)
            ? "%s belongs to the project, so it takes no nodes, models or materials."
                .formatted(field)
            : "%s needs %s, and nothing else to act on."
                .formatted(
                    field,
                    entity.equals(EntityType.NODE) ? "either nodes or models" : "materials"));
  }
}
