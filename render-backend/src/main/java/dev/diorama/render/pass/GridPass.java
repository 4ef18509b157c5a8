package dev.diorama.render.pass;

import dev.diorama.render.api.View;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.ShaderStruct;
import dev.diorama.shaders.Shader;
import org.joml.Vector3fc;

/** The infinite ground grid, which is drawn over the opaque surfaces that lie behind it. */
record GridPass(Gpu gpu, Pipelines pipelines) {
  record GridConstants(HdrPicture picture, Vector3fc sceneOrigin, float lineWidth)
      implements ShaderStruct {}

  /** Takes the depths from the bound view. */
  void record(View view, HdrPicture picture) {
    if (view.gridWidth() > 0) {
      gpu.commands()
          .dispatchPixels(
              pipelines.compute(Shader.GRID),
              new GridConstants(picture, view.origin(), view.gridWidth()),
              view.width(),
              view.height());
    }
  }
}
