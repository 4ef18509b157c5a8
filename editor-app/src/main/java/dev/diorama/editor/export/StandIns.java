package dev.diorama.editor.export;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Field;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.NodesEditor;
import dev.diorama.assets.model.References;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * glTF wants a skin's joints in every scene that shows it. Where an edit has left some in another
 * scene, the skin gets empty copies of its joints, which stand and move as they do.
 */
final class StandIns {
  private final BitSet exported;
  private final ModelEditor model;
  private final Nodes nodes;
  private final List<BitSet> rootsByScene = new ArrayList<>();
  private final Map<Integer, BitSet> scenesBySkin = new HashMap<>();

  private StandIns(BitSet exported, ModelEditor model) {
    this.exported = exported;
    this.model = model;
    nodes = model.nodes().build();
    for (var scene : model.scenes()) {
      rootsByScene.add(scene.roots().stream().collect(BitSet::new, BitSet::set, BitSet::or));
    }
    nodes
        .rests()
        .forEachRow(node -> {
          int skin = nodes.link(node, "skin");
          if (skin >= 0 && exported.get(node)) {
            scenesBySkin.computeIfAbsent(skin, _ -> new BitSet()).or(scenesOf(top(node)));
          }
        });
  }

  /** Adds the copies to {@code exported}. */
  static void supply(BitSet exported, ModelEditor model, Ids skins) {
    if (!skins.isEmpty()) {
      skins.forEach(new StandIns(exported, model)::supply);
    }
  }

  private void supply(int skin) {
    Entry entry = Objects.requireNonNull(model.get(Kind.SKIN, skin));
    JsonObject json = entry.json().without("skeleton");
    Ids joints = References.to(Kind.NODE, Kind.SKIN, json);
    int[] tops = joints.stream().map(this::top).distinct().toArray();
    BitSet showing = scenesBySkin.getOrDefault(skin, new BitSet());
    if (tops.length == 1 && showing.stream().allMatch(scenesOf(tops[0])::get)) {
      return;
    }
    int root = model.nodes().add();
    model.nodes().setName(root, "skeleton");
    exported.set(root);
    Map<Integer, Integer> copies = copyUnder(root, joints);
    model.set(Kind.SKIN, skin, entry.with(renumber(Kind.SKIN, json, copies)));
    for (int index : showing.stream().toArray()) {
      var scene = model.scenes().get(index);
      model.scenes().set(index, scene.withRoots(scene.roots().plus(root)));
    }
    for (int animation = 0; animation < model.size(Kind.ANIMATION); animation++) {
      repeatChannels(animation, copies);
    }
  }

  /** Copies the joints with their ancestors, and returns the copy of each. */
  private Map<Integer, Integer> copyUnder(int root, Ids joints) {
    NodesEditor editor = model.nodes();
    Map<Integer, Integer> copies = new TreeMap<>();
    nodes.withAncestors(joints.stream().collect(BitSet::new, BitSet::set, BitSet::or)).stream()
        .forEach(node -> copies.put(node, editor.add()));
    copies.forEach((node, copy) -> {
      int parent = copies.getOrDefault(nodes.parent(node), root);
      editor.copyTransform(copy, nodes, node);
      editor.setChildren(parent, editor.children(parent).plus(copy));
      exported.set(copy);
    });
    return copies;
  }

  private void repeatChannels(int animation, Map<Integer, Integer> copies) {
    Entry entry = model.get(Kind.ANIMATION, animation);
    if (entry == null) {
      return;
    }
    List<Json> channels = new ArrayList<>();
    for (Field channel : Field.of("", entry.json()).get("channels").elements()) {
      channels.add(channel.object());
      JsonObject alone = Channels.alone(channel);
      JsonObject repeated = renumber(Kind.ANIMATION, alone, copies);
      if (Channels.moves(channel) && !repeated.equals(alone)) {
        channels.add(Channels.only(repeated).object());
      }
    }
    model.set(
        Kind.ANIMATION,
        animation,
        entry.with(entry.json().with("channels", new Json.Array(channels))));
  }

  private static JsonObject renumber(Kind owner, JsonObject json, Map<Integer, Integer> copies) {
    return References.renumber(
        owner, json, (kind, id) -> kind == Kind.NODE ? copies.getOrDefault(id, id) : id);
  }

  private int top(int node) {
    int top = node;
    while (nodes.parent(top) >= 0) {
      top = nodes.parent(top);
    }
    return top;
  }

  private BitSet scenesOf(int root) {
    BitSet scenes = new BitSet();
    for (int scene = 0; scene < rootsByScene.size(); scene++) {
      scenes.set(scene, rootsByScene.get(scene).get(root));
    }
    return scenes;
  }
}
