package dev.diorama.editor.export;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.References;
import dev.diorama.editor.document.Counterparts;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Flag;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/**
 * Points skins and animations, which name original nodes, at the copies that are exported. A joint
 * that was deleted or not selected joins the export as a bare node, since a skin needs all of its.
 */
final class SkinAndClipBinding {
  private record Placed(int placement, int original) {}

  private final Document document;
  private final Model source;
  private final Nodes nodes;
  private final BitSet exported;
  private final ModelEditor model;
  private final Copies copies;
  private final BitSet bare = new BitSet();
  private final Counterparts counterparts;
  private final Map<Placed, Integer> skins = new HashMap<>();

  /** Adds the bare nodes to {@code exported}. */
  SkinAndClipBinding(Document document, BitSet exported, ModelEditor model, Copies copies) {
    this.document = document;
    this.source = document.model();
    this.nodes = document.nodes();
    this.exported = exported;
    this.model = model;
    this.copies = copies;
    BitSet named = document.model().namedBy(Kind.SKIN);
    named.or(document.model().namedBy(Kind.ANIMATION));
    counterparts = new Counterparts(document, named);
    named.stream()
        .forEach(original ->
            counterparts.copies(original).forEach(copy -> copies.add(Kind.NODE, original, copy)));
  }

  /** Keeps each exported node's place in the world. */
  void keepAncestors() {
    nodes.tops(exported).forEach(top -> keep(nodes.parent(top)));
  }

  void bindSkins() {
    nodes
        .rests()
        .forEachRow(node -> {
          int skin = nodes.link(node, "skin");
          if (skin >= 0 && exported.get(node) && !bare.get(node)) {
            int bound = bind(skin, document.placements().get(node));
            if (bound != skin) {
              model.nodes().setRest(node, nodes.rest(node).with("skin", bound));
            }
          }
        });
  }

  /** For a skin that is exported although no node has it. */
  void keepJoints(int skin) {
    if (source.table(Kind.SKIN).has(skin)) {
      bind(skin, -1);
    }
  }

  /** The exported skins whose joints may no longer lie as their file had them. */
  Ids rearrangedSkins() {
    boolean reparented =
        !skins.isEmpty() && exported.stream().anyMatch(node -> document.is(Flag.REPARENTED, node));
    return Ids.of(
        skins.values().stream()
            .mapToInt(id -> id)
            .filter(id -> reparented || id >= source.size(Kind.SKIN))
            .distinct()
            .sorted());
  }

  private int bind(int skin, int placement) {
    return skins.computeIfAbsent(
        new Placed(placement, skin),
        _ -> {
          JsonObject json = source.field(Kind.SKIN, skin).object();
          JsonObject bound =
              References.renumber(
                  Kind.SKIN,
                  json,
                  (kind, id) -> kind == Kind.NODE ? keep(counterparts.near(id, placement)) : id);
          return bound.equals(json) ? skin : model.add(Kind.SKIN, bound);
        });
  }

  private int keep(int node) {
    for (int above = node; above >= 0 && !exported.get(above); above = nodes.parent(above)) {
      exported.set(above);
      bare.set(above);
      model.nodes().strip(above);
      if (document.isDeleted(above)) {
        model.nodes().clearName(above);
      }
    }
    return node;
  }

  /** A file's pinned rows, with the first placement's nodes and skins in those of a template. */
  Map<Kind, Ids> pin(Map<Kind, Ids> pinned) {
    Ids originals = pinned.getOrDefault(Kind.NODE, Ids.EMPTY);
    Map<Integer, Integer> firstCopies = new HashMap<>();
    exported.stream()
        .filter(node -> document.isTemplate(document.originals().get(node)))
        .forEach(node -> firstCopies.putIfAbsent(document.originals().get(node), node));
    Ids placed = Ids.of(originals.stream().map(node -> firstCopies.getOrDefault(node, node)));
    int placement =
        placed.stream()
            .map(document.placements()::get)
            .filter(root -> root >= 0)
            .findFirst()
            .orElse(-1);
    Map<Kind, Ids> result = new EnumMap<>(pinned);
    result.put(Kind.NODE, placed);
    result.put(
        Kind.SKIN,
        Ids.of(
            pinned.getOrDefault(Kind.SKIN, Ids.EMPTY).stream().map(skin -> bind(skin, placement))));
    return result;
  }

  /**
   * Repeats each channel for every copy of its target. Those whose target stays behind go later.
   */
  void bindAnimation(int id) {
    JsonCursor animation = source.field(Kind.ANIMATION, id);
    List<Json> channels = new ArrayList<>();
    for (JsonCursor channel : animation.get("channels").elements()) {
      JsonObject alone = Channels.alone(channel);
      JsonCursor sampler =
          animation.get("samplers").elements().get(channel.get("sampler").natural());
      addChannel(alone, sampler, channels);
      References.forEach(
          Kind.ANIMATION,
          alone,
          (kind, target) ->
              copies
                  .of(kind, target)
                  .forEach(copy ->
                      addChannel(
                          References.renumber(Kind.ANIMATION, alone, (_, _) -> copy),
                          sampler,
                          channels)));
    }
    if (animation.exists()) {
      model.set(
          Kind.ANIMATION,
          id,
          new Entry(animation.object().with("channels", new Json.Array(channels))));
    }
  }

  /**
   * A bare node still moves, but has nothing else to animate; and a mesh may have been replaced.
   */
  private void addChannel(JsonObject alone, JsonCursor sampler, List<Json> channels) {
    JsonCursor channel = Channels.only(alone);
    boolean morphs = Channels.morphs(channel);
    IntPredicate hasTarget = node -> !bare.get(node) && (!morphs || fitsMorphs(sampler, node));
    if (Channels.moves(channel)
        || References.to(Kind.NODE, Kind.ANIMATION, alone).stream().allMatch(hasTarget)) {
      channels.add(channel.object());
    }
  }

  private boolean fitsMorphs(JsonCursor sampler, int node) {
    List<JsonCursor> primitives =
        source.field(Kind.MESH, nodes.mesh(node)).get("primitives").elements();
    long morphs = primitives.isEmpty() ? 0 : primitives.getFirst().get("targets").elements().size();
    int perKey = sampler.object().text("interpolation").equals("CUBICSPLINE") ? 3 : 1;
    return morphs * perKey * count(sampler.get("input")) == count(sampler.get("output"));
  }

  private int count(JsonCursor accessor) {
    return source.field(Kind.ACCESSOR, accessor.natural(-1)).get("count").natural(0);
  }
}
