package dev.diorama.editor.export.godot;

import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.NodesEditor;
import dev.diorama.assets.model.Scene;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.gameplay.Collision;
import dev.diorama.editor.gameplay.Collision.Fit;
import dev.diorama.editor.gameplay.CollisionBody;
import dev.diorama.editor.gameplay.CollisionMesh;
import dev.diorama.editor.gameplay.Collisions;
import dev.diorama.editor.gameplay.ExtrasValue;
import dev.diorama.editor.spatial.JacobiSvd;
import dev.diorama.editor.spatial.World;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.joml.Matrix3d;
import org.joml.Matrix4x3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/**
 * Gives each solid node a child whose name tells Godot to make a static body of it.
 *
 * <p>The node's own name could carry {@code -col}, but Godot keeps shapes by mesh and hands them to
 * every later user of that mesh, whatever its name. A child with a mesh of its own is exact, and
 * leaves the names that scripts and animations go by alone.
 */
final class GodotBodies {
  /** The triangles that shapes for single stretches may add up to. */
  private static final int BUDGET = 2_000_000;

  private static final float EVEN = 1e-3f;
  private static final String CONCAVE = "-colonly";
  private static final String CONVEX = "-convcolonly";

  /** A body in a space that is turned and stretched from its node's. */
  private record Fitted(CollisionBody body, Matrix4x3d space) {}

  private final Model model;
  private final ModelEditor result;
  private final World world;
  private final Map<CollisionBody, CollisionMesh> shells = new HashMap<>();
  private final Map<Fitted, Integer> meshes = new HashMap<>();
  private long spent;

  private GodotBodies(Model model, World world) {
    this.model = model;
    this.world = world;
    result = model.edit();
  }

  static Model add(Model model, Consumer<String> cautions) {
    Document document = Document.of(model);
    Collisions collisions = new Collisions(document);
    if (!collisions.areUsed()) {
      return model;
    }
    GodotBodies bodies = new GodotBodies(model, World.of(document));
    Nodes nodes = model.nodes();
    Column.Editor<Collision> reaching = Column.<Collision>empty().edit();
    nodes.descend(
        document.roots(),
        node -> {
          if (GodotNames.isMoving(nodes, node)) {
            // It would collide with a static body inside it, and fly off.
            return false;
          }
          Collision own = collisions.own(node);
          Collision collision = own != null ? own : reaching.get(nodes.parent(node));
          reaching.set(node, collision);
          bodies.add(
              node,
              collisions.body(
                  node, Objects.requireNonNullElse(collision, Fit.NONE), bodies.world::meshPlace));
          return true;
        });
    // The bodies say it now, and the mesh that a setting names would be imported for nothing.
    IdentityMemo<JsonObject, JsonObject> silent =
        new IdentityMemo<>(json -> ExtrasValue.COLLISION.set(json, null));
    nodes
        .rests()
        .forEachRow(node -> bodies.result.nodes().setRest(node, silent.apply(nodes.rest(node))));
    if (bodies.spent > BUDGET) {
      cautions.accept(
          "So many solid nodes are each scaled unevenly in a way of their own that some of their"
              + " bodies stay scaled, which Godot's physics handles badly.");
    }
    return bodies.result.build();
  }

  /** No other name ends so, since {@link GodotNames} has disarmed them. */
  static boolean isBody(String name) {
    return name.endsWith(CONCAVE) || name.endsWith(CONVEX);
  }

  private void add(int node, CollisionBody body) {
    CollisionMesh shell = shells.computeIfAbsent(body, _ -> body.shell(model));
    if (shell.isEmpty()) {
      return;
    }
    NodesEditor nodes = result.nodes();
    int child = nodes.add();
    String name = model.nodes().name(node).isEmpty() ? "node_" + node : model.nodes().name(node);
    String suffix = body.fit() == Fit.MESH ? CONCAVE : CONVEX;
    nodes.setName(child, name + "_body" + suffix);
    attach(child, model.nodes().link(node, "skin") < 0 ? node : addTwin(node, name + "_solid"));
    Fitted fitted = new Fitted(body, evenSpace(node));
    if (!meshes.containsKey(fitted) && !fitted.space().equals(new Matrix4x3d())) {
      spent += shell.triangleCount();
      fitted = spent > BUDGET ? new Fitted(body, new Matrix4x3d()) : fitted;
    }
    nodes.setLocal(child, fitted.space(), Float.POSITIVE_INFINITY);
    nodes.setMesh(
        child,
        meshes.computeIfAbsent(
            fitted,
            key -> shell.transformed(key.space().invert(new Matrix4x3d())).addTo(result, "shape")));
  }

  /** Godot moves a skinned mesh under its skeleton, and version 3 drops its children on the way. */
  private int addTwin(int node, String name) {
    int twin = result.nodes().add();
    result.nodes().copyTransform(twin, model.nodes(), node);
    result.nodes().setName(twin, name);
    attach(twin, model.nodes().parent(node));
    return twin;
  }

  private void attach(int child, int parent) {
    if (parent >= 0) {
      result.nodes().setChildren(parent, result.nodes().children(parent).plus(child));
    } else {
      Scene shown = result.scenes().get(world.document().scene());
      result.scenes().set(world.document().scene(), shown.withRoots(shown.roots().plus(child)));
    }
  }

  /**
   * Godot's physics wants bodies that are scaled evenly. This is the transform under a node that
   * takes back its stretch, shear and mirroring, which go into the shape instead.
   */
  private Matrix4x3d evenSpace(int node) {
    Matrix4x3d place = world.matrix(node, new Matrix4x3d());
    Matrix3d basis =
        new Matrix3d(
            place.getColumn(0, new Vector3d()),
            place.getColumn(1, new Vector3d()),
            place.getColumn(2, new Vector3d()));
    Quaterniond turn =
        isSquare(basis)
            ? new Quaterniond()
            : new Quaterniond(JacobiSvd.orthogonalize(new Matrix3d(basis)));
    Vector3d stretch = basis.rotate(turn).getScale(new Vector3d());
    double least = stretch.get(stretch.minComponent());
    boolean mirrored = basis.determinant() < 0;
    if (!(least > 0) || (stretch.get(stretch.maxComponent()) < least * (1 + EVEN) && !mirrored)) {
      return new Matrix4x3d();
    }
    return new Matrix4x3d()
        .rotation(turn)
        .scale(
            (mirrored ? -1 : 1) / rounded(stretch.x),
            1 / rounded(stretch.y),
            1 / rounded(stretch.z));
  }

  private static boolean isSquare(Matrix3d basis) {
    for (int axis = 0; axis < 3; axis++) {
      Vector3d next = basis.getColumn((axis + 1) % 3, new Vector3d());
      if (Math.abs(basis.getColumn(axis, new Vector3d()).angleCos(next)) > EVEN / 10) {
        return false;
      }
    }
    return true;
  }

  /** To 18 bits, so that walls of one size share a shape, however each is turned. */
  private static double rounded(double length) {
    return Float.intBitsToFloat((Float.floatToIntBits((float) length) + 32) & ~63);
  }
}
