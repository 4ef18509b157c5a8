package dev.diorama.editor.feature.recipe;

import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.FieldAccess;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.spatial.PickResult;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.value.Member;
import dev.diorama.editor.value.RecordType;
import java.util.List;
import java.util.Optional;

/** The fields of a recipe's settings that have a {@code material} and a {@code texture}. */
public final class SurfaceFields {
  private SurfaceFields() {}

  /**
   * As {@link Field#ofRecord}, but choosing a material takes away the texture, which would hide it.
   */
  public static <R> List<Field<?>> of(String prefix, Class<R> record, FieldAccess<R> access) {
    RecordType<R> type = RecordType.of(record);
    Member material = type.member("material");
    FieldAccess<Object> replacing =
        access.part(
            material::in,
            (whole, row) ->
                type.with(
                    row.equals(-1) ? whole : type.with(whole, type.member("texture"), -1),
                    material,
                    row));
    return Field.ofRecord(prefix, EntityType.NODE, record, access).stream()
        .<Field<?>>map(field ->
            field.name().equals(prefix + material.name())
                ? new Field<>(
                    field.name(),
                    field.label(),
                    field.description(),
                    field.entity(),
                    material.type(),
                    replacing)
                : field)
        .toList();
  }

  /**
   * Sets the field of a recipe that stands for a look's, if it was one of that recipe's pieces that
   * was hit.
   */
  public static Optional<Edit> set(
      World world, PickResult hit, Field<Integer> ofLook, int value, EditContext context) {
    int root = Recipes.whole(world.document(), hit.node());
    Recipe recipe = Recipes.of(world.document(), root);
    List<Field<?>> fields =
        recipe == null ? List.of() : recipe.surfaceFields(world, root, hit.point(), context);
    return fields.stream()
        .map(Field::name)
        .filter(name -> name.endsWith("." + ofLook.name()))
        .findFirst()
        .map(name -> Field.<Integer>named(name, fields).set(Targets.of(root), value));
  }
}
