package dev.diorama.editor.value;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * A fixed count of numbers, such as a point or a quaternion.
 *
 * @param letters one for each number, by which a field's part is named
 */
public record TupleType<T>(
    String letters,
    String unit,
    double step,
    Function<T, double[]> numbers,
    Function<double[], T> make)
    implements ValueType<T> {
  public static final TupleType<Vector3dc> POINT = vector("m", 0.02);

  public static final TupleType<Vector2dc> PLAN_POINT = pair("xz", "m", 0.02);

  public static final TupleType<Quaterniondc> QUATERNION =
      new TupleType<>(
          "xyzw",
          "",
          0.01,
          q -> new double[] {q.x(), q.y(), q.z(), q.w()},
          n -> new Quaterniond(n[0], n[1], n[2], n[3]));

  public static TupleType<Vector3dc> vector(String unit, double step) {
    return new TupleType<>(
        "xyz", unit, step, v -> new double[] {v.x(), v.y(), v.z()}, Vector3d::new);
  }

  public static TupleType<Vector2dc> pair(String letters, String unit, double step) {
    return new TupleType<>(letters, unit, step, v -> new double[] {v.x(), v.y()}, Vector2d::new);
  }

  public T with(T value, int part, double number) {
    double[] all = numbers.apply(value);
    all[part] = number;
    return make.apply(all);
  }

  @Override
  public String description() {
    return "[%s]%s"
        .formatted(String.join(", ", letters.split("")), unit.isEmpty() ? "" : " (" + unit + ")");
  }

  @Override
  public Json write(T value, Naming naming) {
    return Json.array(DoubleStream.of(numbers.apply(value)).mapToObj(Json::of));
  }

  @Override
  public T read(JsonCursor json, Naming naming) {
    if (!(json.value() instanceof Json.Array)) {
      throw json.mustBe(description());
    }
    return make.apply(json.precise(new double[letters.length()]));
  }

  @Override
  public T combined(T value, T operand, DoubleBinaryOperator operation) {
    double[] all = numbers.apply(value);
    double[] other = numbers.apply(operand);
    Arrays.setAll(all, part -> NumberType.ANY.combined(all[part], other[part], operation));
    return make.apply(all);
  }
}
