package dev.diorama.assets.web;

import dev.diorama.assets.animation.AnimationClip.Property;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonPath;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.mesh.ComponentType;
import dev.diorama.assets.mesh.ElementType;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import java.util.HashMap;
import java.util.Map;

/**
 * Quantises and compresses animations' keys. Times, cubic splines and keys of unknown meaning stay
 * exact.
 */
final class AnimationCompressor {
  private static final JsonPath SAMPLERS = new JsonPath("samplers/*");
  private static final int TRANSLATION_BITS = 16;
  private static final int MORPH_WEIGHT_BITS = 12;

  /** What an accessor's keys drive, and the least error that any of its channels allows. */
  private record KeyUse(Property property, double error) {
    static final KeyUse EXACT = new KeyUse(Property.WEIGHTS, 0);

    KeyUse and(KeyUse other) {
      return property == other.property
          ? new KeyUse(property, Math.min(error, other.error))
          : EXACT;
    }
  }

  private final Model model;
  private final MeshoptStreams streams;
  private final Map<Integer, KeyUse> uses = new HashMap<>();

  AnimationCompressor(Model model, ErrorBudget budget, MeshoptStreams streams) {
    this.model = model;
    this.streams = streams;
    MotionBounds.forEachChannel(
        model,
        (target, sampler) -> {
          // A spline's tangents lie among its values, and are of any size.
          boolean spline = sampler.get("interpolation").text("").equals("CUBICSPLINE");
          KeyUse use =
              spline || target == null
                  ? KeyUse.EXACT
                  : new KeyUse(target.property(), budget.keyError(target));
          uses.merge(sampler.get("output").natural(), use, KeyUse::and);
        });
  }

  void write(ModelEditor out) {
    Map<Integer, Integer> inputs = new HashMap<>();
    Map<Integer, Integer> outputs = new HashMap<>();
    for (int id : model.table(Kind.ANIMATION).ids().toArray()) {
      JsonObject json =
          SAMPLERS.rewrite(
              model.field(Kind.ANIMATION, id),
              sampler ->
                  sampler
                      .object()
                      .with(
                          "input",
                          inputs.computeIfAbsent(sampler.get("input").natural(), this::times))
                      .with(
                          "output",
                          outputs.computeIfAbsent(sampler.get("output").natural(), this::keys)));
      out.set(Kind.ANIMATION, id, new Entry(json));
    }
  }

  private int times(int accessor) {
    return streams.add(
        MeshoptStreams.AccessorUse.TIMES, "", QuantizedAccessor.exact(model.accessor(accessor)));
  }

  private int keys(int accessor) {
    Accessor data = model.accessor(accessor);
    KeyUse use = uses.getOrDefault(accessor, KeyUse.EXACT);
    ElementType element =
        switch (use.property()) {
          case TRANSLATION, SCALE -> ElementType.VEC3;
          case ROTATION -> ElementType.VEC4;
          case WEIGHTS, VISIBILITY -> ElementType.SCALAR;
        };
    if (use.error() == 0 || data.element() != element || data.component() != ComponentType.FLOAT) {
      return streams.add(MeshoptStreams.AccessorUse.OTHER, "", QuantizedAccessor.exact(data));
    }
    float[] keys = data.floats();
    int within = QuantizedAccessor.exponentWithin(use.error());
    QuantizedAccessor numbers =
        switch (use.property()) {
          case TRANSLATION ->
              QuantizedAccessor.rounded(
                  element,
                  keys,
                  Math.min(
                      within,
                      QuantizedAccessor.exponent(Bounds.of(keys).longestSide(), TRANSLATION_BITS)));
          case ROTATION -> QuantizedAccessor.rotationKeys(keys, use.error());
          case SCALE -> QuantizedAccessor.scales(keys, use.error());
          case WEIGHTS, VISIBILITY ->
              QuantizedAccessor.rounded(element, keys, Math.min(within, -MORPH_WEIGHT_BITS));
        };
    return streams.add(MeshoptStreams.AccessorUse.OTHER, use.property().name(), numbers);
  }
}
