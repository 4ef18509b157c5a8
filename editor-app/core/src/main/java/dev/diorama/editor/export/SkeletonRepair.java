package dev.diorama.editor.export;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.References;
import dev.diorama.assets.model.Scene;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Restores what glTF asks of a skin after re-parenting: its joints lie in one tree, under its
 * {@code skeleton}, and in every scene that shows it. Joints in several trees get a common root.
 * Where they lie in different scenes, the skin gets proxy joints instead: empty copies, which stand
 * and move as they do.
 */
final class SkeletonRepair {
  private static final String ROOT_NAME = "skeleton";

  private record Proxy(Set<Integer> scenes, int node) {}

  private final BitSet exported;
  private final ModelEditor model;
  private final CopyTable proxyJoints;
  private final Nodes nodes;

  /** By node, the root of its tree, and the range of its subtree in a depth-first order. */
  private final int[] roots;

  private final int[] starts;
  private final int[] ends;

  private final Map<Integer, Set<Integer>> scenesByRoot = new HashMap<>();

  /** By skin, the scenes that show it. */
  private final Map<Integer, Set<Integer>> scenesBySkin = new HashMap<>();

  /** A union-find forest of the roots that must get a common parent. */
  private final Map<Integer, Integer> unions = new TreeMap<>();

  /** Skins that are shown in the same scenes share their proxies. Node -1 has the proxies' root. */
  private final Map<Proxy, Integer> proxies = new HashMap<>();

  /** By node, or by {@code ~scene}, the children to be added. */
  private final Map<Integer, IntList> attached = new TreeMap<>();

  private SkeletonRepair(BitSet exported, ModelEditor model, CopyTable proxyJoints) {
    this.exported = exported;
    this.model = model;
    this.proxyJoints = proxyJoints;
    nodes = model.nodes().build();
    roots = new int[nodes.size()];
    starts = new int[nodes.size()];
    ends = new int[nodes.size()];
    indexTrees();
    BitSet holdsSkinOrJoint = new BitSet();
    model.build().namedBy(Kind.SKIN).stream().forEach(joint -> holdsSkinOrJoint.set(roots[joint]));
    nodes
        .rests()
        .forEachRow(node -> {
          if (nodes.rest(node).has("skin")) {
            holdsSkinOrJoint.set(roots[node]);
          }
        });
    for (int scene = 0; scene < model.scenes().size(); scene++) {
      for (int root : model.scenes().get(scene).roots().stream().toArray()) {
        if (holdsSkinOrJoint.get(root)) {
          scenesByRoot.computeIfAbsent(root, _ -> new TreeSet<>()).add(scene);
        }
      }
    }
    nodes
        .rests()
        .forEachRow(node -> {
          int skin = nodes.link(node, "skin");
          if (skin >= 0 && exported.get(node)) {
            scenesBySkin.computeIfAbsent(skin, _ -> new TreeSet<>()).addAll(scenesOf(roots[node]));
          }
        });
  }

  /** Adds the nodes that it makes to {@code exported}, and returns the proxies of each joint. */
  static CopyTable apply(BitSet exported, ModelEditor model, Ids skins) {
    CopyTable proxyJoints = new CopyTable();
    if (!skins.isEmpty()) {
      SkeletonRepair repair = new SkeletonRepair(exported, model, proxyJoints);
      skins.forEach(repair::repair);
      repair.attachAll();
    }
    return proxyJoints;
  }

  private void indexTrees() {
    IntList order = new IntList();
    nodes.descend(
        Ids.of(IntStream.range(0, nodes.size()).filter(node -> nodes.parent(node) < 0)),
        node -> {
          roots[node] = nodes.parent(node) < 0 ? node : roots[nodes.parent(node)];
          starts[node] = order.size();
          order.add(node);
          ends[node] = order.size();
          return true;
        });
    while (!order.isEmpty()) {
      int node = order.removeLast();
      int parent = nodes.parent(node);
      if (parent >= 0) {
        ends[parent] = Math.max(ends[parent], ends[node]);
      }
    }
  }

