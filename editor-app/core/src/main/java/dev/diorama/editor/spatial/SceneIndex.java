package dev.diorama.editor.spatial;

import dev.diorama.assets.column.Chunked;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.Table;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.joml.Matrix4x3d;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * A world's instances, indexed for rays. It is immutable, and has a tree for each chunk of rows, so
 * {@link #update} builds anew only where something moved. Any thread may use it.
 */
public final class SceneIndex {
  public static final SceneIndex EMPTY = new SceneIndex(World.EMPTY, List.of());

  /** A mesh with fewer triangles is indexed too quickly for a click to feel it. */
  private static final int LARGE_MESH = 5_000;

  private final World world;
  private final List<Bvh> chunks;

  /** Made by the first query, since a drag replaces most indexes unasked. */
  private volatile @Nullable Bvh overChunks;

  private SceneIndex(World world, List<Bvh> chunks) {
    this.world = world;
    this.chunks = chunks;
  }

  private Bvh overChunks() {
    Bvh known = overChunks;
    if (known == null) {
      known = new Bvh(0, chunks.size(), chunk -> chunks.get(chunk).bounds());
      overChunks = known;
    }
    return known;
  }

  /** That of the document which a draft last settled on. */
  public static SceneIndex of(Draft draft) {
    return WorldCache.of(draft.context()).index(World.of(draft));
  }

  /** The index of another world, at a cost that goes by what differs, on all cores. */
  public SceneIndex update(World next) {
    if (next.equals(world)) {
      return this;
    }
    Table table = next.document().model().table(Kind.MESH);
    Table oldTable = world.document().model().table(Kind.MESH);
    BitSet reshaped = new BitSet();
    oldTable.entries().forEachChange(table.entries(), reshaped::set);
    boolean sameShapes = reshaped.get(0, Math.min(table.size(), oldTable.size())).isEmpty();
    Nodes nodes = next.document().nodes();
    IntPredicate isReshaped = node -> nodes.mesh(node) >= 0 && reshaped.get(nodes.mesh(node));

    BitSet bent = next.deformedSince(world);
    Bvh[] trees = new Bvh[Math.ceilDiv(nodes.size(), Chunked.ROWS)];
    IntList stale = new IntList();
    for (int chunk = 0; chunk < trees.length; chunk++) {
      int first = chunk * Chunked.ROWS;
      if (chunk < chunks.size()
          && shares(next, first)
          && (bent.isEmpty() || bent.get(first, first + Chunked.ROWS).isEmpty())
          && (sameShapes || !anyInChunk(first, isReshaped))) {
        trees[chunk] = chunks.get(chunk);
      } else {
        stale.add(chunk);
      }
    }
    IntStream.of(stale.toArray())
        .parallel()
        .forEach(chunk -> trees[chunk] = index(next, chunk * Chunked.ROWS));
    return new SceneIndex(next, Arrays.asList(trees));
  }

  private static boolean anyInChunk(int first, IntPredicate test) {
    for (int node = first; node < first + Chunked.ROWS; node++) {
      if (test.test(node)) {
        return true;
      }
    }
    return false;
  }

  private boolean shares(World next, int row) {
    return world.versions().shares(next.versions(), row)
        && world.states().shares(next.states(), row)
        && world.document().nodes().meshes().shares(next.document().nodes().meshes(), row);
  }

  private static Bvh index(World world, int first) {
    Matrix4x3d scratch = new Matrix4x3d();
    return new Bvh(
        first,
        Math.min(first + Chunked.ROWS, world.document().nodes().size()),
        node -> world.isShown(node) ? world.bounds(node, scratch) : Bounds.EMPTY);
  }

  /** Indexes the large meshes of the scene now, which the first ray to reach each would else do. */
  public void prepareMeshes() {
    Document document = world.document();
    BitSet placed = new BitSet();
    chunks.forEach(chunk -> chunk.items().map(document.nodes()::mesh).forEach(placed::set));
    placed.stream().filter(this::isLarge).forEach(world::meshBvh);
  }

  private boolean isLarge(int mesh) {
    var slots = world.document().model().mesh(mesh);
    return slots.stream().mapToLong(slot -> slot.shape().triangleCount()).sum() >= LARGE_MESH;
  }

  /** How many meshes are placed in the shown scene. */
  public int instances() {
    return chunks.stream().mapToInt(Bvh::size).sum();
  }

  /** The box around all that is shown. */
  public Bounds bounds() {
    return overChunks().bounds().union(world.bounds(world.shownEmitters().stream()));
  }

  public World world() {
    return world;
  }

  /** Visits the instances whose boxes meet this one. */
  public void forEachIntersecting(Bounds box, IntConsumer action) {
    overChunks()
        .forEach(
            box::intersects,
            (_, chunk) ->
                chunks.get(chunk).forEach(box::intersects, (_, node) -> action.accept(node)));
  }

  /** Visits the instances whose middles are seen within a rectangle of the picture. */
  public void forEachWithin(Projection view, Vector2dc from, Vector2dc to, IntConsumer action) {
    SelectionFrustum frustum = new SelectionFrustum(view, from, to);
    ObjIntConsumer<Bounds> testing =
        (box, node) -> {
          if (frustum.holdsMiddleOf(box)) {
            action.accept(node);
          }
        };
    overChunks()
        .forEach(
            frustum::intersects,
            (box, chunk) -> {
              if (frustum.contains(box)) {
                chunks.get(chunk).items().forEach(action);
              } else {
                chunks.get(chunk).forEach(frustum::intersects, testing);
              }
            });
  }

  /** Of the instances in view that pass a test, those whose boxes are nearest to the camera. */
  public Ids nearest(Projection view, int most, IntPredicate among) {
    SelectionFrustum frustum =
        new SelectionFrustum(view, new Vector2d(), new Vector2d(view.width(), view.height()));
    Vector3dc eye = view.camera().eye();
    Nearest nearest = new Nearest(most);
    Predicate<Bounds> isWanted =
        box -> nearest.wants(distance(box, eye)) && frustum.intersects(box);
    ObjIntConsumer<Bounds> offering =
        (box, node) -> {
          if (among.test(node)) {
            nearest.offer(node, distance(box, eye));
          }
        };
    // The nearest chunks rule out most of the others.
    chunks.stream()
        .sorted(Comparator.comparingDouble(chunk -> distance(chunk.bounds(), eye)))
        .forEachOrdered(chunk -> chunk.forEach(isWanted, offering));
    return nearest.nodes();
  }

  private static double distance(Bounds box, Vector3dc point) {
    return box.min().max(point).min(box.max()).distance(point);
  }

  /** The first triangle along the ray. Faces that are culled from its side let it through. */
  public Optional<PickResult> pick(Ray ray) {
    return pick(ray, _ -> true);
  }

  /** The same among some of the instances. */
  public Optional<PickResult> pick(Ray ray, IntPredicate among) {
    Search search = new Search(ray, among);
    overChunks()
        .nearest(
            ray,
            Double.POSITIVE_INFINITY,
            (chunk, limit) -> chunks.get(chunk).nearest(ray, limit, search));
    return Optional.ofNullable(search.first).map(search::hit);
  }

  /** From the mesh's undeformed triangles to the world. */
  private Matrix4x3d placeOf(int node) {
    Rig rig = world.rig(node);
    return rig == null
        ? world.matrix(node, new Matrix4x3d())
        : rig.rigidTransform(world, new Matrix4x3d());
  }

  private final class Search implements Bvh.Probe {
    private final Ray ray;
    private final IntPredicate among;
    private MeshBvh.@Nullable Hit first;
    private int firstNode;

    Search(Ray ray, IntPredicate among) {
      this.ray = ray;
      this.among = among;
    }

    @Override
    public double nearest(int node, double limit) {
      MeshBvh.Hit meshHit = among.test(node) ? intersect(node, limit) : null;
      if (meshHit == null) {
        return limit;
      }
      first = meshHit;
      firstNode = node;
      return meshHit.distance();
    }

    private MeshBvh.@Nullable Hit intersect(int node, double limit) {
      Document document = world.document();
      Ray local = ray.transformed(placeOf(node).invert());
      if (!local.origin().isFinite() || !local.direction().isFinite()) {
        return null;
      }
      MeshBvh triangles = world.meshBvh(document.nodes().mesh(node));
      return triangles.intersect(
          local,
          limit,
          slot -> {
            int material = document.look(node).slot(slot).base(triangles.primitive(slot));
            return Material.isDoubleSided(document.model().field(Kind.MATERIAL, material));
          });
    }

    private PickResult hit(MeshBvh.Hit meshHit) {
      Matrix4x3d place = placeOf(firstNode);
      Vector3d point = ray.at(meshHit.distance());
      Vector3d vertex =
          meshHit.corners().stream()
              .map(corner -> place.transformPosition(corner, new Vector3d()))
              .min(Comparator.comparingDouble(point::distanceSquared))
              .orElseThrow();
      return new PickResult(
          firstNode, meshHit.slot(), point, meshHit.normal(place, ray.direction()), vertex);
    }
  }
}
