package dev.diorama.render.scene;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.diorama.assets.column.IntList;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.Pipelines;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.joml.Matrix4fc;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.joml.Vector4f;

/**
 * Coarse frustum culling on the CPU, with a bounding box for each cluster of consecutive nodes. The
 * GPU visits only the clusters that pass, and its buffers are sized by them. Nodes that were made
 * together mostly stand together.
 */
public final class InstanceClusters implements GpuResource {
  /** One group of threads culls one cluster. */
  public static final int NODES = Pipelines.GROUP_SIZE;

  /**
   * Relative to a box's coordinates. The GPU rounds differently, so this test must be conservative.
   */
  private static final float MARGIN = 1e-4f;

  private static final int LAYERS = MeshTable.LAYERS;

  /**
   * The clusters that passed.
   *
   * @param table each one's index and its first item, and then a pair with the number of items
   * @param itemsPerLayer of the forward queue, by {@link RenderLayer#index}
   */
  @SuppressWarnings("ArrayRecordComponent")
  public record Visible(int[] table, int[] itemsPerLayer) {
    public int clusters() {
      return table.length / 2 - 1;
    }

    public int items() {
      return table[table.length - 1];
    }
  }

  private record DeformedInstance(int mesh, Aabb box) {}

  private final MeshTable meshes;
  private final InstanceTable instances;
  private final ChangedRegions changes;

  /**
   * See frame.glsl. With these, culling numbers its items in the order of their nodes, and needs no
   * prefix sum.
   */
  private final GpuTable itemOffsets;

  /** By cluster, the instances whose boxes change with their poses. */
  private final Map<Integer, List<DeformedInstance>> deformed = new ConcurrentHashMap<>();

  // Flat arrays, since each view visits every cluster, and there may be tens of thousands.
  private float[] centresAndExtents = {};
  private int[] primitives = {};
  private int[] primitivesPerLayer = {};
  private int count;
  private Bounds bounds = Bounds.EMPTY;

  InstanceClusters(Gpu gpu, MeshTable meshes, InstanceTable instances, ChangedRegions changes) {
    this.meshes = meshes;
    this.instances = instances;
    this.changes = changes;
    itemOffsets = new GpuTable(gpu, 2 * Integer.BYTES);
  }

  /** The box around all instances, as of the last flush. */
  public Bounds bounds() {
    return bounds;
  }

  /**
   * The clusters that may have something to draw, as of the last flush.
   *
   * @param toClip from the world moved so that {@code eye} is at the origin
   */
  public Visible inFrustum(Matrix4fc toClip, Vector3fc eye, QueueContent content) {
    Vector4f[] planes = planesOf(toClip, eye);
    IntList table = new IntList();
    int[] itemsPerLayer = new int[LAYERS];
    int items = 0;
    for (int index = 0; index < count && content != QueueContent.NOTHING; index++) {
      int opaque = primitivesPerLayer[index * LAYERS];
      int own = primitives[index] - (content == QueueContent.FORWARD ? opaque : 0);
      boolean wanted =
          content == QueueContent.OPAQUE
              ? opaque > 0
              : own > 0 && (content == QueueContent.FORWARD || instances.anySelectedIn(index));
      if (wanted && intersects(index, planes)) {
        table.add(index);
        table.add(items);
        items += own;
        for (int layer = 1; layer < LAYERS && content == QueueContent.FORWARD; layer++) {
          itemsPerLayer[layer] += primitivesPerLayer[index * LAYERS + layer];
        }
      }
    }
    table.add(0);
    table.add(items);
    return new Visible(table.toArray(), itemsPerLayer);
  }

  @Override
  public void close() {
    itemOffsets.close();
  }

  long itemOffsetAddress() {
    return itemOffsets.address();
  }

  void flush() {
    BitSet stale = instances.takeChangedClusters();
    BitSet posed = meshes.takePosed();
    if (!posed.isEmpty()) {
      deformed.keySet().stream().filter(index -> notePoses(index, posed)).forEach(stale::set);
    }
    if (stale.isEmpty()) {
      return;
    }
    count = Math.max(count, stale.length());
    if (count > primitives.length) {
      primitives = Arrays.copyOf(primitives, 2 * count);
      primitivesPerLayer = Arrays.copyOf(primitivesPerLayer, LAYERS * primitives.length);
      centresAndExtents = Arrays.copyOf(centresAndExtents, 6 * primitives.length);
    }
    int[] indices = stale.stream().toArray();
    IntStream.of(indices).forEach(index -> itemOffsets.edit(index * NODES));
    IntStream.of(indices).parallel().forEach(this::measure);
    IntStream.of(indices).forEach(index -> notePoses(index, posed));
    itemOffsets.flush();
    bounds = enclose();
  }

