package dev.diorama.assets.web;

import dev.diorama.assets.Blob;
import dev.diorama.assets.OffHeap;
import dev.diorama.assets.gltf.MeshoptView.Filter;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.AccessorFactory;
import dev.diorama.assets.mesh.ComponentType;
import dev.diorama.assets.mesh.ElementType;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.lwjgl.util.meshoptimizer.MeshOptimizer;

/**
 * An accessor's elements, rounded and ready to be compressed.
 *
 * @param data of the type that a reader will see, but with bytes in the filter's form, and each
 *     element on a multiple of four bytes
 */
record QuantizedAccessor(Accessor data, Filter filter) {
  /** The exponential filter has a mantissa of 24 bits with its sign, and allows these exponents. */
  private static final int MAX_MANTISSA = (1 << 23) - 1;

  private static final int MIN_EXPONENT = -100;
  private static final int MAX_EXPONENT = 100;

  static QuantizedAccessor exact(Accessor from) {
    return new QuantizedAccessor(AccessorFactory.dense(from, true), Filter.NONE);
  }

  /**
   * Floats, as multiples of two to the power of {@code exponent}. They stay floats, so nothing has
   * to scale them back, and round numbers, such as the corners of tiles, stay as they are.
   */
  static QuantizedAccessor rounded(ElementType element, float[] numbers, int exponent) {
    int finest = Math.clamp(exponent, MIN_EXPONENT, MAX_EXPONENT);
    long anyBits = 0;
    for (float number : numbers) {
      anyBits |= multiple(number, finest);
    }
    // Bits that are zero in every number would only make the differences between them larger.
    int shared = Math.min(finest + Long.numberOfTrailingZeros(anyBits) % 64, MAX_EXPONENT);
    int[] words = new int[numbers.length];
    for (int i = 0; i < words.length; i++) {
      int own = shared;
      while (Math.abs((double) multiple(numbers[i], own)) > MAX_MANTISSA && own < MAX_EXPONENT) {
        own++;
      }
      int mantissa = Math.clamp(multiple(numbers[i], own), -MAX_MANTISSA, MAX_MANTISSA);
      words[i] = own << 24 | (mantissa & 0xFF_FFFF);
    }
    return new QuantizedAccessor(
        AccessorFactory.attribute(ComponentType.FLOAT, element, false, words), Filter.EXPONENTIAL);
  }

  private static long multiple(float number, int exponent) {
    return Float.isFinite(number) ? (long) Math.rint(Math.scalb((double) number, -exponent)) : 0;
  }

  /** The exponent of a step that cuts this length into at least so many bits' worth of parts. */
  static int exponent(double length, int bits) {
    return Math.getExponent(length) - bits;
  }

  /** Scales, each to 16 bits of the smallest. */
  static QuantizedAccessor scales(float[] numbers) {
    float smallest = Float.MAX_VALUE;
    for (float number : numbers) {
      smallest = Math.abs(number) > 0 ? Math.min(smallest, Math.abs(number)) : smallest;
    }
    return rounded(ElementType.VEC3, numbers, exponent(Math.min(smallest, 1), 16));
  }

  /** Normals, or tangents with their sign, as two numbers of so many bits. */
  static QuantizedAccessor octahedral(Accessor from, int bits) {
    float[] given = from.floats();
    int width = from.element().width();
    float[] four = new float[4 * from.count()];
    for (int i = 0; i < given.length; i++) {
      four[i / width * 4 + i % width] = Float.isFinite(given[i]) ? given[i] : 0;
    }
    return filtered(
        four,
        bits > 8 ? ComponentType.SHORT : ComponentType.BYTE,
        from.element(),
        Filter.OCTAHEDRAL,
        bits);
  }

  /** Unit quaternions. Any of them may come back negated, which is the same rotation. */
  static QuantizedAccessor rotations(float[] numbers) {
    return filtered(numbers, ComponentType.SHORT, ElementType.VEC4, Filter.QUATERNION, 16);
  }

  /** Unit quaternions that keep their signs, which decide which way a half turn goes. */
  static QuantizedAccessor signedRotations(float[] numbers) {
    int[] shorts = new int[numbers.length];
    Arrays.setAll(shorts, i -> (int) Math.rint(Math.clamp(numbers[i], -1, 1) * Short.MAX_VALUE));
    return new QuantizedAccessor(
        AccessorFactory.attribute(ComponentType.SHORT, ElementType.VEC4, true, shorts),
        Filter.NONE);
  }

  private static QuantizedAccessor filtered(
      float[] four, ComponentType component, ElementType element, Filter filter, int bits) {
    int count = four.length / 4;
    int stride = 4 * component.bytes();
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment copy = arena.allocateFrom(ValueLayout.JAVA_FLOAT, four);
      FloatBuffer from = copy.asByteBuffer().order(ByteOrder.nativeOrder()).asFloatBuffer();
      ByteBuffer to = arena.allocate((long) count * stride, 4).asByteBuffer();
      if (filter == Filter.OCTAHEDRAL) {
        MeshOptimizer.meshopt_encodeFilterOct(to, count, stride, bits, from);
      } else {
        MeshOptimizer.meshopt_encodeFilterQuat(to, count, stride, bits, from);
      }
      return of(component, element, true, filter, OffHeap.toBlob(to), stride);
    }
  }

  private static QuantizedAccessor of(
      ComponentType component,
      ElementType element,
      boolean normalized,
      Filter filter,
      Blob bytes,
      int stride) {
    Accessor.Run run = new Accessor.Run(bytes, 0, stride, bytes.size());
    return new QuantizedAccessor(
        new Accessor(component, element, bytes.size() / stride, normalized, run, null), filter);
  }

  Blob bytes() {
    return Objects.requireNonNull(data.dense()).bytes();
  }

  int stride() {
    return Objects.requireNonNull(data.dense()).stride();
  }

  /** These elements, in that order. One that is not there is zeros. */
  QuantizedAccessor gather(int[] elements) {
    int stride = stride();
    ByteBuffer from = bytes().buffer();
    byte[] to = new byte[Math.multiplyExact(elements.length, stride)];
    for (int i = 0; i < elements.length; i++) {
      if (elements[i] < data.count()) {
        from.get(elements[i] * stride, to, i * stride, stride);
      }
    }
    return of(data.component(), data.element(), data.normalized(), filter, Blob.of(to), stride);
  }

  boolean areOnes() {
    float[] numbers = stored();
    return IntStream.range(0, numbers.length).allMatch(i -> numbers[i] == 1);
  }

  /** What a reader gets of exact or rounded numbers, before any normalising. */
  float[] stored() {
    if (filter == Filter.NONE) {
      return data.stored();
    }
    int[] words = data.ints();
    float[] numbers = new float[words.length];
    for (int i = 0; i < words.length; i++) {
      numbers[i] = Math.scalb((float) (words[i] << 8 >> 8), words[i] >> 24);
    }
    return numbers;
  }
}
