package dev.diorama.editor.feature.gameplay;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.editor.document.Defaults;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.ExtrasValue;
import dev.diorama.editor.document.Feature;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.FieldAccess;
import dev.diorama.editor.document.Selection;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;

/** The fields and commands of gameplay data. */
public final class GameplayFeature {
  private static final String PROPERTIES = "properties.";

  public static final Field<Collision> COLLISION =
      new Field<>(
          "collision",
          "Collision",
          "What it collides as. A plain group hands it to the models inside.",
          EntityType.NODE,
          Collision.type(),
          new CollisionAccess());

  public static final Feature FEATURE =
      new Feature(
          "Gameplay",
          List.of(),
          () -> List.of(COLLISION),
          List.of(
              new Feature.Family(
                  property("NAME"),
                  name ->
                      name.startsWith(PROPERTIES) && name.length() > PROPERTIES.length()
                          ? property(name.substring(PROPERTIES.length()))
                          : null)),
          List.of(
              AddMarker.class,
              AddProperty.class,
              RenameProperty.class,
              ConvertProperty.class,
              RevertProperty.class));

  private GameplayFeature() {}

  public static Field<Json> property(String key) {
    ExtrasValue value = ExtrasValue.property(key);
    return new Field<>(
        PROPERTIES + key,
        key,
        "A custom property, which exports write in the node's extras; null removes it. On a library model it is a default, which its copies follow.",
        EntityType.NODE,
        PropertyValue.TYPE,
        FieldAccess.NODE_JSON.part(
            node -> Objects.requireNonNullElse(value.in(node), Json.Literal.NULL),
            (node, json) -> value.set(node, json == Json.Literal.NULL ? null : json)));
  }

  private static final class CollisionAccess implements FieldAccess<Collision> {
    @Override
    public Collision get(Document document, int node) {
      return new Collisions(document).of(node);
    }

    @Override
    public void change(Draft draft, Ids rows, UnaryOperator<Collision> change) {
      Document document = draft.before();
      Collisions collisions = new Collisions(document);
      Collision collision = change.apply(Collision.Fit.NONE);
      // A node with no extras can be instanced, so "none" is written only where it overrides
      // something.
      IntPredicate isImplied =
          node ->
              collisions.inherited(node) == Collision.Fit.NONE
                  && Collision.in(Defaults.of(document, node)) == null;
      BitSet settingNodes = collisions.settingNodes(Selection.of(rows));
      Ids implied =
          collision == Collision.Fit.NONE
              ? Ids.of(settingNodes.stream().filter(isImplied))
              : Ids.EMPTY;
      implied.forEach(settingNodes::clear);
      NODE_JSON.change(draft, implied, own -> ExtrasValue.COLLISION.set(own, null));
      NODE_JSON.change(
          draft,
          Ids.of(settingNodes.stream()),
          own -> ExtrasValue.COLLISION.set(own, collision.json()));
    }
  }
}
