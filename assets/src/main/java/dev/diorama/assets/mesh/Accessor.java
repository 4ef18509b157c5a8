package dev.diorama.assets.mesh;

import dev.diorama.assets.Blob;
import dev.diorama.assets.json.JsonCursor;
import java.nio.ByteBuffer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Typed elements in a file's own bytes, checked to lie within them. Two accessors are equal when
 * they read equal bytes in the same way.
 *
 * @param dense the elements; if null they are zeros
 * @param sparse elements that take the place of some of the dense ones
 */
public record Accessor(
    ComponentType component,
    ElementType element,
    int count,
    boolean normalized,
    @Nullable StridedRange dense,
    @Nullable Sparse sparse) {
  /** The most numbers that one accessor may decode to. */
  private static final int MAX_NUMBERS = 1 << 29;

  /** The same for one without a buffer view, whose size the file's own size does not bound. */
  private static final int MAX_UNSTORED_NUMBERS = 1 << 26;

  /** A buffer view. Its stride is 0 where elements are packed tightly. */
  public record View(Blob bytes, int stride) {}

  /** Evenly spaced elements in a view's bytes, which take up {@code length} from {@code offset}. */
  public record StridedRange(Blob bytes, int offset, int stride, int length) {
    private static StridedRange of(
        JsonCursor source, JsonCursor count, int size, IntFunction<View> views) {
      View view = views.apply(source.get("bufferView").natural());
      int offset = source.get("byteOffset").natural(0);
      int stride = view.stride() == 0 ? size : view.stride();
      if (stride < size) {
        throw source
            .get("bufferView")
            .refusal(
                "whose stride of %d is less than an element's %d bytes".formatted(stride, size));
      }
      long length = count.natural() == 0 ? 0 : (count.natural() - 1L) * stride + size;
      if (offset + length > view.bytes().size()) {
        throw count.refusal(
            "which needs %d bytes of a buffer view that has %d"
                .formatted(offset + length, view.bytes().size()));
      }
      return new StridedRange(view.bytes(), offset, stride, (int) length);
    }
  }

  /** {@code count} replacement elements, and their indices in the accessor. */
  public record Sparse(
      int count, ComponentType indexType, StridedRange indices, StridedRange values) {
    private int[] places() {
      return read(indices, count, indexType, ElementType.SCALAR);
    }
  }

  public static Accessor of(JsonCursor accessor, IntFunction<View> views) {
    ComponentType component = ComponentType.of(accessor.get("componentType"));
    ElementType element = ElementType.of(accessor.get("type"));
    JsonCursor count = accessor.get("count");
    int size = element.bytes(component);
    StridedRange dense =
        accessor.get("bufferView").exists() ? StridedRange.of(accessor, count, size, views) : null;
    int limit = (dense == null ? MAX_UNSTORED_NUMBERS : MAX_NUMBERS) / element.width();
    if (count.natural() > limit) {
      throw count.refusal("and the limit is " + limit);
    }
    JsonCursor sparse = accessor.get("sparse");
    return new Accessor(
        component,
        element,
        count.natural(),
        accessor.get("normalized").isTrue(),
        dense,
        sparse.exists() ? sparse(sparse, count.natural(), size, views) : null);
  }

  private static Sparse sparse(JsonCursor sparse, int total, int size, IntFunction<View> views) {
    JsonCursor count = sparse.get("count");
    if (count.natural() > total) {
      throw count.refusal("but the accessor has %d elements".formatted(total));
    }
    JsonCursor indices = sparse.get("indices");
    ComponentType indexType = ComponentType.of(indices.get("componentType"));
    if (!indexType.canIndex()) {
      throw indices.get("componentType").mustBe("an unsigned integer type");
    }
    return new Sparse(
        count.natural(),
        indexType,
        StridedRange.of(indices, count, indexType.bytes(), views),
        StridedRange.of(sparse.get("values"), count, size, views));
  }

  /**
   * Refuses sparse elements that lie outside the accessor, which was read from {@code json}. It
   * reads them all.
   */
  public void checkSparse(JsonCursor json) {
    for (int place : sparse == null ? new int[0] : sparse.places()) {
      if (Integer.compareUnsigned(place, count) >= 0) {
        throw json.get("sparse")
            .get("indices")
            .refusal(
                "which holds %s, but the accessor has %d elements"
                    .formatted(Integer.toUnsignedString(place), count));
      }
    }
  }

  /** Every number as a float, scaled to one if the accessor is normalised. */
  public float[] floats() {
    if (component == ComponentType.FLOAT
        && dense != null
        && sparse == null
        && dense.stride() == element.bytes(component)) {
      return dense.bytes().slice(dense.offset(), count * dense.stride()).floats();
    }
    int[] bits = ints();
    float[] numbers = new float[bits.length];
    for (int i = 0; i < bits.length; i++) {
      numbers[i] = component.value(bits[i], normalized);
    }
    return numbers;
  }

  /** Every number as a float, with no scaling. */
  public float[] stored() {
    return new Accessor(component, element, count, false, dense, sparse).floats();
  }

  /** Every number as the integer that is stored; floats come as their bits. */
  public int[] ints() {
    int width = element.width();
    int[] numbers = dense == null ? new int[count * width] : read(dense, count, component, element);
    if (sparse != null) {
      int[] places = sparse.places();
      int[] values = read(sparse.values(), sparse.count(), component, element);
      for (int i = 0; i < places.length; i++) {
        System.arraycopy(values, i * width, numbers, places[i] * width, width);
      }
    }
    return numbers;
  }

  /** The same for these elements alone, in that order. One that is past the end is zeros. */
  public int[] ints(int[] elements) {
    int width = element.width();
    int[] numbers = new int[elements.length * width];
    int[] all = sparse == null ? null : ints();
    ByteBuffer data = dense == null ? null : dense.bytes().buffer();
    for (int i = 0; i < elements.length; i++) {
      for (int part = 0; part < width && elements[i] < count; part++) {
        if (all != null) {
          numbers[i * width + part] = all[elements[i] * width + part];
        } else if (dense != null && data != null) {
          numbers[i * width + part] =
              component.bits(
                  data,
                  dense.offset() + elements[i] * dense.stride() + element.offset(part, component));
        }
      }
    }
    return numbers;
  }

  private static int[] read(
      StridedRange run, int count, ComponentType component, ElementType element) {
    ByteBuffer data = run.bytes().buffer();
    int width = element.width();
    if (component.bytes() == Integer.BYTES && run.stride() == width * Integer.BYTES) {
      return run.bytes().slice(run.offset(), count * run.stride()).ints();
    }
    int[] numbers = new int[count * width];
    for (int part = 0; part < width; part++) {
      int first = run.offset() + element.offset(part, component);
      for (int i = 0; i < count; i++) {
        numbers[i * width + part] = component.bits(data, first + i * run.stride());
      }
    }
    return numbers;
  }
}
