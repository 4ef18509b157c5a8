package dev.diorama.editor.spatial;

import dev.diorama.assets.column.Chunked;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Table;
import dev.diorama.editor.document.Document;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.joml.Matrix4x3f;

/**
 * A world's instances, indexed for rays. It is immutable, and has a tree for each chunk of rows, so
 * {@link #update} builds anew only where something moved. Any thread may use it.
 */
public final class SceneIndex {
  public static final SceneIndex EMPTY = new SceneIndex(World.EMPTY, List.of(), new Memo<>());

  /** A mesh with fewer triangles is indexed too quickly for a click to feel it. */
  private static final int LARGE_MESH = 5_000;

  private final World world;
  private final List<BoxTree> chunks;
  private final Memo<List<Triangles>> meshes;

  private SceneIndex(World world, List<BoxTree> chunks, Memo<List<Triangles>> meshes) {
    this.world = world;
    this.chunks = chunks;
    this.meshes = meshes;
  }

  /** The index of another world, at a cost that goes by what differs. */
  public SceneIndex update(World next) {
    if (next.equals(world)) {
      return this;
    }
    Table table = next.document().model().table(Kind.MESH);
    Table oldTable = world.document().model().table(Kind.MESH);
    BitSet reshaped = new BitSet();
    oldTable.entries().forEachChange(table.entries(), reshaped::set);
    boolean sameShapes = reshaped.get(0, Math.min(table.size(), oldTable.size())).isEmpty();

    List<BoxTree> trees = new ArrayList<>();
    for (int first = 0; first < next.document().nodes().size(); first += Chunked.ROWS) {
      boolean kept = sameShapes && trees.size() < chunks.size() && shares(next, first);
      trees.add(kept ? chunks.get(trees.size()) : index(next, first));
    }
    return new SceneIndex(next, trees, meshes.update(table));
  }

  private boolean shares(World next, int row) {
    return world.matrices().shares(next.matrices(), row)
        && world.states().shares(next.states(), row)
        && world.document().nodes().meshes().shares(next.document().nodes().meshes(), row);
  }

  private static BoxTree index(World world, int first) {
    return new BoxTree(
        first,
        first + Chunked.ROWS,
        node -> world.isShown(node) ? world.bounds(node) : Bounds.EMPTY);
  }

  /** Indexes the large meshes of the scene now, which the first ray to reach each would else do. */
  public void prepareMeshes() {
    Document document = world.document();
    BitSet placed = new BitSet();
    chunks.forEach(chunk -> chunk.items().map(document.nodes()::mesh).forEach(placed::set));
    placed.stream().filter(this::isLarge).forEach(this::triangles);
  }

  private boolean isLarge(int mesh) {
    var slots = world.document().model().mesh(mesh);
    return slots.stream().mapToLong(slot -> slot.shape().triangleCount()).sum() >= LARGE_MESH;
  }

  private List<Triangles> triangles(int mesh) {
    return meshes.get(
        mesh, _ -> world.document().model().mesh(mesh).stream().map(Triangles::new).toList());
  }

  /** How many meshes are placed in the shown scene. */
  public int instances() {
    return chunks.stream().mapToInt(BoxTree::size).sum();
  }

  /** The box around all that is shown. */
  public Bounds bounds() {
    return chunks.stream().map(BoxTree::bounds).reduce(Bounds.EMPTY, Bounds::union);
  }

  /** The first triangle along the ray. Faces that are culled from its side let it through. */
  public Optional<Hit> pick(Ray ray) {
    int[] found = {-1};
    BoxTree.Probe probe =
        (node, limit) -> {
          float distance = meet(ray, node, limit);
          found[0] = distance < limit ? node : found[0];
          return distance;
        };
    float nearest = Float.POSITIVE_INFINITY;
    for (BoxTree chunk : chunks) {
      nearest = chunk.nearest(ray, nearest, probe);
    }
    return found[0] < 0 ? Optional.empty() : Optional.of(new Hit(found[0], ray.at(nearest)));
  }

  private float meet(Ray ray, int node, float limit) {
    Document document = world.document();
    Ray local = ray.transformed(world.matrix(node, new Matrix4x3f()).invert());
    if (!local.origin().isFinite() || !local.direction().isFinite()) {
      return limit;
    }
    List<Triangles> slots = triangles(document.nodes().mesh(node));
    float nearest = limit;
    for (int slot = 0; slot < slots.size(); slot++) {
      int material = document.look(node).slot(slot).base(slots.get(slot).primitive());
      nearest =
          slots
              .get(slot)
              .nearest(local, nearest, () -> document.model().material(material).doubleSided());
    }
    return nearest;
  }
}
