package dev.diorama.editor.export;

import dev.diorama.assets.animation.AnimationClip;
import dev.diorama.assets.animation.ChannelTarget;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.References;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Repeats each animation channel for every copy of its target. The channels whose target is not
 * exported are pruned later.
 */
final class AnimationBinding {
  private final Model source;
  private final ExportedNodes nodes;
  private final CopyTable copies;
  private final CopyTable proxyJoints;
  private final ModelEditor model;

  AnimationBinding(
      Model source,
      ExportedNodes nodes,
      CopyTable copies,
      CopyTable proxyJoints,
      ModelEditor model) {
    this.source = source;
    this.nodes = nodes;
    this.copies = copies;
    this.proxyJoints = proxyJoints;
    this.model = model;
  }

  void bind(int id) {
    JsonCursor animation = source.field(Kind.ANIMATION, id);
    if (!animation.exists()) {
      return;
    }
    List<JsonCursor> samplers = animation.get("samplers").elements();
    List<Json> channels = new ArrayList<>();
    for (JsonCursor channel : animation.get("channels").elements()) {
      repeat(channel, samplers.get(channel.get("sampler").natural()), channels);
    }
    model.set(
        Kind.ANIMATION,
        id,
        new Entry(animation.object().with("channels", new Json.Array(channels))));
  }

  private void repeat(JsonCursor channel, JsonCursor sampler, List<Json> channels) {

    Optional<ChannelTarget> property = ChannelTarget.of(channel);
    boolean moves = property.filter(ChannelTarget::isTransform).isPresent();
    boolean morphs =
        property.filter(target -> target.property() == AnimationClip.Property.WEIGHTS).isPresent();
    Map<Kind, Integer> targets = new EnumMap<>(Kind.class);
    References.renumberChannel(channel.object(), References.visiting(targets::put));
    if (targets.isEmpty()) {
      channels.add(channel.object());
    }
    targets.forEach((kind, original) ->
        IntStream.concat(IntStream.of(original), copies.of(kind, original).stream())
            // An empty node still moves, but has nothing else to animate; and a mesh may have been
            // replaced.
            .filter(target ->
                kind != Kind.NODE
                    || moves
                    || (nodes.isWhole(target) && (!morphs || fitsMorphTargets(sampler, target))))
            .flatMap(target ->
                moves
                    ? IntStream.concat(IntStream.of(target), proxyJoints.of(kind, target).stream())
                    : IntStream.of(target))
            .forEach(target ->
                channels.add(
                    References.renumberChannel(
                        channel.object(), (other, id) -> other == kind ? target : id))));
  }

  private boolean fitsMorphTargets(JsonCursor sampler, int node) {
    Entry mesh = model.get(Kind.MESH, model.nodes().mesh(node));
    List<JsonCursor> primitives =
        JsonCursor.of("", mesh == null ? null : mesh.json()).get("primitives").elements();
    long targets =
        primitives.isEmpty() ? 0 : primitives.getFirst().get("targets").elements().size();
    int perKey = sampler.object().text("interpolation").equals("CUBICSPLINE") ? 3 : 1;
    return targets * perKey * count(sampler.get("input")) == count(sampler.get("output"));
  }

  private int count(JsonCursor accessor) {
    return source.field(Kind.ACCESSOR, accessor.natural(-1)).get("count").natural(0);
  }
}
