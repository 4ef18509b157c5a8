package dev.diorama.render.pass;

import dev.diorama.render.api.View;
import dev.diorama.render.vk.Attachments;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GraphicsState;
import dev.diorama.render.vk.GraphicsState.BlendMode;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.ShaderStruct;
import dev.diorama.shaders.Shader;
import org.joml.Vector3fc;

/** The infinite ground grid, drawn within the forward pass. */
record GridPass(Gpu gpu, Pipelines pipelines) {
  record GridConstants(Vector3fc sceneOrigin, float lineWidth) implements ShaderStruct {}

  void draw(View view, Attachments targets) {
    if (view.gridWidth() > 0) {
      var state =
          GraphicsState.fullscreen(
              Shader.GRID_VERTEX, Shader.GRID, BlendMode.PREMULTIPLIED_BIASED, targets);
      gpu.commands()
          .drawFullscreen(
              pipelines.graphics(state), new GridConstants(view.origin(), view.gridWidth()));
    }
  }
}