  private void measure(int index) {
    var min = new Vector3f(Float.POSITIVE_INFINITY);
    var max = new Vector3f(Float.NEGATIVE_INFINITY);
    int[] perLayer = new int[LAYERS];
    List<DeformedInstance> own = new ArrayList<>();
    primitives[index] = 0;
    instances.visit(
        index * NODES,
        (index + 1) * NODES,
        (node, mesh, low, high) -> {
          min.min(low);
          max.max(high);
          if (meshes.isDeformed(mesh)) {
            own.add(new DeformedInstance(mesh, new Aabb(new Vector3f(low), new Vector3f(high))));
          }
          itemOffsets.host().setAtIndex(JAVA_INT, 2L * node, primitives[index]);
          itemOffsets.host().setAtIndex(JAVA_INT, 2L * node + 1, primitives[index] - perLayer[0]);
          primitives[index] += meshes.addPrimitives(mesh, perLayer);
        });
    deformed.compute(index, (_, _) -> own.isEmpty() ? null : own);
    System.arraycopy(perLayer, 0, primitivesPerLayer, index * LAYERS, LAYERS);
    for (int axis = 0; axis < 3; axis++) {
      float margin = MARGIN * (Math.abs(min.get(axis)) + Math.abs(max.get(axis)));
      centresAndExtents[6 * index + axis] = (min.get(axis) + max.get(axis)) / 2;
      centresAndExtents[6 * index + 3 + axis] = (max.get(axis) - min.get(axis)) / 2 + margin;
    }
  }

  /** A cluster whose box has overflowed is left out. */
  private Bounds enclose() {
    var min = new Vector3d(Double.POSITIVE_INFINITY);
    var max = new Vector3d(Double.NEGATIVE_INFINITY);
    var corner = new Vector3d();
    float[] c = centresAndExtents;
    for (int at = 0; at < 6 * count; at += 6) {
      if (primitives[at / 6] > 0 && Float.isFinite(c[at + 3] + c[at + 4] + c[at + 5])) {
        min.min(corner.set(c[at] - c[at + 3], c[at + 1] - c[at + 4], c[at + 2] - c[at + 5]));
        max.max(corner.set(c[at] + c[at + 3], c[at + 1] + c[at + 4], c[at + 2] + c[at + 5]));
      }
    }
    return Bounds.between(min, max);
  }

  private boolean intersects(int index, Vector4f[] planes) {
    float[] c = centresAndExtents;
    int at = 6 * index;
    for (Vector4f plane : planes) {
      float reach =
          Math.abs(plane.x) * c[at + 3]
              + Math.abs(plane.y) * c[at + 4]
              + Math.abs(plane.z) * c[at + 5];
      if (plane.x * c[at] + plane.y * c[at + 1] + plane.z * c[at + 2] + plane.w + reach < 0) {
        return false;
      }
    }
    return true;
  }

  /**
   * Adds the boxes of a cluster's instances of these meshes to the changed regions, and says
   * whether it has any.
   */
  private boolean notePoses(int index, BitSet posed) {
    boolean any = false;
    for (DeformedInstance instance : deformed.getOrDefault(index, List.of())) {
      if (posed.get(instance.mesh())) {
        changes.add(instance.box());
        any = true;
      }
    }
    return any;
  }

  /**
   * The frustum planes in the world, as in box-tests.glsl. JOML's are normalised, which fails for
   * an infinite far plane.
   */
  private static Vector4f[] planesOf(Matrix4fc toClip, Vector3fc eye) {
    Vector4f w = toClip.getRow(3, new Vector4f());
    Vector4f[] planes = new Vector4f[6];
    for (int axis = 0; axis < 3; axis++) {
      Vector4f row = toClip.getRow(axis, new Vector4f());
      planes[2 * axis] = w.sub(row, new Vector4f());
      planes[2 * axis + 1] = axis < 2 ? row.add(w) : row;
    }
    for (Vector4f plane : planes) {
      plane.w +=
          MARGIN * eye.length() * Vector3f.length(plane.x, plane.y, plane.z)
              - eye.dot(plane.x, plane.y, plane.z);
    }
    return planes;
  }
}
