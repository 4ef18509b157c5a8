package dev.diorama.render.pass;

import static org.lwjgl.vulkan.VK13.*;

import dev.diorama.render.scene.DrawState;
import dev.diorama.render.vk.Attachments;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GraphicsState;
import dev.diorama.render.vk.GraphicsState.BlendMode;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.ShaderStruct;
import dev.diorama.shaders.Shader;
import java.util.List;

/** The graphics pipelines that draw the scene's primitives, with surface.vert. */
record SurfacePipelines(Gpu gpu, Pipelines pipelines) {
  record SurfaceConstants(long sorted) implements ShaderStruct {}

  /** Starts drawing primitives of a state from these draws. */
  void bind(
      Shader fragment,
      List<Boolean> specialization,
      DrawState state,
      BlendMode blendMode,
      Attachments on,
      GpuCulling.Draws draws,
      boolean cullBackFaces) {
    int topology =
        switch (state.topology()) {
          case POINTS -> VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
          case LINES -> VK_PRIMITIVE_TOPOLOGY_LINE_LIST;
          case TRIANGLES -> VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
        };
    var description =
        new GraphicsState(
            Shader.SURFACE_VERTEX,
            fragment,
            specialization,
            List.of(),
            topology,
            blendMode,
            on.formats());
    gpu.commands()
        .bindPipeline(
            pipelines.graphics(description), new SurfaceConstants(draws.sorted()), cullBackFaces);
  }
}
