package dev.diorama.editor.export;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.NodesEditor;
import dev.diorama.assets.model.References;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Empty copies of a skin's joints, which stand and move as they do. They serve where an edit has
 * left some of the joints in another scene than the skin.
 */
final class ProxyJoints {
  private final BitSet exported;
  private final ModelEditor model;
  private final Nodes nodes;

  private ProxyJoints(BitSet exported, ModelEditor model) {
    this.exported = exported;
    this.model = model;
    nodes = model.nodes().build();
  }

  /** Puts the copies under {@code root}, and adds them to {@code exported}. */
  static void supply(int skin, int root, BitSet exported, ModelEditor model) {
    ProxyJoints standIns = new ProxyJoints(exported, model);
    Entry entry = Objects.requireNonNull(model.get(Kind.SKIN, skin));
    Map<Integer, Integer> copies =
        standIns.copyUnder(root, References.to(Kind.NODE, Kind.SKIN, entry.json()));
    model.set(Kind.SKIN, skin, entry.with(renumber(Kind.SKIN, entry.json(), copies)));
    for (int animation = 0; animation < model.size(Kind.ANIMATION); animation++) {
      standIns.repeatChannels(animation, copies);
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
    for (JsonCursor channel : JsonCursor.of("", entry.json()).get("channels").elements()) {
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
}
