package dev.diorama.render.pass;

import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16G16B16A16_UNORM;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32G32B32A32_SFLOAT;
import static org.lwjgl.vulkan.VK10.VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP;

import dev.diorama.assets.animation.Emitter;
import dev.diorama.render.api.EmitterInstance;
import dev.diorama.render.scene.ParticleEmitters;
import dev.diorama.render.vk.Attachments;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GraphicsState;
import dev.diorama.render.vk.GraphicsState.Attribute;
import dev.diorama.render.vk.GraphicsState.BlendMode;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.ShaderStruct;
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
 * GPU particles: simulated in a compute shader, and drawn as instanced billboards over the scene's
 * surfaces. Equal emitters share one simulation.
 */
final class ParticlePass implements GpuResource {
  record EmitterConstants(
      Matrix4x3fc world,
      float halfSize,
      float scale,
      float sinceStep,
      int textureSlot,
      int samplerSlot)
      implements ShaderStruct {}

  /** {@link ParticleSimulation.Particle} as instance attributes. */
  private static final List<Attribute> ATTRIBUTES =
      List.of(
          new Attribute(VK_FORMAT_R32G32B32A32_SFLOAT, 16),
          new Attribute(VK_FORMAT_R32G32B32A32_SFLOAT, 16),
          new Attribute(VK_FORMAT_R16G16B16A16_UNORM, 8));

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final Map<Emitter, ParticleSimulation> simulations = new HashMap<>();

  ParticlePass(Gpu gpu, Pipelines pipelines) {
    this.gpu = gpu;
    this.pipelines = pipelines;
  }

  void advance(ParticleEmitters emitters) {
    Set<Emitter> wanted =
        emitters.all().stream()
            .map(entry -> entry.instance().emitter())
            .collect(Collectors.toSet());
    simulations.forEach((emitter, simulation) -> {
      if (!wanted.contains(emitter)) {
        simulation.close();
      }
    });
    simulations.keySet().retainAll(wanted);
    for (Emitter emitter : wanted) {
      simulations
          .computeIfAbsent(emitter, _ -> new ParticleSimulation(gpu, pipelines, emitter))
          .advanceTo(emitters.seconds());
    }
  }

  /** Draws within the forward pass, the farthest emitter first. */
  void draw(ParticleEmitters emitters, FrameData frame, Attachments targets) {
    Comparator<ParticleEmitters.Entry> byDepth =
        Comparator.comparingDouble(
            entry -> -entry.instance().world().getTranslation(new Vector3f()).dot(frame.forward()));
    for (ParticleEmitters.Entry entry : emitters.all().stream().sorted(byDepth).toList()) {
      EmitterInstance instance = entry.instance();
      Vector3f axes = instance.world().getScale(new Vector3f());
      float scale = (axes.x + axes.y + axes.z) / 3;
      var constants =
          new EmitterConstants(
              new Matrix4x3f(instance.world()).translateLocal(frame.eye().negate(new Vector3f())),
              instance.emitter().size() / 2 * scale,
              scale,
              ParticleSimulation.sinceStep(emitters.seconds()),
              entry.textureSlot(),
              entry.samplerSlot());
      var state =
          new GraphicsState(
              Shader.PARTICLE_VERTEX,
              Shader.PARTICLE,
              List.of(instance.texture() != null),
              ATTRIBUTES,
              VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
              BlendMode.PREMULTIPLIED,
              targets.formats());
      gpu.commands().bindPipeline(pipelines.graphics(state), constants, false);
      ParticleSimulation simulation = Objects.requireNonNull(simulations.get(instance.emitter()));
      gpu.commands().drawQuads(simulation.particles(), instance.emitter().count());
    }
  }

  @Override
  public void close() {
    simulations.values().forEach(ParticleSimulation::close);
  }
}
