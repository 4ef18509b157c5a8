package dev.diorama.editor.feature.rooms;

import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.RecordType;
import dev.diorama.editor.value.Ref;
import dev.diorama.editor.value.ShorthandType;
import dev.diorama.editor.value.ValueType;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * A model in one of a kit's roles, with corrections to what is worked out from its geometry.
 *
 * @param turn more quarter turns about Y
 */
public record KitPiece(
    @Doc(required = true) @Ref(model = true) int model,
    @Doc(min = 0, otherwise = "1") double weight,
    @Doc(min = 0, max = 3, otherwise = "0") int turn,
    @Doc(unit = "m", otherwise = "[0, 0, 0]") Vector3dc offset) {
  public KitPiece(int model) {
    this(model, 1, 0, new Vector3d());
  }

  public static ValueType<KitPiece> type() {
    return new ShorthandType<>(RecordType.of(KitPiece.class), "model");
  }
}
