package dev.diorama.editor.export.godot;

import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.References;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What {@code KHR_animation_pointer} animates. Such a value cannot be baked into anything else. */
final class AnimatedProperties {
  private static final String EXTENSION = "KHR_animation_pointer";

  private final Model model;

  /** By JSON pointer, the samplers that animate it. */
  private final NavigableMap<String, List<JsonCursor>> samplers = new TreeMap<>();

  AnimatedProperties(Model model) {
    this.model = model;
    for (int id : model.table(Kind.ANIMATION).ids().toArray()) {
      JsonCursor animation = model.field(Kind.ANIMATION, id);
      List<JsonCursor> own = animation.get("samplers").elements();
      for (JsonCursor channel : animation.get("channels").elements()) {
        String pointer = pointer(channel);
        if (!pointer.isEmpty()) {
          samplers
              .computeIfAbsent(pointer, _ -> new ArrayList<>())
              .add(own.get(channel.get("sampler").index(own.size(), "samplers")));
        }
      }
    }
  }

  /** Empty for a channel that has none. */
  static String pointer(JsonCursor channel) {
    return channel.get("target").extension(EXTENSION).get("pointer").text("");
  }

  static JsonObject withPointer(JsonObject target, String pointer) {
    return GodotExtensions.with(target, EXTENSION, JsonObject.EMPTY.with("pointer", pointer));
  }

  /** Whether the path of some animated property of an entry contains this text. */
  boolean has(Kind kind, int id, String part) {
    return !samplers.isEmpty()
        && under(kind, id).keySet().stream().anyMatch(pointer -> pointer.contains(part));
  }

  /** Whether a mesh's or a node's JSON refers to a material, light or camera that is animated. */
  boolean usesAny(Kind kind, JsonObject json) {
    return !samplers.isEmpty()
        && !json.isEmpty()
        && Stream.of(Kind.MATERIAL, Kind.LIGHT, Kind.CAMERA)
            .anyMatch(target ->
                References.to(target, kind, json).stream()
                    .anyMatch(id -> !under(target, id).isEmpty()));
  }

  /** The largest number in the keys of an entry's property; 0 if it is not animated. */
  float peak(Kind kind, int id, String property) {
    float peak = 0;
    for (JsonCursor sampler : samplers.getOrDefault(prefix(kind, id) + property, List.of())) {
      for (float number : model.accessor(sampler.get("output").natural()).floats()) {
        peak = Math.max(peak, number);
      }
    }
    return peak;
  }

  private Map<String, List<JsonCursor>> under(Kind kind, int id) {
    return samplers.subMap(prefix(kind, id), prefix(kind, id) + Character.MAX_VALUE);
  }

  static String prefix(Kind kind, int id) {
    return "/" + kind.path() + "/" + id + "/";
  }
}
