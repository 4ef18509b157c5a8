package dev.diorama.assets.web;

import dev.diorama.assets.Progress;
import dev.diorama.assets.animation.AnimationClip;
import dev.diorama.assets.animation.ChannelTarget;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.light.Light;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.References;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Rewrites valid glTF that three.js draws wrongly into glTF that means the same. Entries are only
 * appended.
 */
final class ThreeJsCompatibility {
  private static final String POINTER = "KHR_animation_pointer";

  private final Model model;
  private final ModelEditor out;
  private final Map<Integer, IntList> lightCopies = new HashMap<>();

  private ThreeJsCompatibility(Model model) {
    this.model = model;
    out = model.edit();
  }

  /** A model that has been through this comes out unchanged, and no accessor is read. */
  static Model apply(Model model, Progress progress) {
    ThreeJsCompatibility pass = new ThreeJsCompatibility(model);
    pass.separateLights();
    model.table(Kind.ANIMATION).ids().forEach(pass::rewriteChannels);
    SpecularGlossiness.toMetallicRoughness(model, pass.out, progress);
    return pass.out.build();
  }

  /** three.js clones a shared light, and the clone aims at the world's origin. */
  private void separateLights() {
    Nodes nodes = model.nodes();
    BitSet taken = new BitSet();
    nodes
        .rests()
        .forEachRow(node -> {
          int id = Light.idIn(nodes.rest(node));
          if (id >= 0 && Light.of(model.field(Kind.LIGHT, id)).type() != Light.Type.POINT) {
            if (taken.get(id)) {
              int copy = out.add(Kind.LIGHT, model.table(Kind.LIGHT).get(id));
              lightCopies.computeIfAbsent(id, _ -> new IntList()).add(copy);
              out.nodes().setRest(node, Light.attach(nodes.rest(node), copy));
            }
            taken.set(id);
          }
        });
  }

  /**
   * three.js plays no pointer, so those that can become plain channels do. A light's copies get its
   * channels.
   */
  private void rewriteChannels(int id) {
    JsonCursor animation = model.field(Kind.ANIMATION, id);
    List<Json> channels = new ArrayList<>();
    for (JsonCursor channel : animation.get("channels").elements()) {
      if (!channel.get("target").extension(POINTER).exists()) {
        channels.add(channel.object());
        continue;
      }
      channels.add(
          ChannelTarget.of(channel)
              .filter(target -> target.property() != AnimationClip.Property.VISIBILITY)
              .map(target -> withoutPointer(channel.object(), target))
              .orElse(channel.object()));
      JsonObject alone = JsonObject.EMPTY.with("channels", Json.array(Stream.of(channel.object())));
      References.to(Kind.LIGHT, Kind.ANIMATION, alone).stream()
          .flatMap(light -> lightCopies.getOrDefault(light, new IntList()).toIds().stream())
          .forEach(
              copy -> channels.add(References.renumberChannel(channel.object(), (_, _) -> copy)));
    }
    out.set(
        Kind.ANIMATION,
        id,
        new Entry(animation.object().with("channels", new Json.Array(channels))));
  }

  private static JsonObject withoutPointer(JsonObject channel, ChannelTarget target) {
    return channel.update(
        "target",
        json ->
            json.update("extensions", all -> all.without(POINTER))
                .with("node", target.node())
                .with("path", target.property().name().toLowerCase(Locale.ROOT)));
  }
}
