package dev.diorama.editor.feature.hierarchy;

import dev.diorama.assets.animation.NodeVisibility;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Feature;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.FieldAccess;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.value.ChoiceType;
import dev.diorama.editor.value.SimpleType;
import java.util.List;

/** The fields and commands of the scene tree. */
public final class HierarchyFeature {
  /** Whether exports instance a node and what is under it. */
  public enum Instancing {
    AS_THE_EXPORT_SAYS,
    INSTANCED,
    NEVER
  }

  public static final Field<String> NAME =
      new Field<>(
          "name",
          "Name",
          "The node's name.",
          EntityType.NODE,
          SimpleType.TEXT,
          FieldAccess.of((document, node) -> document.nodes().name(node), Draft::rename));

  public static final Field<Boolean> HIDDEN =
      flag(
          "hidden",
          "Hidden",
          "Not drawn in the editor, nor what is under it. It is exported all the same.",
          Flag.HIDDEN,
          true);
  public static final Field<Boolean> LOCKED =
      flag(
          "locked",
          "Locked",
          "Cannot be picked in the viewport, nor what is under it.",
          Flag.LOCKED,
          true);
  public static final Field<Boolean> EXPORTED =
      flag(
          "exported",
          "Exported",
          "If false, every export leaves it out, with what is under it.",
          Flag.NOT_EXPORTED,
          false);

  public static final Field<Boolean> VISIBLE =
      new Field<>(
          "visible",
          "Visible",
          "If false, it is exported but not drawn, by KHR_node_visibility.",
          EntityType.NODE,
          SimpleType.SWITCH,
          FieldAccess.NODE_JSON.part(NodeVisibility::isVisible, NodeVisibility::with));

  public static final Field<Instancing> INSTANCING =
      new Field<>(
          "instancing",
          "Instancing",
          "Whether exports use GPU instancing for what is under it.",
          EntityType.NODE,
          ChoiceType.of(Instancing.class),
          FieldAccess.of(
              (document, node) ->
                  document.is(Flag.NEVER_INSTANCED, node)
                      ? Instancing.NEVER
                      : document.is(Flag.INSTANCED, node)
                          ? Instancing.INSTANCED
                          : Instancing.AS_THE_EXPORT_SAYS,
              (draft, node, choice) -> {
                draft.set(Flag.INSTANCED, node, choice == Instancing.INSTANCED);
                draft.set(Flag.NEVER_INSTANCED, node, choice == Instancing.NEVER);
              }));

  public static final Feature FEATURE =
      new Feature(
          "Scene tree",
          List.of(ActiveGroup.COMPONENT),
          () -> List.of(NAME, HIDDEN, LOCKED, VISIBLE, EXPORTED, INSTANCING),
          List.of(),
          List.of(
              Select.class,
              Delete.class,
              Duplicate.class,
              Group.class,
              Ungroup.class,
              Reparent.class,
              Unpack.class,
              Rename.class,
              Isolate.class,
              ShowScene.class,
              ActiveGroup.class));

  private HierarchyFeature() {}

  private static Field<Boolean> flag(
      String name, String label, String description, Flag flag, boolean whenSet) {
    return new Field<>(
        name,
        label,
        description,
        EntityType.NODE,
        SimpleType.SWITCH,
        FieldAccess.of(
            (document, node) -> document.is(flag, node) == whenSet,
            (draft, node, on) -> draft.set(flag, node, on == whenSet)));
  }
}
