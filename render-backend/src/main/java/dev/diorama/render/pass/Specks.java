package dev.diorama.render.pass;

import dev.diorama.render.DeviceReport;
import dev.diorama.render.scene.Contents;
import dev.diorama.render.scene.DrawState;
import dev.diorama.render.vk.Attachments;
import dev.diorama.render.vk.Drawing;
import dev.diorama.render.vk.Drawing.Coverage;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GrowingBuffer;
import dev.diorama.render.vk.Image;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.Resource;
import dev.diorama.shaders.Shader;
import java.util.List;

/**
 * Draws the opaque and masked parts of a crowded scene in compute shaders, which drop a triangle
 * that misses every sample far sooner than a rasteriser does. Each sample keeps its nearest
 * triangle, is shaded once, and then joins the render pass with its depth.
 */
final class Specks implements Resource {

  /** With fewer triangles, the passes over the whole picture cost more than they save. */
  private static final int FEWEST_TRIANGLES = 200_000;

  /** A larger picture's hits and colours would take more than half a gigabyte. */
  private static final long MOST_SAMPLES = 4L * 3840 * 2160;

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final SpeckRaster raster;
  private final GrowingBuffer colours;

  Specks(Gpu gpu, Pipelines pipelines) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    raster = new SpeckRaster(gpu, pipelines);
    colours = new GrowingBuffer(gpu);
  }

  /** The widest instance, in pixels, that is quicker to draw here; 0 if none is. */
  float widest(Contents scene, int width, int height, int samples) {
    if (!gpu.limits().wideAtomics()
        || scene.meshes().placedTriangles() < FEWEST_TRIANGLES
        || (long) width * height > Math.min(MOST_SAMPLES / samples, Pipelines.MOST_THREADS)) {
      return 0;
    }
    // A large triangle takes much arithmetic here, which an integrated GPU cannot spare.
    return gpu.limits().lavapipe() || gpu.report().kind() == DeviceReport.Kind.DISCRETE ? 2048 : 32;
  }

  /**
   * Draws a queue's specks aside, before the render pass, and returns what adds them as its first
   * draw. If the sight has specks, that replaces the clear.
   */
  Runnable draw(
      DrawQueue queue, Contents scene, Sight sight, Surfaces.Style style, Attachments on) {
    if (!sight.hasSpecks(queue)) {
      return () -> {};
    }
    boolean coloured = style.fragment() == Shader.SURFACE_COLOUR;
    int samples = on.formats().samples();
    int pixels = sight.width() * sight.height();
    long address = colours.scratch(coloured ? (long) Long.BYTES * pixels * samples : 0).address();
    var step = raster.hits(queue, scene, sight, samples, address);
    if (coloured) {
      DrawState any = DrawState.anySpeck(scene.batches().groups());
      List<Boolean> switches =
          Surfaces.switches(any, false, gpu.limits().lavapipe(), style.lit(), style.switches());
      gpu.commands()
          .compute(
              pipelines.compute(Shader.SPECK_SHADE, switches, samples),
              step,
              Math.ceilDiv(pixels, raster.rows()),
              raster.rows());
    }
    gpu.timeline().sendAhead();
    Shader merge = coloured ? Shader.SPECK_COLOUR : Shader.SPECK_NODE;
    var drawing = Drawing.screen(Shader.SCREEN_VERTEX, merge, Coverage.REPLACES, on, samples > 1);
    return () -> gpu.commands().drawScreen(pipelines.graphics(drawing), step);
  }

  /** Replaces a part of a shadow map, from a column on, by the depths of a queue's specks. */
  void cast(DrawQueue queue, Contents scene, Sight sight, Image map, int left) {
    map.upload(raster.depths(queue, scene, sight), left, sight.width());
  }

  @Override
  public void close() {
    raster.close();
    colours.close();
  }
}
