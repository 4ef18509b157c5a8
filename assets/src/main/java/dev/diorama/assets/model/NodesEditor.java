package dev.diorama.assets.model;

import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.DoubleColumn;
import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.column.Runs;
import dev.diorama.assets.column.TextColumn;
import dev.diorama.assets.json.JsonObject;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.joml.Matrix3dc;
import org.joml.Matrix4x3dc;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Makes the next version of some {@link Nodes}. For one thread. */
public final class NodesEditor {
  /** How far rotation and scale may miss a matrix, relative to the length of the axis. */
  private static final double TOLERANCE = 2e-6;

  private final IntColumn.Editor parents;
  private final Column.Editor<Ids> childLists;
  private final TextColumn.Editor names;
  private final DoubleColumn.Editor translations;
  private final DoubleColumn.Editor rotations;
  private final DoubleColumn.Editor scales;
  private final Column.Editor<Matrix3dc> bases;
  private final IntColumn.Editor meshes;
  private final Column.Editor<JsonObject> rests;
  private final double[] row = new double[4];
  private final Trs decomposed = new Trs();
  private int size;

  NodesEditor(Nodes from) {
    size = from.size();
    parents = from.parents().edit();
    childLists = from.childLists().edit();
    names = from.names().edit();
    translations = from.translations().edit();
    rotations = from.rotations().edit();
    scales = from.scales().edit();
    bases = from.bases().edit();
    meshes = from.meshes().edit();
    rests = from.rests().edit();
  }

  public int size() {
    return size;
  }

  /** Adds an empty node with no parent, and returns its id. */
  public int add() {
    return add(1);
  }

  /** Adds so many, and returns the id of the first. */
  public int add(int count) {
    Nodes.checkSize((long) size + count);
    size += count;
    return size - count;
  }

  /** Adds a node like {@code source} in {@code from}, but with no parent and no children. */
  public int addCopy(Nodes from, int source) {
    int node = add();
    copy(node, from, source, 1);
    return node;
  }

  /**
   * Makes {@code count} nodes from {@code node} on like those from {@code source} on, but for their
   * parents and children.
   */
  public void copy(int node, Nodes from, int source, int count) {

    names.copy(node, from.names(), source, count);
    copyNameless(node, from, source, count);
  }

  /** The same without their names. */
  public void copyNameless(int node, Nodes from, int source, int count) {
    translations.copy(node, from.translations(), source, count);
    rotations.copy(node, from.rotations(), source, count);
    scales.copy(node, from.scales(), source, count);
    bases.copy(node, from.bases(), source, count);
    meshes.copy(node, from.meshes(), source, count);
    rests.copy(node, from.rests(), source, count);
  }

  /**
   * Gives the copies that these runs have made their children, under the ids that they have here.
   */
  public void copyChildren(Nodes from, Runs runs, UnaryOperator<Ids> renumbered) {
    runs.forEach((node, source, count) ->
        from.childLists()
            .forEachRow(
                source,
                source + count,
                parent ->
                    setChildren(node + parent - source, renumbered.apply(from.children(parent)))));
  }

  /** Copies only the meshes of a run of nodes, under the ids that they have here. */
  public void copyMeshes(
      int node, Nodes from, int source, int count, References.Renumbering renumbering) {
    meshes.copy(node, from.meshes(), source, count);
    renumberMeshes(node, node + count, renumbering);
  }

  public void copyTransform(int node, Nodes from, int source) {
    translations.copy(node, from.translations(), source);
    rotations.copy(node, from.rotations(), source);
    scales.copy(node, from.scales(), source);
    bases.set(node, from.bases().get(source));
  }

  public DoubleColumn.Editor translations() {
    return translations;
  }

  public DoubleColumn.Editor rotations() {
    return rotations;
  }

  public DoubleColumn.Editor scales() {
    return scales;
  }

  public TextColumn.Editor names() {
    return names;
  }

  public int parent(int node) {
    return parents.get(node);
  }

  public int mesh(int node) {
    return meshes.get(node);
  }

  public Ids children(int node) {
    return Objects.requireNonNullElse(childLists.get(node), Ids.EMPTY);
  }

