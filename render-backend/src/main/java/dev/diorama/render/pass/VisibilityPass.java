package dev.diorama.render.pass;

import dev.diorama.assets.mesh.Geometry;
import dev.diorama.render.pass.GpuCulling.Phase;
import dev.diorama.render.pass.GpuCulling.Split;
import dev.diorama.render.scene.GpuScene;
import dev.diorama.render.scene.QueueContent;
import dev.diorama.render.vk.CommandEncoder;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuBuffer;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.Pipelines;

/**
 * Draws the nearest triangle of each sample into a visibility buffer, or only its depth into a
 * shadow map. The hardware draws its share first, and the compute rasteriser adds the rest, with
 * two-phase occlusion culling if the view has a history.
 */
final class VisibilityPass implements GpuResource {
  /**
   * In pixels. A large triangle takes much bandwidth in compute, which an integrated GPU cannot
   * spare.
   */
  private static final float INTEGRATED_COMPUTE_WIDTH = 32;

  private final Gpu gpu;
  private final GpuCulling culling;
  private final DrawQueue queue;
  private final HardwareRasterizer hardware;
  private final ComputeRasterizer compute;
  private final HiZPyramid hiZ;
  private int shadowMapsDrawn;

  VisibilityPass(Gpu gpu, Pipelines pipelines, GpuCulling culling, RenderTargets targets) {
    this.gpu = gpu;
    this.culling = culling;
    queue = new DrawQueue(gpu);
    hardware = new HardwareRasterizer(gpu, pipelines, targets);
    compute = new ComputeRasterizer(gpu, pipelines);
    hiZ = new HiZPyramid(gpu, pipelines);
  }

  /**
   * Draws with no occlusion culling. {@code words} is the buffer of the view's target. The view
   * stays bound.
   */
  void draw(GpuScene scene, CullView view, GpuBuffer words, QueueContent content) {
    draw(scene, view, words, content, OcclusionHistory.Table.NONE, 0);
  }

  /**
   * Adds the triangles that pass culling to the sum at an address, and returns how many items the
   * CPU's culling left.
   */
  int draw(
      GpuScene scene,
      CullView view,
      GpuBuffer words,
      QueueContent content,
      OcclusionHistory.Table history,
      long triangles) {
    shadowMapsDrawn += view.target().isDepthOnly() ? 1 : 0;
    DrawQueue.Contents contents = queue.open(scene, view, content);
    var split = new Split(view.wireframe() ? 0 : maxComputeWidth(), history, 0, triangles);
    boolean onlyTriangles =
        content == QueueContent.OPAQUE
            || scene.batches().groups().stream()
                .allMatch(group -> group.state().topology() == Geometry.Topology.TRIANGLES);
    CommandEncoder commands = gpu.commands();
    if (contents.isEmpty() || (Float.isInfinite(split.maxComputeWidth()) && onlyTriangles)) {
      long rowBytes = view.target().rowBytes();
      commands.zero(
          words, view.firstRow() * rowBytes, (view.lastRow() - view.firstRow() + 1) * rowBytes);
      commands.barrier();

    } else {
      hardware.draw(contents, culling.byLod(contents, Phase.HARDWARE, split));
      commands.endPass(view.passName("hardware"));
    }
    if (!contents.isEmpty() && split.maxComputeWidth() > 0) {
      if (history.equals(OcclusionHistory.Table.NONE)) {
        drawInCompute(contents, Phase.COMPUTE, split);
      } else {
        drawInCompute(contents, Phase.OCCLUDERS, split);
        long pyramid = hiZ.build(view.target().size());

        drawInCompute(
            contents,
            Phase.OCCLUDEES,
            new Split(split.maxComputeWidth(), history, pyramid, triangles));
      }
    }
    return contents.visible().items();
  }

  /** How many shadow maps were drawn, whole or in part, since the last call. */
  int takeShadowMapsDrawn() {
    int count = shadowMapsDrawn;
    shadowMapsDrawn = 0;
    return count;
  }

  @Override
  public void close() {
    hiZ.close();
    compute.close();
    queue.close();
  }

  private void drawInCompute(DrawQueue.Contents contents, Phase phase, Split split) {
    GpuCulling.Draws draws = culling.byLod(contents, phase, split);
    gpu.commands().endPass(contents.view().passName("culling"));
    compute.draw(contents, draws);
  }

  private float maxComputeWidth() {

    if (!gpu.limits().int64Atomics()) {
      return 0;
    }
    return gpu.limits().integrated() ? INTEGRATED_COMPUTE_WIDTH : Float.POSITIVE_INFINITY;
  }
}
