package dev.diorama.assets.gltf;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.ComponentType;
import dev.diorama.assets.mesh.ElementType;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The mesh in a Draco stream. */
@SuppressWarnings("ArrayRecordComponent")
public record DracoResult(int points, int[] indices, List<DecodedAttribute> attributes) {
  /**
   * Each distinct value once.
   *
   * @param component null for a number type that glTF lacks
   * @param offset leads from a point to its value's first byte
   */
  public record DecodedAttribute(
      int id,
      @Nullable ComponentType component,
      int numbers,
      byte[] values,
      IntUnaryOperator offset) {}

  /** An attribute's value at each point, in the number type that the stream has. */
  Accessor values(int id, ElementType element, boolean normalized) {
    DecodedAttribute attribute =
        attributes.stream()
            .filter(each -> each.id() == id)
            .findFirst()
            .orElseThrow(() -> new Refusal("its Draco data has no attribute " + id + "."));
    ComponentType component = attribute.component();
    if (component == null) {
      throw new Refusal("its Draco data has a number type that glTF lacks.");
    }
    int size = attribute.numbers() * component.bytes();
    if (size != element.bytes(component)) {
      throw new Refusal("its Draco data does not hold " + element + ".");
    }
    int stride = size + Glb.padding(size);
    try {
      byte[] values = new byte[Math.multiplyExact(points, stride)];
      for (int point = 0; point < points; point++) {
        int from = attribute.offset().applyAsInt(point);
        System.arraycopy(attribute.values(), from, values, point * stride, size);
      }
      Accessor.Run run = new Accessor.Run(Blob.of(values), 0, stride, values.length);
      return new Accessor(
          component, element, points, normalized && component != ComponentType.FLOAT, run, null);
    } catch (RuntimeException _) {
      throw DracoStream.damaged();
    }
  }
}
