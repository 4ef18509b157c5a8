package dev.diorama.render.pass;

import dev.diorama.render.scene.GpuScene;
import dev.diorama.render.scene.InstanceClusters;
import dev.diorama.render.scene.QueueContent;
import dev.diorama.render.vk.CommandEncoder;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuBuffer;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GrowableBuffer;
import dev.diorama.render.vk.PassBinding;
import dev.diorama.render.vk.ScalarLayout;
import dev.diorama.render.vk.ShaderStruct;
import org.joml.Matrix4fc;
import org.joml.Vector2i;
import org.joml.Vector2ic;
import org.joml.Vector3fc;

/**
 * A draw queue (render list): the items that a view may show, and the draws that {@link GpuCulling}
 * makes of them. An item is one primitive of one instance.
 */
final class DrawQueue implements GpuResource {
  /** See view.glsl. */
  record ViewData(
      long items,
      DepthTarget target,
      Matrix4fc toClip,
      Vector3fc eye,
      Vector2ic rows,
      int trianglesPerJob)
      implements ShaderStruct {}

  record Item(int node, int primitiveAndMirror, int lod) implements ShaderStruct {}

  /**
   * A thread of the compute rasteriser takes several triangles, but a GPU needs this many threads
   * to be busy.
   */
  private static final int ENOUGH_JOBS = 1 << 20;

  private static final int MAX_TRIANGLES_PER_JOB = 16;

  private final Gpu gpu;
  private final GpuBuffer viewData;
  private final GrowableBuffer items;
  private final GrowableBuffer clusters;

  /** What a queue was last opened for. */
  record Contents(
      GpuScene scene,
      CullView view,
      QueueContent content,
      InstanceClusters.Visible visible,
      long clusters) {
    boolean isEmpty() {
      return visible.items() == 0;
    }
  }

  DrawQueue(Gpu gpu) {
    this.gpu = gpu;
    viewData = new GpuBuffer(gpu, GpuBuffer.Usage.DEVICE, ScalarLayout.of(ViewData.class).size());
    items = new GrowableBuffer(gpu);
    clusters = new GrowableBuffer(gpu);
  }

  /**
   * Culls the instance clusters, makes room for their items, and binds the view for all that
   * follows.
   */
  Contents open(GpuScene scene, CullView view, QueueContent content) {
    InstanceClusters.Visible visible =
        scene.clusters().inFrustum(view.rowsToClip(), view.eye(), content);
    CommandEncoder commands = gpu.commands();
    long address =
        items.scratch((long) visible.items() * ScalarLayout.of(Item.class).size()).address();
    commands.write(
        viewData,
        new ViewData(
            address,
            view.target(),
            view.toClip(),
            view.eye(),
            new Vector2i(view.firstRow(), view.lastRow()),
            trianglesPerJob(scene)));
    long table = clusters.fill(visible.table()).address();
    commands.barrier();
    commands.bind(PassBinding.VIEW, viewData);
    return new Contents(scene, view, content, visible, table);
  }

  @Override
  public void close() {
    gpu.timeline().retire(viewData);
    items.close();
    clusters.close();
  }

  private int trianglesPerJob(GpuScene scene) {
    return gpu.limits().lavapipe()
        ? MAX_TRIANGLES_PER_JOB
        : Math.clamp(scene.meshes().placedTriangles() / ENOUGH_JOBS, 1, MAX_TRIANGLES_PER_JOB);
  }
}
