package dev.diorama.assets.mesh;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.joml.Matrix3x2fc;
import org.joml.Vector2f;
import org.joml.Vector3f;

/**
 * Polygon clipping in UV space: a shape's triangles, cut apart where one of its transformed UV
 * coordinates leaves 0 to 1.
 */
public record UvCut(Shape inside, Shape outside) {
  /** A point of a source triangle, as weights of its corners. */
  private record Barycentric(int triangle, Vector3f weights) {}

  /** {@code axis} is 0 for U and 1 for V. The shape must have triangles and UVs. */
  public static UvCut of(Shape shape, Matrix3x2fc transform, int axis) {
    Geometry geometry = shape.decode();
    int[] indices = geometry.indices();
    float[] uv = Objects.requireNonNull(geometry.uv0());
    ToDoubleFunction<Barycentric> value =
        point ->
            transform
                .transformPosition(
                    new Vector2f(blend(uv, 2, 0, indices, point), blend(uv, 2, 1, indices, point)))
                .get(axis);
    List<Barycentric> inside = new ArrayList<>();
    List<Barycentric> outside = new ArrayList<>();
    for (int first = 0; first < indices.length; first += 3) {
      int triangle = first;
      List<Barycentric> whole =
          IntStream.range(0, 3)
              .mapToObj(corner -> new Barycentric(triangle, new Vector3f().setComponent(corner, 1)))
              .toList();
      // Clipping would drop a triangle that lies exactly on 0 or 1 from both sides.
      if (whole.stream().mapToDouble(value).allMatch(each -> each >= 0 && each <= 1)) {
        inside.addAll(whole);
      } else {
        fan(clip(whole, point -> -value.applyAsDouble(point)), outside);
        fan(clip(whole, point -> value.applyAsDouble(point) - 1), outside);
        fan(clip(clip(whole, value), point -> 1 - value.applyAsDouble(point)), inside);
      }
    }
    return new UvCut(shape(shape, indices, inside), shape(shape, indices, outside));
  }

  /** The part of a convex polygon where {@code depth} is above zero. */
  private static List<Barycentric> clip(
      List<Barycentric> polygon, ToDoubleFunction<Barycentric> depth) {
    List<Barycentric> kept = new ArrayList<>();
    for (int i = 0; i < polygon.size(); i++) {
      Barycentric from = polygon.get(i);
      Barycentric to = polygon.get((i + 1) % polygon.size());
      double a = depth.applyAsDouble(from);
      double b = depth.applyAsDouble(to);
      if (a > 0) {
        kept.add(from);
      }
      if (a > 0 != b > 0) {
        kept.add(
            new Barycentric(
                from.triangle(),
                from.weights().lerp(to.weights(), (float) (a / (a - b)), new Vector3f())));
      }
    }
    return kept;
  }

  private static void fan(List<Barycentric> polygon, List<Barycentric> corners) {
    for (int i = 2; i < polygon.size(); i++) {
      corners.addAll(List.of(polygon.getFirst(), polygon.get(i - 1), polygon.get(i)));
    }
  }

  /** Tangents can be derived again, and joints cannot be blended, so both are left out. */
  private static Shape shape(Shape source, int[] indices, List<Barycentric> corners) {
    Map<String, Accessor> attributes = new HashMap<>();
    source
        .attributes()
        .forEach((name, data) -> {
          if (name.matches("POSITION|NORMAL|TEXCOORD_\\d+|COLOR_\\d+")) {
            attributes.put(name, blend(data, name.equals("NORMAL"), indices, corners));
          }
        });
    return new Shape(PrimitiveMode.TRIANGLES, Map.copyOf(attributes), null);
  }

  private static Accessor blend(
      Accessor data, boolean unit, int[] indices, List<Barycentric> corners) {
    float[] all = data.floats();
    int width = data.element().width();
    float[] numbers = new float[width * corners.size()];
    for (int i = 0; i < corners.size(); i++) {
      double squares = 0;
      for (int part = 0; part < width; part++) {
        numbers[i * width + part] = blend(all, width, part, indices, corners.get(i));
        squares += Math.pow(numbers[i * width + part], 2);
      }
      for (int part = 0; unit && squares > 0 && part < width; part++) {
        numbers[i * width + part] /= (float) Math.sqrt(squares);
      }
    }
    return AccessorFactory.floats(data.element(), numbers);
  }

  private static float blend(float[] data, int width, int part, int[] indices, Barycentric point) {
    float sum = 0;
    for (int corner = 0; corner < 3; corner++) {
      sum += point.weights().get(corner) * data[indices[point.triangle() + corner] * width + part];
    }
    return sum;
  }
}
