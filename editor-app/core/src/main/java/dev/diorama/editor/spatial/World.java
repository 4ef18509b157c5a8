package dev.diorama.editor.spatial;

import dev.diorama.assets.animation.Emitter;
import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.WorldTransformWalk;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Flag;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * A document with each node's place in the world. It is immutable like the document, and {@link
 * #update} shares every chunk in which nothing moved, so worlds too are compared by identity.
 */
public final class World {
  public static final World EMPTY =
      new World(
          Document.empty(),
          Pose.rest(Nodes.EMPTY),
          WorldTransforms.NONE,
          MeshMeasures.NONE,
          Rigs.NONE,
          Column.empty());

  private final Document document;
  private final Pose pose;
  private final WorldTransforms transforms;
  private final MeshMeasures meshes;
  private final Rigs rigs;
  private final Column<Emitter> emitters;

  private World(
      Document document,
      Pose pose,
      WorldTransforms transforms,
      MeshMeasures meshes,
      Rigs rigs,
      Column<Emitter> emitters) {
    this.document = document;
    this.pose = pose;
    this.transforms = transforms;
    this.meshes = meshes;
    this.rigs = rigs;
    this.emitters = emitters;
  }

  public static World of(Document document) {
    return EMPTY.update(document);
  }

  /** That of the document which a draft last settled on. */
  public static World of(Draft draft) {
    return WorldCache.of(draft.context()).world(draft.before());
  }

  /** The world of another document's shown scene, at a cost that goes by what differs. */
  @SuppressWarnings("ReferenceEquality")
  public World update(Document next) {
    return next == document && next.roots() == transforms.roots()
        ? this
        : update(next, next.roots());
  }

  /** The same with other roots shown, such as a library model's. */
  public World update(Document next, Ids nextRoots) {
    return update(next, nextRoots, Pose.rest(next.nodes()));
  }

  /** The same document with its nodes in a pose. */
  public World in(Pose other) {
    return update(document, transforms.roots(), other);
  }

  /** The same document with its nodes where it has them. */
  @SuppressWarnings("ReferenceEquality")
  public World atRest() {
    return pose.nodes() == document.nodes() ? this : in(Pose.rest(document.nodes()));
  }

  private World update(Document next, Ids nextRoots, Pose nextPose) {
    return new World(
        next,
        nextPose,
        transforms.update(
            nextPose.nodes(),
            next.flags(),
            nextRoots,
            nextRoots.equals(next.roots()) ? Slice.heightOf(next) : Double.POSITIVE_INFINITY),
        meshes.update(next.model()),
        rigs.update(next),
        emittersOf(nextPose.nodes()));
  }

  private Column<Emitter> emittersOf(Nodes nodes) {
    Column.Editor<Emitter> next = emitters.edit();
    document
        .nodes()
        .rests()
        .forEachChange(
            nodes.rests(), Emitter::isIn, node -> next.set(node, emitterOf(nodes, node)));
    return next.build();
  }

  private static @Nullable Emitter emitterOf(Nodes nodes, int node) {
    return Emitter.isIn(nodes.rest(node))
        ? Emitter.of(JsonCursor.of("nodes", node, nodes.rest(node))).orElseThrow()
        : null;
  }

  public Document document() {
    return document;
  }

  public Pose pose() {
    return pose;
  }

  /** Null unless the node's mesh is skinned or morphed. */
  public @Nullable Rig rig(int node) {
    return rigs.byNode().get(node);
  }

  /** Where the node's undeformed mesh lies in the node's own space. Only a skin moves it. */
  public Matrix4x3dc meshPlace(int node) {
    Rig rig = rig(node);
    Matrix4x3d same = new Matrix4x3d();
    if (rig == null || !isPresent(node)) {
      return same;
    }
    Matrix4x3d place =
        matrix(node, new Matrix4x3d()).invert().mul(rig.rigidTransform(this, new Matrix4x3d()));
    // Copies of a model share their shape only if rounding does not tell them apart.
    return !place.isFinite() || place.equals(same, 1e-4) ? same : place;
  }

  /** Why skins and morph targets were ignored. */
  public List<String> rigWarnings() {
    return rigs.warnings();
  }

  /** The nodes whose meshes may be deformed otherwise than in another world. */
  public BitSet deformedSince(World before) {
    BitSet bent = new BitSet();
    rigs.byNode()
        .forEachRow(
            node -> bent.set(node, Objects.requireNonNull(rig(node)).mayDiffer(before, this)));
    rigs.byNode().forEachChange(before.rigs.byNode(), bent::set);
    return bent;
  }

  public @Nullable Emitter emitter(int node) {
    return emitters.get(node);
  }

