package dev.diorama.render.scene;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.Pipelines;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4fc;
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

  /**
   * The clusters that passed.
   *
   * @param table each one's index and its first item, and then a pair with the number of items
   * @param itemsPerLayer by {@link RenderLayer#index}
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

  private final class Cluster {
    final Vector3f min = new Vector3f(Float.POSITIVE_INFINITY);
    final Vector3f max = new Vector3f(Float.NEGATIVE_INFINITY);
    final int[] primitivesPerLayer = new int[MeshTable.LAYERS];

    /** Their boxes change with their poses. */
    final List<DeformedInstance> deformed = new ArrayList<>();

    int primitives;

    void add(int node, int mesh, Vector3fc low, Vector3fc high) {
      min.min(low);
      max.max(high);
      if (meshes.isDeformed(mesh)) {
        deformed.add(new DeformedInstance(mesh, new Aabb(new Vector3f(low), new Vector3f(high))));
      }
      itemOffsets.host().setAtIndex(JAVA_INT, 2L * node, primitives);
      itemOffsets.host().setAtIndex(JAVA_INT, 2L * node + 1, primitives - opaque());
      primitives += meshes.addPrimitives(mesh, primitivesPerLayer);
    }

    int opaque() {
      return primitivesPerLayer[RenderLayer.OPAQUE.index()];
    }

    boolean intersects(Vector4f[] planes, Vector3fc eye) {
      for (Vector4f plane : planes) {
        float inside =
            maxDistance(plane.x, min.x, max.x, eye.x())
                + maxDistance(plane.y, min.y, max.y, eye.y())
                + maxDistance(plane.z, min.z, max.z, eye.z());
        if (inside + plane.w < 0) {
          return false;
        }
      }
      return true;
    }

    private static float maxDistance(float normal, float low, float high, float eye) {
      return normal * ((normal < 0 ? low : high) - eye)
          + Math.abs(normal) * MARGIN * (Math.abs(low) + Math.abs(high) + Math.abs(eye));
    }
  }

  private final MeshTable meshes;
  private final InstanceTable instances;
  private final ChangedRegions changes;
  private final List<Cluster> clusters = new ArrayList<>();

  /**
   * See frame.glsl. With these, culling numbers its items in the order of their nodes, and needs no
   * prefix sum.
   */
  private final GpuTable itemOffsets;

  InstanceClusters(Gpu gpu, MeshTable meshes, InstanceTable instances, ChangedRegions changes) {
    this.meshes = meshes;
    this.instances = instances;
    this.changes = changes;
    itemOffsets = new GpuTable(gpu, 2 * Integer.BYTES);
  }

  /**
   * The clusters that may have something to draw, as of the last flush.
   *
   * @param toClip from the world moved so that {@code eye} is at the origin
   */
  public Visible inFrustum(Matrix4fc toClip, Vector3fc eye, QueueContent content) {
    Vector4f[] planes = planesOf(toClip);
    IntStream.Builder table = IntStream.builder();
    int[] itemsPerLayer = new int[MeshTable.LAYERS];
    int firstLayer = content == QueueContent.FORWARD ? 1 : 0;
    int items = 0;
    for (int index = 0; index < clusters.size(); index++) {
      Cluster cluster = clusters.get(index);
      boolean wanted =
          switch (content) {
            case OPAQUE -> cluster.opaque() > 0;
            case SELECTED -> cluster.primitives > 0 && instances.anySelectedIn(index);
            case FORWARD -> cluster.primitives > cluster.opaque();
            case NOTHING -> false;
          };
      if (wanted && cluster.intersects(planes, eye)) {
        table.add(index).add(items);
        for (int layer = firstLayer; layer < MeshTable.LAYERS; layer++) {
          itemsPerLayer[layer] += cluster.primitivesPerLayer[layer];
          items += cluster.primitivesPerLayer[layer];
        }
      }
    }
    return new Visible(table.add(0).add(items).build().toArray(), itemsPerLayer);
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
    while (clusters.size() < stale.length()) {
      clusters.add(new Cluster());
    }
    for (int index = 0; index < clusters.size() && !posed.isEmpty(); index++) {
      if (notePoses(clusters.get(index), posed)) {
        stale.set(index);
      }
    }
    int[] indices = stale.stream().toArray();
    IntStream.of(indices).forEach(index -> itemOffsets.edit(index * NODES));
    IntStream.of(indices)
        .parallel()
        .forEach(index -> {
          Cluster cluster = new Cluster();
          instances.visit(index * NODES, (index + 1) * NODES, cluster::add);
          clusters.set(index, cluster);
        });
    IntStream.of(indices).forEach(index -> notePoses(clusters.get(index), posed));
    itemOffsets.flush();
  }

  /**
   * Adds the boxes of a cluster's instances of these meshes to the changed regions, and says
   * whether it has any.
   */
  private boolean notePoses(Cluster cluster, BitSet posed) {
    boolean any = false;
    for (DeformedInstance instance : cluster.deformed) {
      if (posed.get(instance.mesh())) {
        changes.add(instance.box());
        any = true;
      }
    }
    return any;
  }

  /**
   * The frustum planes, as in box-tests.glsl. JOML's are normalised, which fails for an infinite
   * far plane.
   */
  private static Vector4f[] planesOf(Matrix4fc toClip) {
    Vector4f w = toClip.getRow(3, new Vector4f());
    Vector4f[] planes = new Vector4f[6];
    for (int axis = 0; axis < 3; axis++) {
      Vector4f row = toClip.getRow(axis, new Vector4f());
      planes[2 * axis] = w.sub(row, new Vector4f());
      planes[2 * axis + 1] = axis < 2 ? row.add(w) : row;
    }
    return planes;
  }
}
