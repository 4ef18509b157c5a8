package dev.diorama.render.scene;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.diorama.render.api.MeshHandle;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.ScalarLayout;
import dev.diorama.render.vk.ShaderStruct;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import org.joml.Matrix4x3f;
import org.joml.Matrix4x3fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Instance data: a transform and a mesh for each node, and a bit that says whether it is selected.
 */
public final class InstanceTable implements GpuResource {
  /** Only its layout is used: a million rows are written field by field, with no object each. */
  record Instance(Matrix4x3fc world, int mesh, boolean mirrored) implements ShaderStruct {}

  /**
   * Gets an instance's node, its mesh's slot and its bounds, whose vectors are reused afterwards.
   */
  interface Visitor {
    void visit(int node, int mesh, Vector3fc min, Vector3fc max);
  }

  private static final long ROW_BYTES = ScalarLayout.of(Instance.class).size();
  private static final int WORLD = ScalarLayout.of(Instance.class).offset("world");
  private static final int MESH = ScalarLayout.of(Instance.class).offset("mesh");
  private static final int MIRRORED = ScalarLayout.of(Instance.class).offset("mirrored");

  private final MeshTable meshes;
  private final ChangedRegions changes;
  private final GpuTable rows;
  private final GpuTable selectionWords;
  private final float[] matrix = new float[12];
  private BitSet changedClusters = new BitSet();
  private long[] selection = {};
  private int count;

  InstanceTable(Gpu gpu, MeshTable meshes, ChangedRegions changes) {
    this.changes = changes;
    this.meshes = meshes;
    rows = new GpuTable(gpu, Instance.class);
    selectionWords = new GpuTable(gpu, Long.BYTES);
  }

  public void place(int node, MeshHandle mesh, Matrix4x3fc world) {
    int slot = meshes.slotOf(mesh);
    if (node >= count) {
      count = node + 1;
      selectionWords.edit(node / Long.SIZE);
    }

    // InstanceClusters adds the old and new bounds of a posed mesh to the changed regions itself.
    if (meshes.isPosed(slot) && shows(node, slot) && world.isFinite()) {
      write(rows.edit(node), world);
      return;
    }
    long row = set(node, world.isFinite() ? slot : MeshTable.NONE);
    write(row, world);
    noteChange(row);
  }

  public void clear(int node) {
    if (node < count) {
      set(node, MeshTable.NONE);
    }
  }

  public void select(BitSet nodes) {
    long[] words = nodes.toLongArray();
    for (int i = 0; i < Math.max(words.length, selection.length); i++) {
      long word = i < words.length ? words[i] : 0;
      if (word != (i < selection.length ? selection[i] : 0)) {
        long offset = selectionWords.edit(i);
        selectionWords.host().set(JAVA_LONG, offset, word);
      }
    }
    selection = words;
  }

  /** One past the highest node that shows a mesh, as of the last flush. */
  public int count() {
    return count;
  }

  public boolean anySelected() {
    return selection.length > 0;
  }

  boolean anySelectedIn(int cluster) {
    int words = InstanceClusters.NODES / Long.SIZE;
    for (int i = cluster * words; i < Math.min((cluster + 1) * words, selection.length); i++) {
      if (selection[i] != 0) {
        return true;
      }
    }
    return false;
  }

  /** The clusters that have changed since the last call. */
  BitSet takeChangedClusters() {
    BitSet changed = changedClusters;
    changedClusters = new BitSet();
    return changed;
  }

  /** Visits the nodes in a range that show a mesh. Several threads may, while nothing changes. */
  void visit(int first, int end, Visitor visitor) {
    MemorySegment host = rows.host();
    float[] numbers = new float[12];
    Matrix4x3f world = new Matrix4x3f();
    Vector3f min = new Vector3f();
    Vector3f max = new Vector3f();
    for (int node = first; node < Math.min(end, count); node++) {
      int mesh = host.get(JAVA_INT, node * ROW_BYTES + MESH);
      if (mesh != MeshTable.NONE) {
        MemorySegment.copy(host, JAVA_FLOAT, node * ROW_BYTES + WORLD, numbers, 0, numbers.length);
        Aabb box = meshes.box(mesh);
        world.set(numbers).transformAab(box.min(), box.max(), min, max);
        visitor.visit(node, mesh, min, max);
      }
    }
  }

  /** Copies each node's mesh, and the twelve floats of its matrix. */
  void copyTo(int[] meshOfNode, float[] worlds) {
    for (int node = 0; node < count; node++) {
      meshOfNode[node] = rows.host().get(JAVA_INT, node * ROW_BYTES + MESH);
      MemorySegment.copy(rows.host(), JAVA_FLOAT, node * ROW_BYTES + WORLD, worlds, 12 * node, 12);
    }
  }

  void flush() {
    while (count > 0
        && rows.host().get(JAVA_INT, (count - 1) * ROW_BYTES + MESH) == MeshTable.NONE) {
      count--;
    }
    rows.flush();
    selectionWords.flush();
  }

  long rowAddress() {
    return rows.address();
  }

  long selectionAddress() {
    return selectionWords.address();
  }

  @Override
  public void close() {
    rows.close();
    selectionWords.close();
  }

  private long set(int node, int mesh) {
    changedClusters.set(node / InstanceClusters.NODES);
    long row = rows.edit(node);
    noteChange(row);
    MemorySegment host = rows.host();
    meshes.countInstances(host.get(JAVA_INT, row + MESH), -1);
    meshes.countInstances(mesh, 1);
    host.set(JAVA_INT, row + MESH, mesh);
    return row;
  }

  private void write(long row, Matrix4x3fc world) {
    MemorySegment.copy(world.get(matrix), 0, rows.host(), JAVA_FLOAT, row + WORLD, matrix.length);
    rows.host().set(JAVA_INT, row + MIRRORED, world.determinant() < 0 ? 1 : 0);
  }

  private boolean shows(int node, int mesh) {
    long row = node * ROW_BYTES;
    return row < rows.host().byteSize() && rows.host().get(JAVA_INT, row + MESH) == mesh;
  }

  private float[] worldAt(long row) {
    return rows.host().asSlice(row + WORLD, (long) Float.BYTES * matrix.length).toArray(JAVA_FLOAT);
  }

  /** Adds the bounds of what a row shows now to the changed regions. */
  private void noteChange(long row) {
    int mesh = changes.isEverything() ? MeshTable.NONE : rows.host().get(JAVA_INT, row + MESH);
    if (mesh != MeshTable.NONE) {
      changes.add(meshes.box(mesh).transformed(new Matrix4x3f().set(worldAt(row))));
    }
  }
}
