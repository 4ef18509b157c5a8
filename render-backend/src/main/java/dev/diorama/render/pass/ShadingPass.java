package dev.diorama.render.pass;

import dev.diorama.assets.material.Material;
import dev.diorama.render.api.View;
import dev.diorama.render.scene.DrawState;
import dev.diorama.render.scene.GpuScene;
import dev.diorama.render.scene.RenderLayer;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.ShaderStruct;
import dev.diorama.shaders.Shader;
import java.util.ArrayList;
import java.util.List;

/**
 * Visibility buffer shading: one compute dispatch shades the opaque surfaces and resolves their
 * samples.
 */
record ShadingPass(Gpu gpu, Pipelines pipelines) {
  record ShadeConstants(
      HdrPicture picture, long occlusion, long lastSeen, int lastSeenMask, int thisFrame)
      implements ShaderStruct {}

  /** Shades the bound view. {@code occlusion} is the address of its SSAO, or 0. */
  void record(
      GpuScene scene,
      View view,
      HdrPicture picture,
      long occlusion,
      OcclusionHistory.Table history) {
    DrawState any = scene.batches().stateOf(RenderLayer.OPAQUE).orElse(DrawState.PLAIN);
    // The rasterisers have applied the masks.
    var unmasked =
        new DrawState(
            Material.AlphaMode.OPAQUE, any.topology(), any.allAttributes(), any.variant(), true);
    List<Boolean> specialization =
        new ArrayList<>(unmasked.specialization(false, view.mode() != View.Mode.UNLIT));
    specialization.add(scene.bake().isInUse() && view.lit());
    var constants =
        new ShadeConstants(
            picture, occlusion, history.address(), history.mask(), history.lastFrame() + 1);
    gpu.commands()
        .dispatchPixels(
            pipelines.compute(Shader.VISIBILITY_SHADE, specialization),
            constants,
            view.width(),
            view.height());
  }
}
