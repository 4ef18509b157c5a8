package dev.diorama.render.pass;

import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.material.Sampler.Filter;
import dev.diorama.assets.material.Sampler.Wrap;
import dev.diorama.render.Lighting;
import dev.diorama.render.View;
import dev.diorama.render.scene.Contents;
import dev.diorama.render.scene.DrawState;
import dev.diorama.render.scene.Layer;
import dev.diorama.render.vk.Attachments;
import dev.diorama.render.vk.Bindings;
import dev.diorama.render.vk.Commands;
import dev.diorama.render.vk.Drawing.Coverage;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GrowingBuffer;
import dev.diorama.render.vk.Image;
import dev.diorama.render.vk.ImageSampler;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.Resource;
import dev.diorama.render.vk.Struct;
import dev.diorama.shaders.Shader;
import java.util.List;
import org.joml.Matrix4fc;
import org.joml.Matrix4x3f;
import org.joml.Matrix4x3fc;
import org.joml.Vector2f;
import org.joml.Vector2fc;

/** Draws the depth of all that is opaque or masked, as the sun sees it, into each cascade. */
final class ShadowPass implements Resource {
  /** See light.glsl. */
  record ShadowData(long cascades, Matrix4x3fc toSunSpace, Vector2fc depth, int count, float side)
      implements Struct {}

  private static final int SMALLEST_SIDE = 512;
  private static final int LARGEST_SIDE = 4096;
  private static final Sampler SMOOTH =
      new Sampler(Filter.LINEAR, Filter.LINEAR, Sampler.Mipmaps.NONE, Wrap.CLAMP, Wrap.CLAMP);

  private final Gpu gpu;
  private final Culling culling;
  private final Surfaces surfaces;
  private final Specks specks;
  private final DrawQueue casters;
  private final GrowingBuffer table;
  private final ImageSampler sampler;
  private final Target map;
  private final Target unused;

  ShadowPass(Gpu gpu, Pipelines pipelines, Culling culling) {
    this.gpu = gpu;
    this.culling = culling;
    surfaces = new Surfaces(gpu, pipelines);
    specks = new Specks(gpu, pipelines);
    casters = new DrawQueue(gpu, List.of(Layer.SOLID), DrawQueue.Order.ANY, false);
    table = new GrowingBuffer(gpu);
    sampler = new ImageSampler(gpu, SMOOTH, ImageSampler.Use.SHADOW);
    map = new Target(gpu);
    unused = new Target(gpu);
  }

  ShadowData record(Contents scene, View view, Lighting lighting) {
    if (view.shadowed()
        && lighting.sunlight().lengthSquared() > 0
        && !lighting.extent().isEmpty()) {
      int side = side(view);
      var cascades = new Cascades(view, lighting.toSun(), lighting.extent(), side);
      int count = cascades.squares().size();
      if (count > 0) {
        long address = table.fill(cascades.squares()).address();
        Image depths = map.fit(count * side, side, Target.DEPTH, 1);
        for (int i = 0; i < count; i++) {
          Matrix4fc toClip = cascades.toClip(cascades.squares().get(i));
          draw(
              scene,
              Sight.ofSun(scene, view, toClip, side, specks.widest(scene, side, side, 1)),
              depths,
              i);
          gpu.timeline().sendAhead();
        }
        gpu.commands().bind(Bindings.Sampled.SHADOWS, depths, sampler);
        return new ShadowData(address, cascades.toSunSpace(), cascades.depth(), count, side);
      }
    }
    gpu.commands().bind(Bindings.Sampled.SHADOWS, unused.fit(1, 1, Target.DEPTH, 1), sampler);
    return new ShadowData(0, new Matrix4x3f(), new Vector2f(), 0, 0);
  }

  @Override
  public void close() {
    specks.close();
    casters.close();
    table.close();
    map.close();
    unused.close();
    gpu.timeline().retire(sampler);
  }

  /** About two texels for each of the picture's rows. */
  private int side(View view) {
    int most = Math.min(LARGEST_SIDE, gpu.limits().imageSide() / Cascades.MOST);
    return Math.min(Math.max(Integer.highestOneBit(3 * view.height()), SMALLEST_SIDE), most);
  }

  private void draw(Contents scene, Sight sight, Image depths, int index) {
    culling.fill(casters, scene, sight, null);
    // Every cascade gets the depths of its specks, even if there are none, or else all are cleared.
    boolean hasSpecks = sight.speckWidth() > 0;
    var target = new Attachments(null, depths, null, index == 0 && !hasSpecks);
    var style =
        new Surfaces.Style(
            Shader.SURFACE_DEPTH,
            false,
            Coverage.SHADOW,
            List.of(),
            target.formats(),
            sight.toClip());
    int side = depths.shape().height();
    if (hasSpecks) {
      specks.cast(casters, scene, sight, depths, index * side);
    }
    Commands commands = gpu.commands();
    commands.render(
        target,
        () -> {
          commands.confine(index * side, side, side);

          surfaces.draw(casters, scene, style, DrawState::castsShadow);
        });
  }
}
