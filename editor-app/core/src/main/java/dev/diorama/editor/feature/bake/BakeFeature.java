package dev.diorama.editor.feature.bake;

import dev.diorama.editor.document.ColumnComponent;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Feature;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.FieldAccess;
import dev.diorama.editor.value.SimpleType;
import java.util.List;

/** The state, fields and commands of baked light. */
public final class BakeFeature {
  /** On a node that something other than a clip will move, such as a door that a game opens. */
  public static final ColumnComponent<Boolean> MOVES =
      new ColumnComponent<>(
          EntityType.NODE, "moves", () -> SimpleType.SWITCH, Component.Scope.INHERITED_BY_PARTS);

  public static final Feature FEATURE =
      new Feature(
          "Baked light",
          List.of(Bake.COMPONENT, MOVES),
          BakeFeature::fields,
          List.of(),
          List.of(ClearBake.class));

  private BakeFeature() {}

  private static List<Field<?>> fields() {
    return List.of(
        new Field<>(
            "bake.moves",
            "Moves",
            "Leaves it out of the bake, with what is under it: a mesh takes its light from the probes and leaves no shadow behind, and a lamp stays live. What a clip moves needs no such mark.",
            EntityType.NODE,
            SimpleType.SWITCH,
            FieldAccess.of(MOVES, () -> false)));
  }
}
