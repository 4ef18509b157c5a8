package dev.diorama.editor.feature.gameplay;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.Role;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.feature.gameplay.Collision.Fit;
import dev.diorama.editor.feature.recipe.Recipes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.jspecify.annotations.Nullable;

/**
 * Resolves each node's collision. A node with no setting inherits its parent's, except that a
 * placed model inherits nothing from the group that it lies in. A recipe's group sets it for each
 * of its instances, present and future.
 */
public record Collisions(Document document) {
  /** Whether any node has a collision setting. */
  public boolean areUsed() {
    boolean[] found = {false};
    Nodes nodes = document.nodes();
    nodes.rests().forEachRow(node -> found[0] = found[0] || own(node) != null);
    return found[0];
  }

  public @Nullable Collision own(int node) {
    return Collision.in(document.nodes().rest(node));
  }

  /** Null if the node inherits from its parent. */
  public @Nullable Collision setting(int node) {
    Collision own = own(node);
    return own != null || !isPlacementRoot(node) ? own : inherited(node);
  }

  private boolean isPlacementRoot(int node) {
    return document.template(node) >= 0 && document.whole(node) == node;
  }

  /** A part that was taken out of its model stays as solid as it was in it. */
  private Collision ofTemplate(int node) {
    return of(document.nodes().parent(document.template(node))) instanceof Fit fit ? fit : Fit.NONE;
  }

  /** The node whose {@link #setting} reaches this one, or -1. */
  public int holder(int node) {
    int above = node;
    while (above >= 0 && setting(above) == null) {
      above = document.nodes().parent(above);
    }
    return above;
  }

  public Collision of(int node) {
    int holder = holder(node);
    return holder < 0 ? Fit.NONE : Objects.requireNonNull(setting(holder));
  }

  /** What the node would collide as without a setting of its own. */
  public Collision inherited(int node) {
    int parent = document.nodes().parent(node);
    if (!isPlacementRoot(node)) {
      return of(parent);
    }
    Collision ofRecipe = document.is(Flag.GENERATED, node) ? own(parent) : null;
    return ofRecipe != null ? ofRecipe : ofTemplate(node);
  }

  /** The nodes that store a selection's setting: for a plain group, the models inside. */
  public BitSet settingNodes(Selection selection) {
    Nodes nodes = document.nodes();
    BitSet found = new BitSet();
    selection.stream()
        .forEach(node -> {
          if (Recipes.RESULTS.has(document, node)) {
            found.set(node);
            nodes.children(node).stream()
                .filter(child ->
                    !document.isDeleted(child)
                        && (own(child) != null
                            || (isPlacementRoot(child) && !document.is(Flag.GENERATED, child))))
                .forEach(found::set);
          } else if (!canStoreSetting(node)) { // A selected group further down has its own turn.
            nodes.descend(
                nodes.children(node),
                row -> {
                  boolean open = !document.isDeleted(row) && !selection.contains(row);
                  if (open && canStoreSetting(row)) {
                    found.set(row);
                  }
                  return open && !found.get(row);
                });
          } else if (!goesWithItsModel(node, selection)) {
            found.set(node);
          }
        });
    return found;
  }

  private boolean canStoreSetting(int node) {
    return document.nodes().mesh(node) >= 0
        || document.template(node) >= 0
        || document.isTemplate(node)
        || own(node) != null
        || Role.VOLUME.isOf(document.nodes().rest(node));
  }

  private boolean goesWithItsModel(int node, Selection selection) {
    int whole = document.whole(node);
    return whole != node && selection.contains(whole) && own(node) == null;
  }

  /**
   * The body that lies in a node's space. With {@link Fit#MESH} each mesh has its own, and so moves
   * with its part; any other is the holder's alone.
   *
   * @param collision what the node collides as
   * @param meshPlace where a node's mesh lies in that node's space, which a skin can change
   */
  public CollisionBody body(int node, Collision collision, IntFunction<Matrix4x3dc> meshPlace) {
    if (collision != Fit.MESH && setting(node) == null) {
      return CollisionBody.NONE;
    }
    return switch (collision) {
      case Fit.NONE -> CollisionBody.NONE;
      case Fit.MESH -> new CollisionBody(Fit.MESH, pieces(node, _ -> false, meshPlace));
      case Fit fit -> new CollisionBody(fit, pieces(node, row -> setting(row) == null, meshPlace));
      case Collision.OfMesh(int mesh) ->
          new CollisionBody(Fit.MESH, List.of(new CollisionBody.Piece(mesh, new Matrix4x3d())));
      case Collision.OfModel(int id) ->
          document
              .library()
              .model(id)
              .map(model -> new CollisionBody(Fit.MESH, pieces(model.root(), _ -> true, meshPlace)))
              .orElse(CollisionBody.NONE);
    };
  }

  private List<CollisionBody.Piece> pieces(
      int top, IntPredicate belongs, IntFunction<Matrix4x3dc> meshPlace) {
    Nodes nodes = document.nodes();
    if (nodes.mesh(top) < 0 && Role.VOLUME.isOf(nodes.rest(top))) {
      return List.of(new CollisionBody.Piece(CollisionBody.VOLUME, new Matrix4x3d()));
    }
    List<CollisionBody.Piece> pieces = new ArrayList<>();
    Map<Integer, Matrix4x3d> places = new HashMap<>();
    nodes.descend(
        Ids.of(top),
        row -> {
          if (row != top && (document.isDeleted(row) || !belongs.test(row))) {
            return false;
          }
          Matrix4x3d place = new Matrix4x3d();
          if (row != top) {
            Objects.requireNonNull(places.get(nodes.parent(row)))
                .mul(nodes.local(row, place), place);
          }
          places.put(row, place);
          if (nodes.mesh(row) >= 0) {
            pieces.add(
                new CollisionBody.Piece(
                    nodes.mesh(row), place.mul(meshPlace.apply(row), new Matrix4x3d())));
          }
          return true;
        });
    return pieces;
  }
}
