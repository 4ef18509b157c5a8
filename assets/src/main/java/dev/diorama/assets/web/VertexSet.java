package dev.diorama.assets.web;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.ComponentType;
import dev.diorama.assets.mesh.ElementType;
import dev.diorama.assets.mesh.Geometry.Topology;
import dev.diorama.assets.mesh.PrimitiveMode;
import dev.diorama.assets.mesh.Shape;
import dev.diorama.assets.model.Model;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * The vertices that some primitives share, with their morph targets and each way to join them up.
 * They are rounded, those that have become equal are welded, and the rest are put in the order that
 * draws and compresses best.
 */
final class VertexSet {
  private static final int UV_BITS = 14;
  private static final int COLOUR_BITS = 12;
  private static final int WEIGHT_BITS = 10;

  /** How a primitive joins up the vertices. The accessor is -1 if it takes them in turn. */
  private record Joining(int accessor, PrimitiveMode mode) {
    static Joining of(JsonCursor primitive) {
      return new Joining(
          primitive.get("indices").natural(-1), PrimitiveMode.of(primitive.get("mode")));
    }
  }

  /** An attribute of the vertices themselves, in group 0, or of a morph target. */
  private record Attribute(int group, String name, QuantizedAccessor numbers) {}

  /** The first holds the attributes, and the others the morph targets. */
  private final List<JsonCursor> groups = new ArrayList<>();

  private final Map<Joining, int[]> joinings = new LinkedHashMap<>();
  private Demands demands = Demands.NONE;
  private List<Attribute> attributes = List.of();
  private final List<JsonObject> written = new ArrayList<>();
  private final Map<Joining, Integer> writtenIndices = new LinkedHashMap<>();

  /** Primitives with equal keys share their vertices. */
  static JsonObject key(JsonCursor primitive) {
    return JsonObject.EMPTY
        .with("attributes", primitive.get("attributes").value())
        .with("targets", primitive.get("targets").value());
  }

  /** The primitive must have positions. */
  VertexSet(JsonCursor primitive) {
    groups.add(primitive.get("attributes"));
    groups.addAll(primitive.get("targets").elements());
  }

  void addUser(JsonCursor primitive, Demands its) {
    joinings.put(Joining.of(primitive), new int[0]);
    demands = demands.and(its);
  }

  /** The slow part, for a worker. */
  VertexSet prepare(Model model) {
    List<Attribute> all = new ArrayList<>();
    for (int group = 0; group < groups.size(); group++) {
      JsonCursor named = groups.get(group);
      for (String name : named.object().keys()) {
        // A morph target may not be left empty, so the tangents of a mesh that has any stay.
        if (!name.equals("TANGENT") || demands.tangents() || groups.size() > 1) {
          Accessor data = model.accessor(named.get(name).natural());
          all.add(new Attribute(group, name, round(name, data, group > 0)));
        }
      }
    }
    int count = model.accessor(groups.getFirst().get(Shape.POSITION).natural()).count();
    int[] twins = VertexOrder.twins(all.stream().map(Attribute::numbers).toList(), count);
    joinings.replaceAll((joining, _) -> indices(model, joining, twins));
    int[] order = VertexOrder.byFirstUse(joinings.values(), count);
    attributes =
        all.stream()
            .map(a -> new Attribute(a.group(), a.name(), a.numbers().gather(order)))
            .toList();
    return this;
  }

  private int[] indices(Model model, Joining joining, int[] twins) {
    int[] given =
        joining.accessor() < 0
            ? IntStream.range(0, twins.length).toArray()
            : model.accessor(joining.accessor()).ints();
    Topology topology = joining.mode().topology();
    int[] list = IntStream.of(joining.mode().toList(given)).map(at -> twins[at]).toArray();
    if (list.length == 0) {
      // An accessor cannot be empty, and a shape with all its corners in one place draws nothing.
      return new int[topology.corners()];
    }
    return topology == Topology.TRIANGLES && !demands.blended()
        ? VertexOrder.forCache(list, twins.length)
        : list;
  }

  /** What a file has already quantised stays as it is, as do attributes of unknown meaning. */
  private QuantizedAccessor round(String name, Accessor data, boolean morph) {
    ElementType element = data.element();
    if (data.component() != ComponentType.FLOAT) {
      return QuantizedAccessor.exact(data);
    }
    boolean direction = !morph && (element == ElementType.VEC3 || element == ElementType.VEC4);
    return switch (name.replaceFirst("_\\d+$", "")) {
      case Shape.POSITION -> QuantizedAccessor.rounded(element, data.floats(), demands.exponent());
      case "NORMAL", "TANGENT" ->
          direction
              ? QuantizedAccessor.directions(data, demands.glossy() ? 12 : 8)
              : QuantizedAccessor.rounded(element, data.floats(), -12);
      case "TEXCOORD" ->
          QuantizedAccessor.rounded(
              element, data.floats(), QuantizedAccessor.exponent(1 / demands.tiling(), UV_BITS));
      case "COLOR" -> QuantizedAccessor.rounded(element, data.floats(), -COLOUR_BITS);
      case "WEIGHTS" ->
          groups.getFirst().get("WEIGHTS_1").exists() || element != ElementType.VEC4
              ? QuantizedAccessor.exact(data)
              : QuantizedAccessor.rounded(element, roundedWeights(data.floats()), -WEIGHT_BITS);
      default -> QuantizedAccessor.exact(data);
    };
  }

  /** Rounds each running total, so that a vertex's weights add up to what they did. */
  private static float[] roundedWeights(float[] weights) {
    float whole = 1 << WEIGHT_BITS;
    float total = 0;
    for (int i = 0; i < weights.length; i++) {
      float before = i % 4 == 0 ? 0 : total;
      total = before + weights[i];
      weights[i] = (Math.round(total * whole) - Math.round(before * whole)) / whole;
    }
    return weights;
  }

  /** Adds the prepared accessors. */
  void write(Streams streams) {
    groups.forEach(_ -> written.add(JsonObject.EMPTY));
    for (Attribute attribute : attributes) {
      int group = attribute.group();
      String name = attribute.name();
      Streams.Use use = name.equals(Shape.POSITION) ? Streams.Use.POSITIONS : Streams.Use.VERTICES;
      int accessor = streams.add(use, group == 0 ? name : "morph " + name, attribute.numbers());
      written.set(group, written.get(group).with(name, accessor));
    }
    joinings.forEach((joining, indices) ->
        writtenIndices.put(
            joining, streams.addIndices(indices, joining.mode().topology() == Topology.TRIANGLES)));
  }

  /** One of the users, on the written accessors. */
  JsonObject rewrite(JsonCursor primitive) {
    Joining joining = Joining.of(primitive);
    PrimitiveMode list = PrimitiveMode.valueOf(joining.mode().topology().name());
    return primitive
        .object()
        .with("attributes", written.getFirst())
        .with("targets", written.size() == 1 ? null : Json.array(written.stream().skip(1)))
        .with("indices", Objects.requireNonNull(writtenIndices.get(joining)))
        .with("mode", list == PrimitiveMode.TRIANGLES ? null : Json.of(list.code()));
  }
}
