package dev.diorama.assets.animation;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.ElementType;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Matrix4x3f;
import org.joml.Matrix4x3fc;

/**
 * A glTF skin.
 *
 * @param inverseBinds for each joint, from the mesh's space to the joint's
 */
public record Skin(Ids joints, List<Matrix4x3fc> inverseBinds) {
  /** Refuses a skin that contradicts itself. Its references must have been checked. */
  public static Skin of(JsonCursor skin, IntFunction<Accessor> accessors) {
    Ids joints = Ids.of(skin.get("joints").elements().stream().mapToInt(JsonCursor::natural));
    JsonCursor binds = skin.get("inverseBindMatrices");
    IntFunction<Matrix4x3fc> bind = _ -> new Matrix4x3f();
    if (binds.exists()) {
      Accessor matrices = accessors.apply(binds.natural());
      if (matrices.element() != ElementType.MAT4 || matrices.count() < joints.size()) {
        throw binds.refusal("which lacks a matrix for each of %d joints".formatted(joints.size()));
      }
      float[] numbers = AnimationAccessors.finite(matrices, binds);
      bind = joint -> new Matrix4x3f().set(new Matrix4f().set(numbers, 16 * joint));
    }
    return new Skin(joints, IntStream.range(0, joints.size()).mapToObj(bind).toList());
  }
}
