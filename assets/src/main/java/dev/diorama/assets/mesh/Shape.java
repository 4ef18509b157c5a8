package dev.diorama.assets.mesh;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A primitive without its material, not yet decoded. Shapes that read the same data are equal, so
 * this is the key under which to keep anything that is made from one.
 */
public record Shape(
    PrimitiveMode mode, Map<String, Accessor> attributes, @Nullable Accessor indices) {
  public static final String POSITION = "POSITION";

  /** Zero for a primitive without positions, which glTF allows and nobody draws. */
  public int vertexCount() {
    Accessor positions = attributes.get(POSITION);
    return positions == null ? 0 : positions.count();
  }

  public int triangleCount() {
    return mode.topology() != Geometry.Topology.TRIANGLES || vertexCount() == 0
        ? 0
        : mode.count(indices == null ? vertexCount() : indices.count());
  }

  public boolean hasVertexAlpha() {
    Accessor colours = attributes.get("COLOR_0");
    return colours != null && colours.element() == ElementType.VEC4;
  }

  /** Three finite floats a vertex. */
  public float[] positions() {
    float[] positions = attribute(POSITION, 3);
    return positions == null ? new float[0] : positions;
  }

  /** Without the vertices that no index names. Primitives often share one large set of them. */
  public Shape compacted() {
    if (indices == null) {
      return this;
    }
    int[] order = indices.ints();
    int[] used =
        order.length < vertexCount()
            ? IntStream.of(order).sorted().distinct().toArray()
            : IntStream.of(order).collect(BitSet::new, BitSet::set, BitSet::or).stream().toArray();
    if (used.length == vertexCount() || used.length == 0) {
      return this;
    }
    Arrays.setAll(order, i -> Arrays.binarySearch(used, order[i]));
    Map<String, Accessor> gathered = new HashMap<>();
    attributes.forEach((name, data) -> gathered.put(name, AccessorFactory.gather(data, used)));
    return new Shape(mode, Map.copyOf(gathered), AccessorFactory.indices(order));
  }

  public Geometry decode() {
    int vertices = vertexCount();
    int[] order =
        indices == null || vertices == 0 ? IntStream.range(0, vertices).toArray() : indices.ints();
    return new Geometry(
        mode.topology(),
        positions(),
        attribute("NORMAL", 3),
        attribute("TANGENT", 4),
        attribute("TEXCOORD_0", 2),
        attribute("TEXCOORD_1", 2),
        attribute("COLOR_0", 4),
        mode.toList(order));
  }

  /**
   * An attribute as so many floats a vertex. Numbers that the file leaves out, such as a colour's
   * alpha, are one; a NaN is zero.
   */
  public float @Nullable [] attribute(String name, int width) {
    Accessor accessor = attributes.get(name);
    if (accessor == null) {
      return null;
    }
    float[] stored = accessor.floats();
    int storedWidth = accessor.element().width();
    int vertices = vertexCount();
    if (storedWidth == width && accessor.count() == vertices) {
      for (int i = 0; i < stored.length; i++) {
        stored[i] = Float.isFinite(stored[i]) ? stored[i] : 0;
      }
      return stored;
    }
    float[] numbers = new float[Math.multiplyExact(vertices, width)];
    Arrays.fill(numbers, 1);
    for (int vertex = 0; vertex < vertices; vertex++) {
      for (int part = 0; part < Math.min(width, storedWidth); part++) {
        float number = stored[vertex * storedWidth + part];
        numbers[vertex * width + part] = Float.isFinite(number) ? number : 0;
      }
    }
    return numbers;
  }
}
