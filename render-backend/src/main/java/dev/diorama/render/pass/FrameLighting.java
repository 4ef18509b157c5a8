package dev.diorama.render.pass;

import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.material.Sampler.Filter;
import dev.diorama.assets.material.Sampler.Wrap;
import dev.diorama.assets.model.Lens;
import dev.diorama.render.api.Atmosphere;
import dev.diorama.render.api.Lighting;
import dev.diorama.render.api.PrefilteredEnvironment;
import dev.diorama.render.api.View;
import dev.diorama.render.pass.ClusteredLights.LightClusters;
import dev.diorama.render.pass.ShadowPass.ShadowData;
import dev.diorama.render.scene.GpuScene;
import dev.diorama.render.vk.CommandEncoder;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuBuffer;
import dev.diorama.render.vk.GpuImage;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.ImageSampler;
import dev.diorama.render.vk.PassBinding;
import dev.diorama.render.vk.ScalarLayout;
import dev.diorama.render.vk.ShaderStruct;
import java.util.List;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * A frame's lighting set-up: renders the shadow maps, builds the light clusters, and binds them
 * with the environment map for the passes that follow.
 */
final class FrameLighting implements GpuResource {
  /** See lighting.glsl. */
  record LightData(
      ShadowData shadows,
      LightClusters punctual,
      IrradianceSh irradiance,
      Vector2fc rotation,
      float environmentIntensity,
      float roughestLevel,
      Vector3fc toSun,
      Vector3fc sunlight,
      float exposure,
      boolean skyBackground,
      int debugView,
      Vector3fc ambient,
      Vector3fc fogColour,
      float fogDensity)
      implements ShaderStruct {}

  /** The environment map that is on the GPU. */
  record LoadedEnvironment(
      PrefilteredEnvironment source, GpuImage image, IrradianceSh irradiance) {}

  private static final Sampler EQUIRECTANGULAR =
      new Sampler(Filter.LINEAR, Filter.LINEAR, Sampler.Mipmaps.LINEAR, Wrap.REPEAT, Wrap.CLAMP);

  private final Gpu gpu;
  private final GpuBuffer data;
  private final ImageSampler sampler;
  private final ShadowPass shadows;
  private final ClusteredLights lights;
  private @Nullable LoadedEnvironment loaded;

  FrameLighting(Gpu gpu, VisibilityPass visibility) {
    this.gpu = gpu;
    data = new GpuBuffer(gpu, GpuBuffer.Usage.DEVICE, ScalarLayout.of(LightData.class).size());
    sampler = new ImageSampler(gpu, EQUIRECTANGULAR, ImageSampler.Usage.EXPLICIT_LOD);
    shadows = new ShadowPass(gpu, visibility);
    lights = new ClusteredLights(gpu, visibility);
  }

  void record(GpuScene scene, View view, FrameData frame, Lighting lighting) {
    LoadedEnvironment environment = load(lighting.environment());
    float exposure = lighting.exposure();
    Atmosphere atmosphere = lighting.atmosphere();
    var light =
        new LightData(
            shadows.record(scene, view, lighting),
            lights.record(scene, view, frame, view.lit() ? lighting.lights() : List.of(), exposure),
            environment.irradiance(),
            new Vector2f(
                (float) Math.cos(lighting.rotation()), (float) Math.sin(lighting.rotation())),
            lighting.environmentIntensity() * exposure,
            environment.source().roughestLevel(),
            lighting.toSun(),
            lighting.sunlight().mul(exposure, new Vector3f()),
            exposure,
            view.background() instanceof View.Background.Sky,
            debugView(view.mode()),
            atmosphere.ambient().mul(exposure, new Vector3f()),
            atmosphere.fogColour().mul(exposure, new Vector3f()),
            view.lit() && view.lens() instanceof Lens.Perspective ? atmosphere.fogDensity() : 0);
    CommandEncoder commands = gpu.commands();
    commands.write(data, light);
    commands.barrier();
    commands.bind(PassBinding.LIGHTING, data);
    commands.bind(PassBinding.ENVIRONMENT, environment.image(), sampler);
    // The shaders declare it even without transmission, so some image must be bound.
    commands.bind(PassBinding.TRANSMISSION, environment.image(), sampler);
  }

  @Override
  public void close() {
    unload();
    lights.close();
    shadows.close();
    gpu.timeline().retire(sampler);
    gpu.timeline().retire(data);
  }

  LoadedEnvironment load(PrefilteredEnvironment source) {
    if (loaded == null || !loaded.source().equals(source)) {
      unload();
      loaded =
          new LoadedEnvironment(
              source,
              GpuImage.of(gpu, source.specularMips()),
              IrradianceSh.of(source.irradianceSource()));
    }
    return loaded;
  }

  /** See debug-views.glsl. */
  private static int debugView(View.Mode mode) {
    return switch (mode) {
      case LIT, UNLIT -> 0;
      case WIREFRAME -> 1;
      case NORMALS -> 2;
      case UV_CHECKER -> 3;
    };
  }

  private void unload() {
    if (loaded != null) {
      gpu.timeline().retire(loaded.image());
      loaded = null;
    }
  }
}
