package dev.diorama.assets.mesh;

import dev.diorama.assets.Blob;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Makes accessors of numbers that no file held. */
public final class AccessorFactory {
  private AccessorFactory() {}

  public static Accessor floats(ElementType element, float[] numbers) {
    int[] bits = new int[numbers.length];
    Arrays.setAll(bits, i -> Float.floatToRawIntBits(numbers[i]));
    return attribute(ComponentType.FLOAT, element, false, bits);
  }

  /** The largest value of a type restarts a strip, so glTF keeps it out of indices. */
  public static Accessor indices(int[] indices) {
    ComponentType type =
        Arrays.stream(indices).max().orElse(0) < 0xFFFF
            ? ComponentType.UNSIGNED_SHORT
            : ComponentType.UNSIGNED_INT;
    return pack(type, ElementType.SCALAR, false, indices, type.bytes());
  }

  /** Vertex data from numbers as {@link Accessor#ints} gives them, each element on four bytes. */
  public static Accessor attribute(
      ComponentType component, ElementType element, boolean normalized, int[] bits) {
    return pack(component, element, normalized, bits, (element.bytes(component) + 3) & ~3);
  }

  /** The same numbers with none left out. Only vertex data may have gaps between its elements. */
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
    int width = element.width();
    int count = bits.length / width;
    byte[] bytes = new byte[Math.multiplyExact(count, stride)];
    ByteBuffer data = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < bits.length; i++) {
      int at = i / width * stride + element.offset(i % width, component);
      switch (component.bytes()) {
        case 1 -> data.put(at, (byte) bits[i]);
        case 2 -> data.putShort(at, (short) bits[i]);
        default -> data.putInt(at, bits[i]);
      }
    }
    Accessor.Run run = new Accessor.Run(Blob.of(bytes), 0, stride, bytes.length);
    return new Accessor(component, element, count, normalized, run, null);
  }
}
