package dev.diorama.render.pass;

import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.material.Sampler.Filter;
import dev.diorama.assets.material.Sampler.Wrap;
import dev.diorama.render.api.Lighting;
import dev.diorama.render.api.View;
import dev.diorama.render.scene.DrawState;
import dev.diorama.render.scene.GpuScene;
import dev.diorama.render.scene.RenderLayer;
import dev.diorama.render.vk.Attachments;
import dev.diorama.render.vk.CommandEncoder;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuImage;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GraphicsState.BlendMode;
import dev.diorama.render.vk.GrowableBuffer;
import dev.diorama.render.vk.ImageSampler;
import dev.diorama.render.vk.PipelineLayout;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.ShaderStruct;
import dev.diorama.shaders.Shader;
import java.util.List;
import org.joml.Matrix4fc;
import org.joml.Matrix4x3f;
import org.joml.Matrix4x3fc;
import org.joml.Vector2f;
import org.joml.Vector2fc;

/**
 * The sun's shadow pass: draws the depth of opaque and masked primitives into each cascade of one
 * atlas.
 */
final class ShadowPass implements GpuResource {
  /** See lighting.glsl. */
  record ShadowData(long cascades, Matrix4x3fc toLightSpace, Vector2fc depth, int count, float side)
      implements ShaderStruct {}

  private static final int MIN_SIDE = 512;
  private static final int MAX_SIDE = 4096;
  private static final Sampler PCF =
      new Sampler(Filter.LINEAR, Filter.LINEAR, Sampler.Mipmaps.NONE, Wrap.CLAMP, Wrap.CLAMP);

  private final Gpu gpu;
  private final GpuCulling culling;
  private final HardwareRasterizer rasterizer;
  private final VisibilityBuffer visibility;
  private final DrawQueue casters;
  private final GrowableBuffer table;
  private final ImageSampler sampler;
  private final RenderTarget atlas;
  private final RenderTarget placeholder;

  ShadowPass(Gpu gpu, Pipelines pipelines, GpuCulling culling) {
    this.gpu = gpu;
    this.culling = culling;
    rasterizer = new HardwareRasterizer(gpu, pipelines);
    visibility = new VisibilityBuffer(gpu, pipelines);
    casters = new DrawQueue(gpu, List.of(RenderLayer.OPAQUE), DrawQueue.Order.ANY, false);
    table = new GrowableBuffer(gpu);
    sampler = new ImageSampler(gpu, PCF, ImageSampler.Usage.SHADOW);
    atlas = new RenderTarget(gpu);
    placeholder = new RenderTarget(gpu);
  }

  ShadowData record(GpuScene scene, View view, Lighting lighting) {
    if (view.shadowed()
        && lighting.sunlight().lengthSquared() > 0
        && !lighting.shadowBounds().isEmpty()) {
      int side = side(view);
      var cascades = new ShadowCascades(view, lighting.toSun(), lighting.shadowBounds(), side);
      int count = cascades.cascades().size();
      if (count > 0) {
        long address = table.fill(cascades.cascades()).address();
        GpuImage depths = atlas.ensure(count * side, side, RenderTarget.DEPTH, 1);
        for (int i = 0; i < count; i++) {
          Matrix4fc toClip = cascades.toClip(cascades.cascades().get(i));
          draw(
              scene,
              CullView.ofSun(scene, view, toClip, side, visibility.maxWidth(scene, side, side, 1)),
              depths,
              i);
          gpu.timeline().submitPartial();
        }
        gpu.commands().bind(PipelineLayout.Sampled.SHADOWS, depths, sampler);
        return new ShadowData(address, cascades.toLightSpace(), cascades.depth(), count, side);
      }
    }
    gpu.commands()
        .bind(
            PipelineLayout.Sampled.SHADOWS,
            placeholder.ensure(1, 1, RenderTarget.DEPTH, 1),
            sampler);
    return new ShadowData(0, new Matrix4x3f(), new Vector2f(), 0, 0);
  }

  @Override
  public void close() {
    visibility.close();
    casters.close();
    table.close();
    atlas.close();
    placeholder.close();
    gpu.timeline().retire(sampler);
  }

  /** About two texels for each of the picture's rows. */
  private int side(View view) {
    int max = Math.min(MAX_SIDE, gpu.limits().imageSide() / ShadowCascades.MAX_COUNT);
    return Math.min(Math.max(Integer.highestOneBit(3 * view.height()), MIN_SIDE), max);
  }

  private void draw(GpuScene scene, CullView cullView, GpuImage depths, int index) {
    culling.fill(casters, scene, cullView, null);
    // The compute rasteriser overwrites every cascade, even an empty one. Without it the atlas is
    // cleared.
    boolean usesCompute = cullView.maxComputeWidth() > 0;
    var target = new Attachments(null, depths, null, index == 0 && !usesCompute);
    var style =
        new HardwareRasterizer.Style(
            Shader.SURFACE_DEPTH,
            false,
            BlendMode.SHADOW_DEPTH,
            List.of(),
            target.formats(),
            cullView.toClip());
    int side = depths.description().height();
    if (usesCompute) {
      visibility.drawShadow(casters, scene, cullView, depths, index * side);
    }
    CommandEncoder commands = gpu.commands();
    commands.render(
        target,
        () -> {
          commands.setViewport(index * side, side, side);

          rasterizer.draw(casters, scene, style, DrawState::castsShadow);
        });
  }
}
