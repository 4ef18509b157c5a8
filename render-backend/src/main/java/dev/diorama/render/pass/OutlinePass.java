package dev.diorama.render.pass;

import dev.diorama.render.api.View;
import dev.diorama.render.scene.GpuScene;
import dev.diorama.render.scene.QueueContent;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuBuffer;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.ShaderStruct;
import dev.diorama.shaders.Shader;

/**
 * The selection outline: draws the selected nodes into a visibility buffer, and then a line between
 * neighbouring pixels of different nodes. The rest of the scene takes no part, so an outline shows
 * through what hides its node.
 */
record OutlinePass(Gpu gpu, Pipelines pipelines, VisibilityPass visibility) {
  record OutlineConstants(long pixels, int width) implements ShaderStruct {}

  /** It overwrites {@code words}, which must have room for one sample of each pixel. */
  void record(GpuScene scene, View view, FrameData frame, GpuBuffer words, HdrPicture picture) {
    if (view.outlineWidth() > 0 && scene.instances().anySelected()) {
      DepthTarget target = DepthTarget.ofVisibility(words, view.width(), view.height(), 1, scene);
      visibility.draw(scene, CullView.of(frame, target, false), words, QueueContent.SELECTED);
      gpu.commands()
          .dispatchPixels(
              pipelines.compute(Shader.OUTLINE),
              new OutlineConstants(picture.pixels(), view.outlineWidth()),
              view.width(),
              view.height());
    }
  }
}
