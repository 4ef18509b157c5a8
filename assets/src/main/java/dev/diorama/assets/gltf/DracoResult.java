package dev.diorama.assets.gltf;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.ComponentType;
import dev.diorama.assets.mesh.ElementType;
import java.util.List;
import java.util.stream.Stream;

/**
 * The mesh in a Draco stream.
 *
 * @param parts the indices, then two for each attribute. The first has its id, its component type
 *     (0 for one that glTF lacks) and the size of a value. The second has its value at each point.
 */
record DracoResult(List<Blob> parts) {
  int[] indices() {
    return parts.getFirst().ints();
  }

  /** An attribute's value at each point, in the number type that the stream has. */
  Accessor values(int id, ElementType element, boolean normalized) {
    for (int part = 1; part < parts.size(); part += 2) {
      int[] header = parts.get(part).ints();
      if (header[0] == id) {
        return accessor(header[1], header[2], parts.get(part + 1), element, normalized);
      }
    }
    throw new Refusal("its Draco data has no attribute " + id + ".");
  }

  private static Accessor accessor(
      int code, int size, Blob values, ElementType element, boolean normalized) {
    ComponentType component =
        Stream.of(ComponentType.values())
            .filter(type -> type.code() == code)
            .findFirst()
            .orElseThrow(() -> new Refusal("its Draco data has a number type that glTF lacks."));
    if (size != element.bytes(component)) {
      throw new Refusal("its Draco data does not hold " + element + ".");
    }
    int stride = size + Glb.padding(size);
    return new Accessor(
        component,
        element,
        values.size() / stride,
        normalized && component != ComponentType.FLOAT,
        new Accessor.StridedRange(values, 0, stride, values.size()),
        null);
  }
}
