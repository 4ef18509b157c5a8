package dev.diorama.assets.web;

import dev.diorama.assets.Blob;
import dev.diorama.assets.OffHeap;
import dev.diorama.assets.gltf.MeshoptView.CompressionFilter;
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
import org.joml.Vector4d;
import org.lwjgl.util.meshoptimizer.MeshOptimizer;

/**
 * An accessor's elements, rounded and ready to be compressed.
 *
 * @param data of the type that a reader will see, but with bytes in the filter's form, and each
 *     element on a multiple of four bytes
 */
record QuantizedAccessor(Accessor data, CompressionFilter filter) {
  /** The exponential filter has a mantissa of 24 bits with its sign, and allows these exponents. */
  private static final int MAX_MANTISSA = (1 << 23) - 1;

  private static final int MIN_EXPONENT = -100;
  private static final int MAX_EXPONENT = 100;

  /**
   * Rounding a quaternion's parts to a step moves a point at a distance of one by at most so many
   * steps.
   */
  private static final int QUATERNION_GAIN = 4;

  static QuantizedAccessor exact(Accessor from) {
    return new QuantizedAccessor(AccessorFactory.dense(from, true), CompressionFilter.NONE);
  }

  /**
   * Floats, as multiples of two to the power of {@code exponent}. They stay floats, so nothing has
   * to scale them back, and round numbers, such as the corners of tiles, stay as they are. Numbers
   * that are too large for such a step are left exact.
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
      if (Float.isFinite(numbers[i])
          && Math.abs(mantissa * powerOfTwo(own) - numbers[i]) > powerOfTwo(finest - 1)) {
        return exact(AccessorFactory.floats(element, numbers));
      }
      words[i] = own << 24 | (mantissa & 0xFF_FFFF);
    }
    return new QuantizedAccessor(
        AccessorFactory.attribute(ComponentType.FLOAT, element, false, words),
        CompressionFilter.EXPONENTIAL);
  }

  private static long multiple(float number, int exponent) {
    return Float.isFinite(number) ? (long) Math.rint(number * powerOfTwo(-exponent)) : 0;
  }

  /** Quicker than {@link Math#scalb}, which also copes with exponents that a double lacks. */
  private static double powerOfTwo(int exponent) {
    return Double.longBitsToDouble((long) (exponent + Double.MAX_EXPONENT) << 52);
  }

  /** The exponent of a step that cuts this length into at least so many bits' worth of parts. */
  static int exponent(double length, int bits) {
    return Math.getExponent(length) - bits;
  }

  /** The exponent of the largest step that moves a point in space by no more than this. */
  static int exponentWithin(double error) {
    return Math.getExponent(2 * error / Math.sqrt(3));
  }

  /** Scales, each to 16 bits of the smallest, and within this error. */
  static QuantizedAccessor scales(float[] numbers, double error) {
    float smallest = Float.MAX_VALUE;
    for (float number : numbers) {
      smallest = Math.abs(number) > 0 ? Math.min(smallest, Math.abs(number)) : smallest;
    }
    return rounded(
        ElementType.VEC3,
        numbers,
        Math.min(exponent(Math.min(smallest, 1), 16), exponentWithin(error)));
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
        CompressionFilter.OCTAHEDRAL,
        bits);
  }

  /**
   * Unit quaternions, which move a point at a distance of one by no more than this error. Any of
   * them may come back negated, which is the same rotation.
   */
  static QuantizedAccessor rotations(float[] numbers, double error) {
    QuantizedAccessor shorts =
        filtered(numbers, ComponentType.SHORT, ElementType.VEC4, CompressionFilter.QUATERNION, 16);
    try (Arena arena = Arena.ofConfined()) {
      ByteBuffer decoded = OffHeap.copy(shorts.bytes(), arena);
      MeshOptimizer.meshopt_decodeFilterQuat(decoded, numbers.length / 4, shorts.stride());
      Accessor read =
          of(
                  ComponentType.SHORT,
                  ElementType.VEC4,
                  true,
                  CompressionFilter.NONE,
                  OffHeap.toBlob(decoded),
                  shorts.stride())
              .data();
      return rotationError(numbers, read.floats()) <= error
          ? shorts
          : floatRotations(numbers, error);
    }
  }

  /**
   * The same for an animation's keys. The sign of two keys' dot product decides which way they
   * turn, so it is kept.
   */
  static QuantizedAccessor rotationKeys(float[] numbers, double error) {
    for (int at = 4; at < numbers.length; at += 4) {
      if (Math.abs(
              quaternion(numbers, at - 4, new Vector4d())
                  .dot(quaternion(numbers, at, new Vector4d())))
          < 1e-3) {
        return exact(AccessorFactory.floats(ElementType.VEC4, numbers));
      }
    }
    int[] bits = new int[numbers.length];
    Arrays.setAll(bits, i -> (int) Math.rint(Math.clamp(numbers[i], -1, 1) * Short.MAX_VALUE));
    Accessor shorts = AccessorFactory.attribute(ComponentType.SHORT, ElementType.VEC4, true, bits);
    return rotationError(numbers, shorts.floats()) <= error
        ? new QuantizedAccessor(shorts, CompressionFilter.NONE)
        : floatRotations(numbers, error);
  }

  private static QuantizedAccessor floatRotations(float[] numbers, double error) {
    return rounded(
        ElementType.VEC4, numbers, Math.min(Math.getExponent(error / QUATERNION_GAIN), -16));
  }

  /**
   * three.js does not normalise a quaternion, so an error in its length counts too, and twice as
   * much.
   */
  private static double rotationError(float[] exact, float[] rounded) {
    double worst = 0;
    Vector4d wanted = new Vector4d();
    Vector4d error = new Vector4d();
    for (int at = 0; at < exact.length; at += 4) {
      quaternion(exact, at, wanted);
      quaternion(rounded, at, error);
      error.mul(Math.copySign(1, error.dot(wanted))).sub(wanted);
      worst = Math.max(worst, error.lengthSquared() + 3 * Math.pow(error.dot(wanted), 2));
    }
    return 2 * Math.sqrt(worst);
  }

  private static Vector4d quaternion(float[] numbers, int at, Vector4d dest) {
    return dest.set(numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3]);
  }

  private static QuantizedAccessor filtered(
      float[] four,
      ComponentType component,
      ElementType element,
      CompressionFilter filter,
      int bits) {
    int count = four.length / 4;
    int stride = 4 * component.bytes();
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment copy = arena.allocateFrom(ValueLayout.JAVA_FLOAT, four);
      FloatBuffer from = copy.asByteBuffer().order(ByteOrder.nativeOrder()).asFloatBuffer();
      ByteBuffer to = arena.allocate((long) count * stride, 4).asByteBuffer();
      if (filter == CompressionFilter.OCTAHEDRAL) {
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
      CompressionFilter filter,
      Blob bytes,
      int stride) {
    return new QuantizedAccessor(
        AccessorFactory.of(component, element, normalized, bytes, stride), filter);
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
    if (filter == CompressionFilter.NONE) {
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
