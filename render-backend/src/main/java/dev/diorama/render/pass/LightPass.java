package dev.diorama.render.pass;

import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.material.Sampler.Filter;
import dev.diorama.assets.material.Sampler.Wrap;
import dev.diorama.render.Lighting;
import dev.diorama.render.Surroundings;
import dev.diorama.render.View;
import dev.diorama.render.pass.LampGrid.LampData;
import dev.diorama.render.pass.ShadowPass.ShadowData;
import dev.diorama.render.scene.Contents;
import dev.diorama.render.vk.Bindings;
import dev.diorama.render.vk.Buffer;
import dev.diorama.render.vk.Commands;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.Image;
import dev.diorama.render.vk.ImageSampler;
import dev.diorama.render.vk.Layout;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.Resource;
import dev.diorama.render.vk.Struct;
import java.util.List;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Gets a frame's light ready, and binds it for the passes that follow. */
final class LightPass implements Resource {
  /** See light.glsl. */
  record LightData(
      ShadowData shadows,
      LampData lamps,
      Ambience ambience,
      Vector2fc turn,
      float strength,
      float roughestLevel,
      Vector3fc toSun,
      Vector3fc sunlight,
      float exposure)
      implements Struct {}

  /** The surroundings that the device holds. */
  record Loaded(Surroundings source, Image image, Ambience ambience) {}

  private static final Sampler AROUND =
      new Sampler(Filter.LINEAR, Filter.LINEAR, Sampler.Mipmaps.LINEAR, Wrap.REPEAT, Wrap.CLAMP);

  private final Gpu gpu;
  private final Buffer data;
  private final ImageSampler sampler;
  private final ShadowPass shadows;
  private final LampGrid lamps;
  private @Nullable Loaded loaded;

  LightPass(Gpu gpu, Pipelines pipelines, Culling culling) {
    this.gpu = gpu;
    data = new Buffer(gpu, Buffer.Use.DEVICE, Layout.of(LightData.class).size());
    sampler = new ImageSampler(gpu, AROUND, ImageSampler.Use.LOOKUP);
    shadows = new ShadowPass(gpu, pipelines, culling);
    lamps = new LampGrid(gpu);
  }

  LightData record(Contents scene, View view, FrameData frame, Lighting lighting) {
    Loaded around = load(lighting.surroundings());
    float exposure = lighting.exposure();
    var light =
        new LightData(
            shadows.record(scene, view, lighting),
            lamps.record(view, frame, view.lit() ? lighting.lamps() : List.of(), exposure),
            around.ambience(),
            new Vector2f((float) Math.cos(lighting.turn()), (float) Math.sin(lighting.turn())),
            lighting.strength() * exposure,
            around.source().roughestLevel(),
            lighting.toSun(),
            lighting.sunlight().mul(exposure, new Vector3f()),
            exposure);
    Commands commands = gpu.commands();
    commands.write(data, light);
    commands.barrier();
    commands.bindLight(data);
    commands.bind(Bindings.Sampled.ENVIRONMENT, around.image(), sampler);
    // The shaders name it even when there is no glass, so any image must stand there.
    commands.bind(Bindings.Sampled.BEHIND, around.image(), sampler);
    return light;
  }

  @Override
  public void close() {
    unload();
    lamps.close();
    shadows.close();
    gpu.timeline().retire(sampler);
    gpu.timeline().retire(data);
  }

  Loaded load(Surroundings source) {
    if (loaded == null || !loaded.source().equals(source)) {
      unload();
      loaded =
          new Loaded(source, Image.of(gpu, source.reflections()), Ambience.of(source.coarse()));
    }
    return loaded;
  }

  private void unload() {
    if (loaded != null) {
      gpu.timeline().retire(loaded.image());
      loaded = null;
    }
  }
}
