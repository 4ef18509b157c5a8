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
import dev.diorama.assets.mesh.Welding;
import dev.diorama.assets.model.Model;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * The vertices that some primitives share, with their morph targets and the primitives' indices.
 * They are rounded, those that have become equal are welded, and the rest are put in the order that
 * draws and compresses best.
 */
final class VertexSet {
  private static final int UV_BITS = 14;
  private static final int COLOUR_BITS = 12;

  /** A float holds the running total of skin weights to no finer a step. */
  private static final int MIN_WEIGHT_EXPONENT = -22;

  /** A primitive's indices and mode. The accessor is -1 if it is not indexed. */
  private record IndexSource(int accessor, PrimitiveMode mode) {
    static IndexSource of(JsonCursor primitive) {
      return new IndexSource(
          primitive.get("indices").natural(-1), PrimitiveMode.of(primitive.get("mode")));
    }
  }

  /** An attribute of the vertices themselves, in group 0, or of a morph target. */
  private record QuantizedAttribute(int group, String name, QuantizedAccessor numbers) {}

  /** The first holds the attributes, and the others the morph targets. */
  private final List<JsonCursor> groups = new ArrayList<>();

  private final Map<IndexSource, int[]> indexLists = new LinkedHashMap<>();
  private VertexRequirements requirements = VertexRequirements.NONE;
  private List<QuantizedAttribute> attributes = List.of();
  private final List<JsonObject> written = new ArrayList<>();
  private final Map<IndexSource, Integer> writtenIndices = new LinkedHashMap<>();

  /** The primitive must have positions. */
  VertexSet(JsonCursor primitive) {
    groups.add(primitive.get("attributes"));
    groups.addAll(primitive.get("targets").elements());
  }

  void addUser(JsonCursor primitive, VertexRequirements its) {
    indexLists.put(IndexSource.of(primitive), new int[0]);
    requirements = requirements.and(its);
  }

  /** The slow part, for a worker. */
  VertexSet prepare(Model model) {
    List<QuantizedAttribute> all = new ArrayList<>();
    for (int group = 0; group < groups.size(); group++) {
      JsonCursor named = groups.get(group);
      for (String name : named.object().keys()) {
        // A morph target may not be left empty, so the tangents of a mesh that has any stay.
        if (!name.equals("TANGENT") || requirements.tangents() || groups.size() > 1) {
          Accessor data = model.accessor(named.get(name).natural());
          all.add(new QuantizedAttribute(group, name, round(name, data, group > 0)));
        }
      }
    }
    int count = model.accessor(groups.getFirst().get(Shape.POSITION).natural()).count();
    int[] welded =
        VertexOptimizer.weld(all.stream().map(QuantizedAttribute::numbers).toList(), count);
    indexLists.replaceAll((source, _) -> indices(model, source, welded));
    int[] order = Welding.renumberByFirstUse(indexLists.values(), count);
    attributes =
        all.stream()
            .map(a -> new QuantizedAttribute(a.group(), a.name(), a.numbers().gather(order)))
            .toList();
    return this;
  }

  private int[] indices(Model model, IndexSource source, int[] welded) {
    int[] given =
        source.accessor() < 0
            ? IntStream.range(0, welded.length).toArray()
            : model.accessor(source.accessor()).ints();
    Topology topology = source.mode().topology();
    int[] list = IntStream.of(source.mode().toList(given)).map(at -> welded[at]).toArray();
    if (list.length == 0) {
      // An accessor cannot be empty, and a shape with all its corners in one place draws nothing.
      return new int[topology.corners()];
    }
    return topology == Topology.TRIANGLES && !requirements.blended()
        ? VertexOptimizer.optimizeVertexCache(list, welded.length)
        : list;
  }

  /** What a file has already quantised stays as it is, as do attributes of unknown meaning. */
  private QuantizedAccessor round(String name, Accessor data, boolean morph) {
    ElementType element = data.element();
    if (data.component() != ComponentType.FLOAT) {
      return QuantizedAccessor.exact(data);
    }
    ErrorBudget.VertexSteps steps = requirements.steps();
    boolean direction = !morph && (element == ElementType.VEC3 || element == ElementType.VEC4);
    return switch (name.replaceFirst("_\\d+$", "")) {
      case Shape.POSITION ->
          QuantizedAccessor.rounded(
              element, data.floats(), morph ? steps.morphOffset() : steps.position());
      case "NORMAL", "TANGENT" ->
          direction
              ? QuantizedAccessor.octahedral(data, requirements.glossy() ? 12 : 8)
              : QuantizedAccessor.rounded(element, data.floats(), -12);
      case "TEXCOORD" ->
          QuantizedAccessor.rounded(
              element,
              data.floats(),
              QuantizedAccessor.exponent(1 / requirements.tiling(), UV_BITS));
      case "COLOR" -> QuantizedAccessor.rounded(element, data.floats(), -COLOUR_BITS);
      case "WEIGHTS" ->
          groups.getFirst().get("WEIGHTS_1").exists()
                  || element != ElementType.VEC4
                  || steps.skinWeight() < MIN_WEIGHT_EXPONENT
              ? QuantizedAccessor.exact(data)
              : QuantizedAccessor.rounded(
                  element, roundedWeights(data.floats(), steps.skinWeight()), steps.skinWeight());
      default -> QuantizedAccessor.exact(data);
    };
  }

  /** Rounds each running total, so that a vertex's weights add up to what they did. */
  private static float[] roundedWeights(float[] weights, int exponent) {
    double whole = Math.scalb(1.0, -exponent);
    double total = 0;
    for (int i = 0; i < weights.length; i++) {
      double before = i % 4 == 0 ? 0 : total;
      total = before + weights[i];
      weights[i] = (float) ((Math.rint(total * whole) - Math.rint(before * whole)) / whole);
    }
    return weights;
  }

  /** Adds the prepared accessors. */
  void write(MeshoptStreams streams) {
    groups.forEach(_ -> written.add(JsonObject.EMPTY));
    for (QuantizedAttribute attribute : attributes) {
      int group = attribute.group();
      String name = attribute.name();
      MeshoptStreams.AccessorUse use =
          name.equals(Shape.POSITION)
              ? MeshoptStreams.AccessorUse.POSITIONS
              : MeshoptStreams.AccessorUse.VERTICES;
      int accessor = streams.add(use, group == 0 ? name : "morph " + name, attribute.numbers());
      written.set(group, written.get(group).with(name, accessor));
    }
    indexLists.forEach((source, indices) ->
        writtenIndices.put(
            source, streams.addIndices(indices, source.mode().topology() == Topology.TRIANGLES)));
  }

  /** One of the users, on the written accessors. */
  JsonObject rewrite(JsonCursor primitive) {
    IndexSource source = IndexSource.of(primitive);
    PrimitiveMode list = PrimitiveMode.valueOf(source.mode().topology().name());
    return primitive
        .object()
        .with("attributes", written.getFirst())
        .with("targets", written.size() == 1 ? null : Json.array(written.stream().skip(1)))
        .with("indices", Objects.requireNonNull(writtenIndices.get(source)))
        .with("mode", list == PrimitiveMode.TRIANGLES ? null : Json.of(list.code()));
  }
}
