package dev.diorama.assets.mesh;

import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * The part of a mesh that has one material. The window calls it a material slot.
 *
 * @param material an id in the model, or -1 for glTF's default material
 */
public record Primitive(Shape shape, int material) {
  /** Primitives with equal keys share their vertices and morph targets. */
  public static JsonObject vertexKey(JsonCursor primitive) {
    return JsonObject.EMPTY
        .with("attributes", primitive.get("attributes").value())
        .with("targets", primitive.get("targets").value());
  }

  public static Primitive of(JsonCursor primitive, IntFunction<Accessor> accessors) {
    JsonCursor named = primitive.get("attributes");
    Map<String, Accessor> attributes = new HashMap<>();
    for (String name : named.object().keys()) {
      attributes.put(name, accessors.apply(named.get(name).natural()));
    }
    JsonCursor indices = primitive.get("indices");
    return new Primitive(
        new Shape(
            PrimitiveMode.of(primitive.get("mode")),
            Map.copyOf(attributes),
            indices.exists() ? accessors.apply(indices.natural()) : null),
        primitive.get("material").natural(-1));
  }
}
