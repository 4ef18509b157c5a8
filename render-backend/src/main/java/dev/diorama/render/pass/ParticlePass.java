package dev.diorama.render.pass;

import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16G16B16A16_UNORM;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32G32B32A32_SFLOAT;
import static org.lwjgl.vulkan.VK10.VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP;

import dev.diorama.assets.animation.Emitter;
import dev.diorama.render.Plume;
import dev.diorama.render.scene.Plumes;
import dev.diorama.render.vk.Attachments;
import dev.diorama.render.vk.Drawing;
import dev.diorama.render.vk.Drawing.Attribute;
import dev.diorama.render.vk.Drawing.Coverage;
import dev.diorama.render.vk.Drawing.Stream;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.Resource;
import dev.diorama.render.vk.Struct;
import dev.diorama.shaders.Shader;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.joml.Matrix4x3f;
import org.joml.Matrix4x3fc;
import org.joml.Vector3f;

/**
 * Advances particles in compute, and draws them over the scene's surfaces. A barrier in the frame's
 * one command buffer orders the two. Equal emitters share one simulation.
 */
final class ParticlePass implements Resource {
  record PlumeStep(
      Matrix4x3fc world, float halfSize, float scale, float ahead, int textureSlot, int samplerSlot)
      implements Struct {}

  /** No vertex stream, and {@link Simulation.Particle} as instance attributes. */
  private static final List<Stream> STREAMS =
      List.of(
          new Stream(List.of()),
          new Stream(
              List.of(
                  new Attribute(VK_FORMAT_R32G32B32A32_SFLOAT, 16),
                  new Attribute(VK_FORMAT_R32G32B32A32_SFLOAT, 16),
                  new Attribute(VK_FORMAT_R16G16B16A16_UNORM, 8))));

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final Map<Emitter, Simulation> simulations = new HashMap<>();

  ParticlePass(Gpu gpu, Pipelines pipelines) {
    this.gpu = gpu;
    this.pipelines = pipelines;
  }

  void advance(Plumes plumes) {
    Set<Emitter> wanted =
        plumes.all().stream().map(placed -> placed.plume().emitter()).collect(Collectors.toSet());
    simulations.forEach((emitter, simulation) -> {
      if (!wanted.contains(emitter)) {
        simulation.close();
      }
    });
    simulations.keySet().retainAll(wanted);
    for (Emitter emitter : wanted) {
      simulations
          .computeIfAbsent(emitter, _ -> new Simulation(gpu, pipelines, emitter))
          .reach(plumes.seconds());
    }
  }

  /** Draws within the scene's pass, the farthest emitter first. */
  void draw(Plumes plumes, FrameData frame, Attachments targets) {
    Comparator<Plumes.Placed> byDepth =
        Comparator.comparingDouble(
            placed -> -placed.plume().world().getTranslation(new Vector3f()).dot(frame.forward()));
    for (Plumes.Placed placed : plumes.all().stream().sorted(byDepth).toList()) {
      Plume plume = placed.plume();
      Vector3f axes = plume.world().getScale(new Vector3f());
      float scale = (axes.x + axes.y + axes.z) / 3;
      var step =
          new PlumeStep(
              new Matrix4x3f(plume.world()).translateLocal(frame.eye().negate(new Vector3f())),
              plume.emitter().size() / 2 * scale,
              scale,
              Simulation.sinceStep(plumes.seconds()),
              placed.textureSlot(),
              placed.samplerSlot());
      var drawing =
          new Drawing(
              Shader.PARTICLE_VERTEX,
              Shader.PARTICLE,
              List.of(plume.texture() != null),
              STREAMS,
              VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
              Coverage.BLENDED,
              targets.formats());
      gpu.commands().use(pipelines.graphics(drawing), step, false, false);
      Simulation simulation = Objects.requireNonNull(simulations.get(plume.emitter()));
      gpu.commands().drawSquares(simulation.particles(), plume.emitter().count());
    }
  }

  @Override
  public void close() {
    simulations.values().forEach(Simulation::close);
  }
}
