package dev.diorama.assets.mesh;

import dev.diorama.assets.Blob;
import java.util.Arrays;

/** Makes accessors of numbers that no file held. */
public final class AccessorFactory {
  private AccessorFactory() {}

  public static Accessor floats(ElementType element, float[] numbers) {
    return of(
        ComponentType.FLOAT,
        element,
        false,
        Blob.ofFloats(numbers),
        element.bytes(ComponentType.FLOAT));
  }

  /** The largest value of a type restarts a strip, so glTF keeps it out of indices. */
  public static Accessor indices(int[] indices) {
    ComponentType type =
        Arrays.stream(indices).max().orElse(0) < 0xFFFF
            ? ComponentType.UNSIGNED_SHORT
            : ComponentType.UNSIGNED_INT;
    return pack(type, ElementType.SCALAR, false, indices, type.bytes());
  }

  /**
   * Vertex data from numbers as {@link Accessor#ints} gives them, with elements aligned to four
   * bytes.
   */
  public static Accessor attribute(
      ComponentType component, ElementType element, boolean normalized, int[] bits) {
    return pack(component, element, normalized, bits, (element.bytes(component) + 3) & ~3);
  }

  /**
   * The same numbers with no sparse storage. Only vertex data may have padding between elements.
   */
  public static Accessor dense(Accessor from, boolean vertices) {
    int size = from.element().bytes(from.component());
    return vertices
        ? attribute(from.component(), from.element(), from.normalized(), from.ints())
        : pack(from.component(), from.element(), from.normalized(), from.ints(), size);
  }

  /** The given elements of some vertex data, in that order and of the same type. */
  public static Accessor gather(Accessor from, int[] elements) {
    return attribute(from.component(), from.element(), from.normalized(), from.ints(elements));
  }

  private static Accessor pack(
      ComponentType component, ElementType element, boolean normalized, int[] bits, int stride) {
    if (component.bytes() == Integer.BYTES) {
      return of(component, element, normalized, Blob.ofInts(bits), stride);
    }
    int width = element.width();
    int count = bits.length / width;
    byte[] bytes = new byte[Math.multiplyExact(count, stride)];
    for (int part = 0; part < width; part++) {
      for (int i = 0, at = element.offset(part, component); i < count; i++, at += stride) {
        bytes[at] = (byte) bits[i * width + part];
        if (component.bytes() == 2) {
          bytes[at + 1] = (byte) (bits[i * width + part] >> 8);
        }
      }
    }
    return of(component, element, normalized, Blob.of(bytes), stride);
  }

  /** Over bytes that hold nothing else. */
  public static Accessor of(
      ComponentType component, ElementType element, boolean normalized, Blob bytes, int stride) {
    return new Accessor(
        component,
        element,
        bytes.size() / stride,
        normalized,
        new Accessor.StridedRange(bytes, 0, stride, bytes.size()),
        null);
  }
}