  /** Sets the child list. Children that it no longer names are left with no parent. */
  public void setChildren(int node, Ids children) {
    Ids before = children(node);
    childLists.set(node, children.isEmpty() ? null : children);
    if (before.isEmpty()) {
      children.forEach(child -> parents.set(child, node));
      return;
    }
    // Those that only shift are not written, so that their chunks stay shared.
    BitSet gone = new BitSet();
    before.forEachApartFrom(children, gone::set);
    children.forEachApartFrom(
        before,
        child -> {
          gone.clear(child);
          parents.set(child, node);
        });
    gone.stream().filter(child -> parent(child) == node).forEach(child -> parents.set(child, -1));
  }

  /** Sets a list of the very children that the node has, which costs nothing for each. */
  public void reorderChildren(int node, Ids children) {
    childLists.set(node, children);
  }

  public void setName(int node, String name) {
    names.set(node, name);
  }

  public void setName(int node, byte[] utf8) {
    names.set(node, utf8);
  }

  public void clearName(int node) {
    names.copy(node, TextColumn.EMPTY, 0);
  }

  /** Leaves the node with nothing but its name, its transform and its place in the tree. */
  public void strip(int node) {
    meshes.set(node, -1);
    rests.set(node, null);
  }

  /** See {@link Nodes#bases}. */
  public void setBasis(int node, @Nullable Matrix3dc basis) {
    bases.set(node, basis);
  }

  public void setMesh(int node, int mesh) {
    meshes.set(node, mesh);
  }

  public void setRest(int node, JsonObject rest) {
    rests.set(node, rest.isEmpty() ? null : rest);
  }

  /** Renumbers the meshes of the nodes from {@code first} up to {@code end}. */
  void renumberMeshes(int first, int end, References.Renumbering renumbering) {
    for (int node = first; node < end; node++) {
      if (mesh(node) >= 0) {
        meshes.set(node, renumbering.apply(Kind.MESH, mesh(node)));
      }
    }
  }

  /** Renumbers all else that the nodes from {@code first} on refer to. */
  void renumberRests(int first, References.Renumbering renumbering) {
    IdentityMemo<JsonObject, JsonObject> renumbered =
        new IdentityMemo<>(rest -> References.renumber(Kind.NODE, rest, renumbering));
    rests
        .build()
        .forEachRow(
            first,
            size,
            node -> setRest(node, renumbered.apply(Objects.requireNonNull(rests.get(node)))));
  }

  public void setTranslation(int node, Vector3dc to) {
    set(translations, node, to.x(), to.y(), to.z(), 0);
  }

  public void setRotation(int node, Quaterniondc to) {
    set(rotations, node, to.x(), to.y(), to.z(), to.w());
    bases.set(node, null);
  }

  public void setScale(int node, Vector3dc to) {
    set(scales, node, to.x(), to.y(), to.z(), 0);
    bases.set(node, null);
  }

  private void set(DoubleColumn.Editor column, int node, double x, double y, double z, double w) {
    row[0] = x;
    row[1] = y;
    row[2] = z;
    row[3] = w;
    column.set(node, row, 0);
  }

  /** Sets the transform as rotation and scale where they can express it, else as it is. */
  public void setLocal(int node, Matrix4x3dc to) {
    setLocal(node, to, TOLERANCE);
  }

  /** The same, where rotation and scale may miss the matrix by this share of an axis's length. */
  public void setLocal(int node, Matrix4x3dc to, double tolerance) {
    Vector3d former = new Vector3d(1, scales.get(node, 1), scales.get(node, 2));
    setLocal(node, decomposed.set(to, former, tolerance));
  }

  public void setLocal(int node, Trs to) {
    setTranslation(node, to.translation);
    set(rotations, node, to.rotation.x, to.rotation.y, to.rotation.z, to.rotation.w);
    set(scales, node, to.scale.x, to.scale.y, to.scale.z, 0);
    bases.set(node, to.basis());
  }

  /** The nodes as they are now. Editing may go on. */
  public Nodes build() {
    return new Nodes(
        size,
        parents.build(),
        childLists.build(),
        names.build(),
        translations.build(),
        rotations.build(),
        scales.build(),
        bases.build(),
        meshes.build(),
        rests.build());
  }
}
