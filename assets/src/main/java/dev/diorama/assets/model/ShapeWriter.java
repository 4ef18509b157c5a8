package dev.diorama.assets.model;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.AccessorFactory;
import dev.diorama.assets.mesh.ElementType;
import dev.diorama.assets.mesh.Shape;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Adds what {@link AccessorFactory} has made to a model, each accessor with a buffer view of its
 * own.
 */
public final class ShapeWriter {
  private static final int ARRAY_BUFFER = 34_962;
  private static final int ELEMENT_ARRAY_BUFFER = 34_963;

  public static final JsonObject INDEX_VIEW = JsonObject.EMPTY.with("target", ELEMENT_ARRAY_BUFFER);

  private final ModelEditor model;

  public ShapeWriter(ModelEditor model) {
    this.model = model;
  }

  /** The members of a glTF primitive that has this shape. */
  public JsonObject primitive(Shape shape) {
    Map<String, Json> attributes = new LinkedHashMap<>();
    new TreeMap<>(shape.attributes())
        .forEach((name, data) -> attributes.put(name, Json.of(attribute(name, data))));
    JsonObject primitive =
        JsonObject.EMPTY
            .with("attributes", JsonObject.of(attributes))
            .with("mode", shape.mode().code());
    Accessor indices = shape.indices();
    return indices == null ? primitive : primitive.with("indices", indices(indices));
  }

  /** Returns the new accessor's id. */
  public int attribute(String name, Accessor data) {
    JsonObject accessor = withView(data, vertexView(run(data).stride()));
    return model.add(
        Kind.ACCESSOR,
        name.equals(Shape.POSITION) ? bounded(accessor, data.stored(), data.element()) : accessor);
  }

  public static JsonObject vertexView(int stride) {
    return JsonObject.EMPTY.with("target", ARRAY_BUFFER).with("byteStride", stride);
  }

  /** An accessor with the extremes of these numbers, which glTF wants as they are stored. */
  public static JsonObject bounded(JsonObject accessor, float[] numbers, ElementType element) {
    float[] min = new float[element.width()];
    float[] max = new float[min.length];
    for (int i = 0; i < numbers.length; i++) {
      int part = i % min.length;
      float number = Float.isFinite(numbers[i]) ? numbers[i] : 0;
      min[part] = i == part ? number : Math.min(min[part], number);
      max[part] = i == part ? number : Math.max(max[part], number);
    }
    return accessor.with("min", Json.array(min)).with("max", Json.array(max));
  }

  /** Returns the new accessor's id. */
  public int indices(Accessor data) {
    return model.add(Kind.ACCESSOR, withView(data, INDEX_VIEW));
  }

  /** The same for numbers that are neither vertices nor indices, such as keyframes. */
  public int data(Accessor data) {
    return model.add(Kind.ACCESSOR, withView(data, JsonObject.EMPTY));
  }

  /** The same for keyframe times, which glTF wants with their bounds. */
  public int times(float[] times) {
    return model.add(
        Kind.ACCESSOR,
        bounded(
            withView(AccessorFactory.floats(ElementType.SCALAR, times), JsonObject.EMPTY),
            times,
            ElementType.SCALAR));
  }

  private JsonObject withView(Accessor data, JsonObject view) {
    return accessor(data, model.add(Kind.VIEW, view, run(data).bytes()));
  }

  /** An accessor of this type and count, from the start of a view. */
  public static JsonObject accessor(Accessor data, int view) {
    return JsonObject.EMPTY
        .with("bufferView", view)
        .with("componentType", data.component().code())
        .with("normalized", data.normalized() ? Json.of(true) : null)
        .with("count", data.count())
        .with("type", data.element().name());
  }

  private static Accessor.StridedRange run(Accessor data) {
    return Objects.requireNonNull(data.dense());
  }
}
