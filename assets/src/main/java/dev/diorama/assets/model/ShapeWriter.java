package dev.diorama.assets.model;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.mesh.Packed;
import dev.diorama.assets.mesh.Shape;
import java.util.Objects;
import java.util.TreeMap;

/** Adds what {@link Packed} has made to a model, each accessor with a buffer view of its own. */
public final class ShapeWriter {
  private static final int ARRAY_BUFFER = 34_962;
  private static final int ELEMENT_ARRAY_BUFFER = 34_963;

  private final ModelEditor model;

  public ShapeWriter(ModelEditor model) {
    this.model = model;
  }

  /** The members of a glTF primitive that has this shape. */
  public JsonObject primitive(Shape shape) {
    JsonObject attributes = JsonObject.EMPTY;
    for (var named : new TreeMap<>(shape.attributes()).entrySet()) {
      attributes = attributes.with(named.getKey(), attribute(named.getKey(), named.getValue()));
    }
    JsonObject primitive =
        JsonObject.EMPTY.with("attributes", attributes).with("mode", shape.mode().code());
    Accessor indices = shape.indices();
    return indices == null ? primitive : primitive.with("indices", indices(indices));
  }

  /** Returns the new accessor's id. */
  public int attribute(String name, Accessor data) {
    JsonObject view =
        JsonObject.EMPTY.with("target", ARRAY_BUFFER).with("byteStride", run(data).stride());
    JsonObject accessor = accessor(data, view);
    if (name.equals(Shape.POSITION)) {
      // glTF wants the extremes as they are stored, not normalised.
      Bounds box =
          Bounds.of(
              new Accessor(data.component(), data.element(), data.count(), false, run(data), null)
                  .floats());
      accessor =
          accessor
              .with("min", Json.array(box.minX(), box.minY(), box.minZ()))
              .with("max", Json.array(box.maxX(), box.maxY(), box.maxZ()));
    }
    return model.add(Kind.ACCESSOR, accessor);
  }

  /** Returns the new accessor's id. */
  public int indices(Accessor data) {
    JsonObject view = JsonObject.EMPTY.with("target", ELEMENT_ARRAY_BUFFER);
    return model.add(Kind.ACCESSOR, accessor(data, view));
  }

  private JsonObject accessor(Accessor data, JsonObject view) {
    return JsonObject.EMPTY
        .with("bufferView", model.add(Kind.VIEW, view, run(data).bytes()))
        .with("componentType", data.component().code())
        .with("normalized", data.normalized() ? Json.of(true) : null)
        .with("count", data.count())
        .with("type", data.element().name());
  }

  private static Accessor.Run run(Accessor data) {
    return Objects.requireNonNull(data.dense());
  }
}