  public Ids shownEmitters() {
    IntStream.Builder all = IntStream.builder();
    emitters.forEachRow(all);
    return Ids.of(all.build().filter(this::isShown));
  }

  /** Whether the node is in the shown scene and not deleted. Only then has it a matrix. */
  public boolean isPresent(int node) {
    return transforms.isPresent(node);
  }

  /** Whether it is present, and neither it nor anything above it is hidden. */
  public boolean isShown(int node) {
    return transforms.isShown(node);
  }

  /** Whether it, or anything above it, is locked. */
  public boolean isLocked(int node) {
    return transforms.isLocked(node);
  }

  public Vector3d origin(int node, Vector3d dest) {
    return transforms.origin(node, dest);
  }

  /** The box around these nodes' origins. */
  public Bounds origins(IntStream nodes) {
    Vector3d min = new Vector3d(Double.POSITIVE_INFINITY);
    Vector3d max = new Vector3d(Double.NEGATIVE_INFINITY);
    Vector3d origin = new Vector3d();
    nodes.forEach(node -> {
      min.min(origin(node, origin));
      max.max(origin);
    });
    return Bounds.between(min, max);
  }

  /** Visits the present nodes that have a flag, and whose origins lie in a box. */
  public void forEachOriginIn(Bounds box, Flag flag, IntConsumer action) {
    Vector3d origin = new Vector3d();
    document
        .flags()
        .forEachRow(node -> {
          if (document.is(flag, node)
              && box.contains(origin(node, origin).x, origin.y, origin.z)
              && isPresent(node)) {
            action.accept(node);
          }
        });
  }

  /** The box around what is shown of a node and all under it; if that is nothing, its origin. */
  public Bounds extent(int node) {
    Bounds[] box = {Bounds.EMPTY};
    document
        .nodes()
        .descend(
            Ids.of(node),
            row -> {
              box[0] = isShown(row) ? box[0].union(bounds(row)) : box[0];
              return isShown(row);
            });
    return box[0].isEmpty() ? Bounds.of(origin(node, new Vector3d())) : box[0];
  }

  /** The node's transform to the world; the identity for -1, the parent of a root. */
  public Matrix4x3d matrix(int node, Matrix4x3d dest) {
    return transforms.matrix(node, dest);
  }

  /** From one node's space to another's. */
  public Matrix4x3d between(int from, int to) {
    return from == to
        ? new Matrix4x3d()
        : matrix(to, new Matrix4x3d()).invert().mul(matrix(from, new Matrix4x3d()));
  }

  /** For finding the chunks and rows in which {@link #matrix} may differ between two worlds. */
  public IntColumn versions() {
    return transforms.versions();
  }

  /** For finding the chunks and rows in which {@link #isShown} may differ between two worlds. */
  public IntColumn states() {
    return transforms.states();
  }

  /** The box around a library model, in its own space. */
  public Bounds modelBounds(int root) {
    Bounds[] box = {Bounds.EMPTY};
    WorldTransformWalk.walk(
        document.nodes(),
        Ids.of(root),
        (node, place) ->
            box[0] =
                document.isDeleted(node)
                    ? box[0]
                    : box[0].union(meshBounds(document.nodes().mesh(node)).transformed(place)));
    return box[0];
  }

  /** The box around a mesh's vertices, in its own space; empty for -1. */
  public Bounds meshBounds(int mesh) {
    return meshes.bounds(mesh);
  }

  /**
   * A mesh's triangles. They are indexed when first asked for, once for all worlds that share it.
   */
  public MeshBvh meshBvh(int mesh) {
    return meshes.bvh(mesh);
  }

  /** The box around a shown node's own mesh, in the world. */
  public Bounds bounds(int node) {
    return bounds(node, new Matrix4x3d());
  }

  /** The same for a loop over many nodes, which lends a matrix to overwrite. */
  Bounds bounds(int node, Matrix4x3d scratch) {
    Rig rig = rig(node);
    return rig != null
        ? rig.bounds(this)
        : meshBounds(document.nodes().mesh(node)).transformed(matrix(node, scratch));
  }

  private Bounds withParticles(int node) {
    Emitter emitter = emitter(node);
    return emitter == null
        ? bounds(node)
        : bounds(node).union(emitter.bounds().transformed(matrix(node, new Matrix4x3d())));
  }

  /** The box around the meshes and particles of those of these nodes that are shown. */
  public Bounds bounds(IntStream nodes) {
    return nodes
        .filter(this::isShown)
        .mapToObj(this::withParticles)
        .reduce(Bounds.EMPTY, Bounds::union);
  }

  /** The box around all that is shown. */
  public Bounds bounds() {
    return bounds(IntStream.range(0, document.nodes().size()));
  }
}
