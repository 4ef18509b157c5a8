package dev.diorama.render.pass;

import dev.diorama.render.api.Lighting;
import dev.diorama.render.api.View;
import dev.diorama.render.scene.GpuScene;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GrowableBuffer;
import dev.diorama.render.vk.ShaderStruct;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4x3f;
import org.joml.Matrix4x3fc;

/**
 * The sun's shadow pass: keeps a shadow map for each cascade, and draws what has become stale in
 * it.
 */
final class ShadowPass implements GpuResource {
  /** See lighting.glsl. */
  record ShadowData(long cascades, Matrix4x3fc toLightSpace, int count, int side)
      implements ShaderStruct {}

  private static final int MIN_SIDE = 512;
  private static final int MAX_SIDE = 4096;

  /** So that a camera which hovers at a cascade's step does not have it drawn again and again. */
  private static final long SPARE_CASCADES = 1;

  private final Gpu gpu;
  private final VisibilityPass visibility;
  private final ShadowMapCache maps;
  private final GrowableBuffer table;

  ShadowPass(Gpu gpu, VisibilityPass visibility) {
    this.gpu = gpu;
    this.visibility = visibility;
    maps = new ShadowMapCache(gpu);
    table = new GrowableBuffer(gpu);
  }

  ShadowData record(GpuScene scene, View view, Lighting lighting) {
    maps.invalidate(scene.changes());
    var none = new ShadowData(0, new Matrix4x3f(), 0, 0);
    if (!view.shadowed()
        || !lighting.sunShadows()
        || lighting.sunlight().lengthSquared() == 0
        || scene.clusters().bounds().isEmpty()) {
      return none;
    }
    // About two texels for each of the picture's rows.
    int side = Math.clamp(Integer.highestOneBit(3 * view.height()), MIN_SIDE, MAX_SIDE);
    var cascades = new ShadowCascades(view, lighting.toSun(), scene.clusters().bounds(), side);
    List<ShadowCascades.Cascade> entries = new ArrayList<>();
    for (ShadowMap map : maps.retain(cascades.keys(), SPARE_CASCADES * side * side)) {
      if (map.update(scene, visibility)) {
        gpu.timeline().submitPartial();
      }
      entries.add(cascades.entry(entries.size(), map.address()));
    }
    return entries.isEmpty()
        ? none
        : new ShadowData(
            table.fill(entries).address(), cascades.toLightSpace(), entries.size(), side);
  }

  @Override
  public void close() {
    maps.close();
    table.close();
  }
}
