package dev.diorama.render.pass;

import dev.diorama.render.View;
import dev.diorama.render.vk.Attachments;
import dev.diorama.render.vk.Drawing;
import dev.diorama.render.vk.Drawing.Coverage;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.Struct;
import dev.diorama.shaders.Shader;
import org.joml.Vector3fc;

/** The endless grid on the ground, drawn within the scene's pass. */
record GridPass(Gpu gpu, Pipelines pipelines) {
  record GridStep(Vector3fc sceneOrigin, float lineWidth) implements Struct {}

  void draw(View view, Attachments targets) {
    if (view.gridWidth() > 0) {
      var drawing = Drawing.screen(Shader.GRID_VERTEX, Shader.GRID, Coverage.UNDERLAY, targets);
      gpu.commands()
          .drawScreen(pipelines.graphics(drawing), new GridStep(view.origin(), view.gridWidth()));
    }
  }
}
