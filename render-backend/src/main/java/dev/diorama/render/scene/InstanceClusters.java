package dev.diorama.render.scene;

import dev.diorama.assets.column.Ids;
import dev.diorama.render.vk.Pipelines;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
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
public final class InstanceClusters {
  /** One group of threads culls one cluster. */
  public static final int NODES = Pipelines.GROUP_SIZE;

  /**
   * Relative to a box's coordinates. The GPU rounds differently, so this test must be conservative.
   */
  private static final float MARGIN = 1e-4f;

  /** The indices of the clusters that passed, and their primitives in the layers asked for. */
  public record Visible(Ids clusters, int primitives) {}

  private final class Cluster {
    final Vector3f min = new Vector3f(Float.POSITIVE_INFINITY);
    final Vector3f max = new Vector3f(Float.NEGATIVE_INFINITY);
    final int[] primitivesPerLayer = new int[MeshTable.LAYERS];

    /** A skinned mesh's box changes with its pose, so its cluster is never culled. */
    boolean unbounded;

    void add(int mesh, Vector3fc low, Vector3fc high) {
      min.min(low);
      max.max(high);
      unbounded |= meshes.isDeformed(mesh);
      meshes.addPrimitives(mesh, primitivesPerLayer);
    }

    int primitives(List<RenderLayer> layers) {
      int sum = 0;
      for (int layer = layers.getFirst().index(); layer <= layers.getLast().index(); layer++) {
        sum += primitivesPerLayer[layer];
      }
      return sum;
    }

    boolean intersects(Vector4f[] planes, Vector3fc eye) {
      for (Vector4f plane : planes) {
        float inside =
            maxDistance(plane.x, min.x, max.x, eye.x())
                + maxDistance(plane.y, min.y, max.y, eye.y())
                + maxDistance(plane.z, min.z, max.z, eye.z());
        if (inside + plane.w < 0) {
          return unbounded;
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
  private final List<Cluster> clusters = new ArrayList<>();

  InstanceClusters(MeshTable meshes, InstanceTable instances) {
    this.meshes = meshes;
    this.instances = instances;
  }

  /**
   * The clusters that may have something to draw, as of the last flush.
   *
   * @param toClip from the world moved so that {@code eye} is at the origin
   * @param layers which must be consecutive
   */
  public Visible inFrustum(
      Matrix4fc toClip, Vector3fc eye, List<RenderLayer> layers, boolean onlySelected) {
    Vector4f[] planes = planesOf(toClip);
    IntPredicate wanted = onlySelected ? instances::anySelectedIn : _ -> true;
    IntStream.Builder visible = IntStream.builder();
    int primitives = 0;
    for (int index = 0; index < clusters.size(); index++) {
      Cluster cluster = clusters.get(index);
      int own = cluster.primitives(layers);
      if (own > 0 && wanted.test(index) && cluster.intersects(planes, eye)) {
        visible.add(index);
        primitives += own;
      }
    }
    return new Visible(Ids.of(visible.build()), primitives);
  }

  void flush() {
    BitSet stale = instances.takeChangedClusters();
    while (clusters.size() < stale.length()) {
      clusters.add(new Cluster());
    }
    IntStream.of(stale.stream().toArray())
        .parallel()
        .forEach(index -> {
          Cluster cluster = new Cluster();
          instances.visit(index * NODES, (index + 1) * NODES, cluster::add);
          clusters.set(index, cluster);
        });
  }

  /**
   * The frustum planes, as in culling.glsl. JOML's are normalised, which fails for an infinite far
   * plane.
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
