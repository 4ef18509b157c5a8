package dev.diorama.editor.export;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.NodesEditor;
import dev.diorama.assets.model.References;
import dev.diorama.assets.model.Scene;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/**
 * glTF wants a skin's joints in one tree, under its {@code skeleton}, and in every scene that shows
 * it. Re-parenting can part them.
 */
final class Skeletons {
  private final BitSet exported;
  private final ModelEditor model;
  private final NodesEditor nodes;
  private final List<BitSet> rootsByScene = new ArrayList<>();
  private final Map<Integer, IntList> wearers = new HashMap<>();

  private Skeletons(BitSet exported, ModelEditor model) {
    this.exported = exported;
    this.model = model;
    nodes = model.nodes();
    for (Scene scene : model.scenes()) {
      rootsByScene.add(scene.roots().stream().collect(BitSet::new, BitSet::set, BitSet::or));
    }
    Nodes now = nodes.build();
    now.rests()
        .forEachRow(node -> {
          int skin = now.link(node, "skin");
          if (skin >= 0 && exported.get(node)) {
            wearers.computeIfAbsent(skin, _ -> new IntList()).add(node);
          }
        });
  }

  /** Adds the nodes that it makes to {@code exported}. */
  static void mend(BitSet exported, ModelEditor model, Ids skins) {
    if (!skins.isEmpty()) {
      skins.forEach(new Skeletons(exported, model)::mend);
    }
  }

  private void mend(int skin) {
    Entry entry = Objects.requireNonNull(model.get(Kind.SKIN, skin));
    Entry loose = entry.with(entry.json().without("skeleton"));
    Ids joints = References.to(Kind.NODE, Kind.SKIN, loose.json());
    int skeleton = JsonCursor.of("", entry.json()).get("skeleton").natural(-1);
    if (skeleton >= 0 && !tops(joints, skeleton).equals(Set.of(skeleton))) {
      model.set(Kind.SKIN, skin, loose);
    }
    Set<Integer> tops = tops(joints, -1);
    BitSet holding = scenesOf(tops);
    BitSet showing = scenesOf(tops(wearers.getOrDefault(skin, new IntList()).toIds(), -1));
    // A common root must not bring one scene's nodes into another.
    boolean together = tops.stream().allMatch(top -> scenesOf(Set.of(top)).equals(holding));
    if (!together || !showing.stream().allMatch(holding::get)) {
      model.set(Kind.SKIN, skin, loose);
      ProxyJoints.supply(skin, addRoot(showing, Set.of()), exported, model);
    } else if (tops.size() > 1) {
      addRoot(holding, tops);
    }
  }

  /** Where the ways up from these nodes end: at a root, or at {@code stop}. */
  private Set<Integer> tops(Ids from, int stop) {
    Set<Integer> passed = new HashSet<>();
    Set<Integer> tops = new TreeSet<>();
    from.forEach(node -> {
      for (int above = node; passed.add(above); above = nodes.parent(above)) {
        if (above == stop || nodes.parent(above) < 0) {
          tops.add(above);
          break;
        }
      }
    });
    return tops;
  }

  private BitSet scenesOf(Set<Integer> roots) {
    BitSet scenes = new BitSet();
    for (int scene = 0; scene < rootsByScene.size(); scene++) {
      scenes.set(scene, roots.stream().anyMatch(rootsByScene.get(scene)::get));
    }
    return scenes;
  }

  /** A new root of these scenes, over some of their present ones. */
  private int addRoot(BitSet scenes, Set<Integer> over) {
    int root = nodes.add();
    nodes.setName(root, "skeleton");
    nodes.setChildren(root, Ids.of(over.stream().mapToInt(top -> top)));
    exported.set(root);
    for (int index : scenes.stream().toArray()) {
      Scene scene = model.scenes().get(index);
      Ids others = Ids.of(scene.roots().stream().filter(node -> !over.contains(node)));
      model.scenes().set(index, scene.withRoots(others.plus(root)));
      rootsByScene.get(index).set(root);
    }
    return root;
  }
}
