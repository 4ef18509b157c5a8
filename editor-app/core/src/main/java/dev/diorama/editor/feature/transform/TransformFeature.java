package dev.diorama.editor.feature.transform;

import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Feature;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.FieldAccess;
import dev.diorama.editor.spatial.EulerAngles;
import dev.diorama.editor.spatial.SteerCamera;
import dev.diorama.editor.value.TupleType;
import java.util.List;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The fields and commands of nodes' transforms. */
public final class TransformFeature {
  public static final Field<Vector3dc> POSITION =
      new Field<>(
          "position",
          "Position",
          "Relative to the parent.",
          EntityType.NODE,
          TupleType.POINT,
          FieldAccess.of(
              (document, node) -> document.nodes().translation(node, new Vector3d()),
              (draft, node, to) -> draft.nodes().setTranslation(node, to)));

  public static final Field<Vector3dc> ROTATION =
      new Field<>(
          "rotation",
          "Rotation",
          "About X, Y and Z, relative to the parent. They turn in the order Z, X, Y, so a heading is Y alone.",
          EntityType.NODE,
          TupleType.vector("°", 0.5),
          FieldAccess.of(
              (document, node) ->
                  EulerAngles.of(document.nodes().rotation(node, new Quaterniond())),
              (draft, node, to) -> draft.nodes().setRotation(node, EulerAngles.toRotation(to))));

  public static final Field<Vector3dc> SCALE =
      new Field<>(
          "scale",
          "Scale",
          "Relative to the parent.",
          EntityType.NODE,
          TupleType.vector("", 0.01),
          FieldAccess.of(
              (document, node) -> document.nodes().scale(node, new Vector3d()),
              (draft, node, to) -> draft.nodes().setScale(node, to)));

  public static final Feature FEATURE =
      new Feature(
          "Transforms",
          List.of(),
          () -> List.of(POSITION, ROTATION, SCALE),
          List.of(),
          List.of(
              Move.class,
              Rotate.class,
              Scale.class,
              Align.class,
              Distribute.class,
              DropToSurface.class,
              SteerCamera.class));

  private TransformFeature() {}
}
