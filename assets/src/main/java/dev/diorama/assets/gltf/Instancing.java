package dev.diorama.assets.gltf;

import dev.diorama.assets.Blob;
import dev.diorama.assets.column.FloatColumn;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.mesh.Component;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.NodesEditor;
import dev.diorama.assets.model.Placements;
import dev.diorama.assets.model.References;
import dev.diorama.assets.model.Scene;
import dev.diorama.assets.model.Table;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.joml.Matrix4x3f;

/**
 * {@code EXT_mesh_gpu_instancing} on the way out: the nodes that share a mesh become one list.
 *
 * <p>A node that is more than a placed mesh, being animated, say, or having extras, is an anchor.
 * It stays as it is, and what lies below it is listed below it. Mirrored and sheared nodes stay
 * too, since a list cannot hold them.
 */
public final class Instancing {
  static final String NAME = "EXT_mesh_gpu_instancing";

  /** The anchor is a node, or {@code ~scene} for the top of a scene. */
  private record Key(int anchor, int mesh) {}

  private final Model model;
  private final Nodes nodes;
  private final BitSet anchors = new BitSet();
  private final BitSet listed = new BitSet();
  private final Map<Key, IntList> lists = new LinkedHashMap<>();

  /** Under the same ids, the listed nodes' transforms relative to their anchors. */
  private final Nodes relative;

  private Instancing(Model model) {
    this.model = model;
    this.nodes = model.nodes();
    findAnchors();
    relative = findLists();
    lists.values().removeIf(list -> list.size() < 2);
    lists.values().forEach(list -> IntStream.of(list.toArray()).forEach(listed::set));
  }

  /** The same picture from fewer nodes. Apply it last: it renumbers them. */
  public static Model batch(Model model) {
    Instancing instancing = new Instancing(model);
    return instancing.lists.isEmpty() ? model : instancing.rebuild();
  }

  /** What {@link #batch} leaves out. */
  public static List<String> losses(Model model) {
    int count = new Instancing(model).listed.cardinality();
    return count == 0
        ? List.of()
        : List.of("the names and groups of %,d instances".formatted(count));
  }

  private void findAnchors() {
    nodes.rests().forEachRow(anchors::set);
    for (Kind user : List.of(Kind.SKIN, Kind.ANIMATION)) {
      Table table = model.table(user);
      table.ids().forEach(id -> References.forEach(user, table.get(id).json(), this::anchor));
    }
    BitSet shown = new BitSet();
    for (Scene scene : model.scenes()) {
      scene.roots().stream().filter(shown::get).forEach(anchors::set);
      scene.roots().forEach(shown::set);
    }
  }

  private void anchor(Kind kind, int id) {
    if (kind == Kind.NODE) {
      anchors.set(id);
    }
  }

  private Nodes findLists() {
    NodesEditor places = nodes.edit();
    int[] anchorAbove = new int[nodes.size()];
    IntList candidates = new IntList();
    BitSet seen = new BitSet();
    Matrix4x3f narrow = new Matrix4x3f();
    for (int scene = 0; scene < Math.max(model.scenes().size(), 1); scene++) {
      int top = ~scene;
      Ids roots = model.scenes().isEmpty() ? model.roots() : model.scenes().get(scene).roots();
      Placements.walk(
          nodes,
          Ids.of(roots.stream().filter(root -> !seen.get(root))),
          (node, place) -> {
            seen.set(node);
            int parent = nodes.parent(node);
            anchorAbove[node] =
                parent < 0 ? top : anchors.get(parent) ? parent : anchorAbove[parent];
            if (anchors.get(node)) {
              place.identity();
            } else if (nodes.mesh(node) >= 0 && place.determinant() > 0) {
              places.setLocal(node, narrow.set(place.get(new float[12])));
              candidates.add(node);
            }
          });
    }
    Nodes result = places.build();
    for (int node : candidates.toArray()) {
      if (result.bases().get(node) == null) {
        lists
            .computeIfAbsent(new Key(anchorAbove[node], nodes.mesh(node)), _ -> new IntList())
            .add(node);
      }
    }
    return result;
  }