  private Set<Integer> scenesOf(int root) {
    return scenesByRoot.getOrDefault(root, Set.of());
  }

  private void repair(int skin) {
    Entry entry = Objects.requireNonNull(model.get(Kind.SKIN, skin));
    JsonObject unrooted = entry.json().without("skeleton");
    Ids joints = References.to(Kind.NODE, Kind.SKIN, unrooted);
    int[] trees = joints.stream().map(joint -> roots[joint]).distinct().toArray();
    if (trees.length == 0) {
      return;
    }
    Set<Integer> holding = scenesOf(trees[0]);
    Set<Integer> showing = scenesBySkin.getOrDefault(skin, Set.of());
    // A common root must not bring one scene's nodes into another.
    if (!holding.containsAll(showing)
        || !IntStream.of(trees).allMatch(root -> scenesOf(root).equals(holding))) {
      model.set(
          Kind.SKIN,
          skin,
          entry.with(
              References.renumber(
                  Kind.SKIN, unrooted, (kind, id) -> kind == Kind.NODE ? proxy(id, showing) : id)));
      return;
    }
    int skeleton = JsonCursor.of("", entry.json()).get("skeleton").natural(-1);
    if (skeleton >= 0
        && !joints.stream()
            .allMatch(
                joint -> starts[skeleton] <= starts[joint] && starts[joint] < ends[skeleton])) {
      model.set(Kind.SKIN, skin, entry.with(unrooted));
    }
    for (int i = 1; i < trees.length; i++) {
      int first = find(trees[0]);
      unions.put(find(trees[i]), first);
    }
  }

  private int find(int root) {
    int at = root;
    for (int up = unions.computeIfAbsent(at, own -> own);
        up != at;
        up = unions.getOrDefault(at, at)) {
      // Path halving.
      int above = unions.getOrDefault(up, up);
      unions.put(at, above);
      at = above;
    }
    return at;
  }

  /** A joint's proxy in these scenes. Those of its ancestors are made first. */
  private int proxy(int joint, Set<Integer> scenes) {
    IntList missing = new IntList();
    int above = joint;
    for (;
        above >= 0 && !proxies.containsKey(new Proxy(scenes, above));
        above = nodes.parent(above)) {
      missing.add(above);
    }
    int parent = proxies.computeIfAbsent(new Proxy(scenes, above), _ -> addRoot(scenes));
    while (!missing.isEmpty()) {
      int node = missing.removeLast();
      int proxy = model.nodes().add();
      model.nodes().copyTransform(proxy, nodes, node);
      exported.set(proxy);
      attach(proxy, parent);
      proxies.put(new Proxy(scenes, node), proxy);
      proxyJoints.add(Kind.NODE, node, proxy);
      parent = proxy;
    }
    return parent;
  }

  private int addRoot(Set<Integer> scenes) {
    int root = model.nodes().add();
    model.nodes().setName(root, ROOT_NAME);
    exported.set(root);
    scenes.forEach(scene -> attach(root, ~scene));
    return root;
  }

  private void attach(int node, int parent) {
    attached.computeIfAbsent(parent, _ -> new IntList()).add(node);
  }

  private void attachAll() {
    Map<Integer, Integer> commonRoots = new HashMap<>();
    int[] inOrder =
        IntStream.concat(
                model.scenes().stream().flatMapToInt(scene -> scene.roots().stream()),
                unions.keySet().stream().mapToInt(root -> root))
            .filter(unions::containsKey)
            .distinct()
            .toArray();
    for (int root : inOrder) {
      attach(root, commonRoots.computeIfAbsent(find(root), first -> addRoot(scenesOf(first))));
    }
    attached.forEach((parent, children) -> {
      if (parent >= 0) {
        model.nodes().setChildren(parent, children.toIds());
      } else {
        Scene scene = model.scenes().get(~parent);
        model
            .scenes()
            .set(
                ~parent,
                scene.withRoots(
                    Ids.of(scene.roots().stream().filter(root -> !unions.containsKey(root)))
                        .plus(children.toArray())));
      }
    });
  }
}
