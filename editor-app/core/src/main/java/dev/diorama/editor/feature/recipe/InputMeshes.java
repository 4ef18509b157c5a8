package dev.diorama.editor.feature.recipe;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.LongIntMap;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.spatial.MeshBvh;
import dev.diorama.editor.spatial.Ray;
import dev.diorama.editor.spatial.World;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * The meshes of some nodes and of those under them, hidden or not, as a recipe sees them: from its
 * group, and without its own instances or those of a recipe that comes after it.
 */
public final class InputMeshes {
  /** One mesh, and where it lies in the group's space. */
  public record Placed(int mesh, Matrix4x3dc place, Matrix4x3dc toMesh, Bounds box, long hash) {}

  /**
   * Where a vertical line meets one.
   *
   * @param normal turned upwards
   * @param isTop whether the face itself looks up
   */
  public record SurfaceHit(Vector3dc point, Vector3dc normal, boolean isTop) {}

  private static final Vector3dc DOWN = new Vector3d(0, -1, 0);

  private final World world;
  private final List<Placed> all = new ArrayList<>();

  public InputMeshes(World world, int root, Ids nodes) {
    this(world, root, nodes, _ -> false);
  }

  /** Without the instances of some recipes, whose shapes the caller knows better. */
  public InputMeshes(World world, int root, Ids nodes, IntPredicate isKnown) {
    this.world = world;
    Document document = world.document();
    Matrix4x3d toRoot = world.matrix(root, new Matrix4x3d()).invert();
    // A bit set would be as large as the scene.
    LongIntMap seen = new LongIntMap(nodes.size());
    RecipeGraph graph = new RecipeGraph(document);
    Map<Integer, Boolean> read = new HashMap<>();
    IntPredicate isRead =
        maker -> read.computeIfAbsent(maker, _ -> !isKnown.test(maker) && graph.reads(root, maker));
    document
        .nodes()
        .descend(
            Ids.of(nodes.stream().filter(node -> node >= 0)),
            node -> {
              if (node == root
                  || seen.get(node) >= 0
                  || !world.isPresent(node)
                  || Recipes.maker(document, node) == root
                  || (document.is(Flag.GENERATED, node)
                      && !isRead.test(document.nodes().parent(node)))) {
                return false;
              }
              seen.put(node, 0);
              int mesh = document.nodes().mesh(node);
              if (mesh >= 0) {
                Matrix4x3d place =
                    toRoot.mul(world.matrix(node, new Matrix4x3d()), new Matrix4x3d());
                Bounds box = world.meshBounds(mesh).transformed(place);
                if (!box.isEmpty()) {
                  all.add(
                      new Placed(
                          mesh,
                          place,
                          place.invert(new Matrix4x3d()),
                          box,
                          InputHash.START
                              .with(document.key(EntityType.of(Kind.MESH), mesh))
                              .with(place)
                              .value()));
                }
              }
              return true;
            });
  }

  public List<Placed> all() {
    return all;
  }

  public Bounds meshBounds(Placed placed) {
    return world.meshBounds(placed.mesh());
  }

  /** The same whatever their order. */
  public static long hash(List<Placed> some) {
    return some.stream().mapToLong(Placed::hash).sum();
  }

  /** The first face of a mesh that is met going down from a point. */
  public @Nullable SurfaceHit below(Placed placed, double x, double y, double z) {
    Bounds box = placed.box();
    if (!box.contains(x, box.minY(), z) || y < box.minY() || !placed.toMesh().isFinite()) {
      return null;
    }
    // It begins clear of a flat top.
    Ray fall = new Ray(new Vector3d(x, Math.min(y, box.maxY()) + 1e-4, z), DOWN);
    MeshBvh.Hit meshHit =
        world
            .meshBvh(placed.mesh())
            .intersect(fall.transformed(placed.toMesh()), Double.POSITIVE_INFINITY, _ -> true);
    return meshHit == null
        ? null
        : new SurfaceHit(
            fall.at(meshHit.distance()), meshHit.normal(placed.place(), DOWN), meshHit.isFront());
  }
}