  /**
   * Each node's new id; -1 for a listed one with nothing left below it, and for an emptied group.
   */
  private int[] newIds() {
    boolean keepAll = !Extensions.present(model).stream().allMatch(Extensions::isKnown);
    BitSet kept = new BitSet();
    for (int node = 0; node < nodes.size(); node++) {
      boolean counts = nodes.mesh(node) >= 0 || nodes.children(node).isEmpty();
      if (keepAll || anchors.get(node) || (counts && !listed.get(node))) {
        for (int above = node; above >= 0 && !kept.get(above); above = nodes.parent(above)) {
          kept.set(above);
        }
      }
    }
    int[] ids = new int[nodes.size()];
    for (int node = 0, next = 0; node < ids.length; node++) {
      ids[node] = kept.get(node) ? next++ : -1;
    }
    return ids;
  }

  private Model rebuild() {
    int[] ids = newIds();
    UnaryOperator<Ids> renumber = old -> Ids.of(old.stream().map(n -> ids[n]).filter(n -> n >= 0));
    ModelEditor out =
        new Model(Nodes.EMPTY, model.scenes(), model.scene(), model.tables(), model.root()).edit();
    int[] kept = IntStream.range(0, ids.length).filter(node -> ids[node] >= 0).toArray();
    for (int node : kept) {
      out.nodes()
          .setMesh(out.nodes().addCopy(nodes, node), listed.get(node) ? -1 : nodes.mesh(node));
    }
    Map<Integer, IntList> added = new HashMap<>();
    lists.forEach((key, list) ->
        added.computeIfAbsent(key.anchor(), _ -> new IntList()).add(addList(key, list, out)));
    IntFunction<int[]> below = anchor -> added.getOrDefault(anchor, new IntList()).toArray();
    for (int node : kept) {
      out.nodes()
          .setChildren(ids[node], renumber.apply(nodes.children(node)).plus(below.apply(node)));
    }
    for (int index = 0; index < out.scenes().size(); index++) {
      Scene scene = out.scenes().get(index);
      out.scenes()
          .set(index, scene.withRoots(renumber.apply(scene.roots()).plus(below.apply(~index))));
    }
    for (Kind user : List.of(Kind.SKIN, Kind.ANIMATION)) {
      for (int id : model.table(user).ids().toArray()) {
        JsonObject json = model.table(user).get(id).json();
        out.set(
            user,
            id,
            new Entry(References.renumber(user, json, (k, n) -> k == Kind.NODE ? ids[n] : n)));
      }
    }
    // A reader that ignored the lists would show one instance of each.
    out.setRoot(Extensions.require(out.root(), NAME));
    return out.build();
  }

  private int addList(Key key, IntList list, ModelEditor out) {
    int[] members = list.toArray();
    JsonObject attributes =
        JsonObject.EMPTY.with("TRANSLATION", addAccessor(relative.translations(), members, out));
    if (!IntStream.of(members).allMatch(relative.rotations()::isDefault)) {
      attributes = attributes.with("ROTATION", addAccessor(relative.rotations(), members, out));
    }
    if (!IntStream.of(members).allMatch(relative.scales()::isDefault)) {
      attributes = attributes.with("SCALE", addAccessor(relative.scales(), members, out));
    }
    int node = out.nodes().add();
    out.nodes().setMesh(node, key.mesh());
    String name = model.table(Kind.MESH).get(key.mesh()).name();
    if (!name.isEmpty()) {
      out.nodes().setName(node, name);
    }
    JsonObject extension = JsonObject.EMPTY.with("attributes", attributes);
    out.nodes()
        .setRest(node, JsonObject.EMPTY.update("extensions", all -> all.with(NAME, extension)));
    return node;
  }

  private static int addAccessor(FloatColumn column, int[] members, ModelEditor out) {
    ByteBuffer bytes = ByteBuffer.allocate(members.length * column.width() * Float.BYTES);
    FloatBuffer numbers = bytes.order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer();
    for (int node : members) {
      numbers.put(column.chunk(node), column.offset(node), column.width());
    }
    return out.add(
        Kind.ACCESSOR,
        JsonObject.EMPTY
            .with("bufferView", out.add(Kind.VIEW, JsonObject.EMPTY, Blob.of(bytes.array())))
            .with("componentType", Component.FLOAT.code())
            .with("count", members.length)
            .with("type", "VEC" + column.width()));
  }
}
