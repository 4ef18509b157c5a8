package dev.diorama.assets.gltf;

import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.light.BakeExtension;
import dev.diorama.assets.mesh.Regions;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.NodesEditor;
import dev.diorama.assets.model.References;
import dev.diorama.assets.model.Scene;
import java.util.BitSet;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Static batching: finds the nodes that are only placed meshes, which an export may instance or
 * merge.
 *
 * <p>A node that is more, being animated, say, or having extras, is an anchor. It stays as it is,
 * and whatever replaces the nodes below it goes below it. The nodes that are left are loose, unless
 * they are mirrored or sheared, or are the shape of the collision that an anchor has.
 */
public final class BatchableNodes {
  private final Model model;
  private final Nodes nodes;
  private final BitSet anchors = new BitSet();
  private final int[] above;
  private final Nodes relative;
  private final Ids loose;

  /** Only the nodes in {@code allowed} can be loose. */
  public BatchableNodes(Model model, BitSet allowed) {
    this.model = model;
    nodes = model.nodes();
    above = new int[nodes.size()];
    findAnchors();
    IntList placed = new IntList();
    Nodes places = place(allowed, placed);
    relative = places;
    loose = placed.toIds().mapped(node -> places.bases().get(node) == null ? node : -1);
  }

  /** In the order of the tree. */
  public Ids loose() {
    return loose;
  }

  /** A node's nearest anchor, or {@code ~scene} for the top of a scene. */
  public int above(int node) {
    return above[node];
  }

  /** Under the same ids, the loose nodes' transforms relative to their anchors. */
  public Nodes relative() {
    return relative;
  }

  /**
   * The origin of the {@link Regions region} in which a loose node lies, relative to its anchor.
   */
  public Vector3dc region(int node) {
    return Regions.originOf(relative.translation(node, new Vector3d()));
  }

  /**
   * Starts a model in which these loose nodes have no mesh. Those with nothing left below them go,
   * as do the groups that this empties.
   */
  public BatchedModel regroup(BitSet emptied) {
    BitSet wanted = (BitSet) anchors.clone();
    if (!Extensions.unknown(model).isEmpty()) {
      // It may refer to nodes by index.
      wanted.set(0, nodes.size());
    }
    for (int node = emptied.nextClearBit(0);
        node < nodes.size();
        node = emptied.nextClearBit(node + 1)) {
      if (nodes.mesh(node) >= 0 || nodes.children(node).isEmpty()) {
        wanted.set(node);
      }
    }
    return new BatchedModel(model, nodes.withAncestors(wanted), emptied);
  }

  private void findAnchors() {
    nodes
        .rests()
        .forEachRow(node -> anchors.set(node, !BakeExtension.isOnlyPlace(nodes.rest(node))));
    Model.NAMING_NODES.forEach(kind -> anchors.or(model.namedBy(kind)));
    // What a property links to must still be there.
    nodes.forEachDistinctRest(
        node -> References.to(Kind.NODE, Kind.NODE, nodes.rest(node)).forEach(anchors::set));
    // A level of detail takes the place of a whole subtree, and a collider the shape of one.
    BitSet named = model.namedBy(Kind.NODE);
    nodes
        .rests()
        .forEachRow(node -> {
          if (NodeLods.has(nodes, node)) {
            named.set(node);
          }
        });
    nodes.descend(
        nodes.tops(named),
        node -> {
          anchors.set(node);
          return true;
        });
    BitSet shown = new BitSet();
    for (Scene scene : model.scenes()) {
      scene.roots().stream().filter(shown::get).forEach(anchors::set);
      scene.roots().forEach(shown::set);
    }
  }

  /**
   * Whether a node's meshes make up one collision shape. Mesh collision leaves each its own, in a
   * batch too. A node that does not say goes by its parent.
   */
  private static boolean isOneShape(JsonObject rest, boolean parent) {
    Json setting = collisionOf(rest);
    return setting == null
        ? parent
        : !setting.equals(Json.of("none")) && !setting.equals(Json.of("mesh"));
  }

  /** What a node says of its collision, if anything. */
  public static @Nullable Json collisionOf(JsonObject rest) {
    return rest.isEmpty() ? null : rest.object("extras").object("diorama").get("collision");
  }

  private Nodes place(BitSet allowed, IntList placed) {
    NodesEditor places = nodes.edit();
    BitSet seen = new BitSet();
    BitSet colliding = new BitSet();
    // The transforms to their nearest anchor of the parents whose own space is not that anchor's.
    Column.Editor<Matrix4x3dc> displaced = Column.<Matrix4x3dc>empty().edit();
    Matrix4x3d place = new Matrix4x3d();
    Vector3d scale = new Vector3d();
    for (int scene = 0; scene < Math.max(model.scenes().size(), 1); scene++) {
      int top = ~scene;
      Ids roots = model.scenes().isEmpty() ? model.roots() : model.scenes().get(scene).roots();
      nodes.descend(
          Ids.of(roots.stream().filter(root -> !seen.get(root))),
          node -> {
            seen.set(node);
            int parent = nodes.parent(node);
            above[node] = parent < 0 ? top : anchors.get(parent) ? parent : above[parent];
            colliding.set(node, isOneShape(nodes.rest(node), parent >= 0 && colliding.get(parent)));
            if (anchors.get(node)) {
              return true;
            }
            Matrix4x3dc space = displaced.get(parent);
            if (!nodes.children(node).isEmpty() && (space != null || nodes.hasTransform(node))) {
              displaced.set(node, transformIn(space, node, new Matrix4x3d()));
            }
            if (nodes.mesh(node) < 0 || !allowed.get(node) || colliding.get(node)) {
              return true;
            }
            if (space == null && hasUnitRotation(node)) {
              if (nodes.scale(node, scale).x * scale.y * scale.z > 0) {
                placed.add(node);
              }
            } else if (transformIn(space, node, place).determinant() > 0) {
              places.setLocal(node, place);
              placed.add(node);
            }
            return true;
          });
    }
    return places.build();
  }

  private boolean hasUnitRotation(int node) {
    return Math.abs(nodes.rotation(node, new Quaterniond()).lengthSquared() - 1) <= 1e-6;
  }

  private Matrix4x3d transformIn(@Nullable Matrix4x3dc space, int node, Matrix4x3d dest) {
    nodes.local(node, dest);
    return space == null ? dest : space.mul(dest, dest);
  }
}
