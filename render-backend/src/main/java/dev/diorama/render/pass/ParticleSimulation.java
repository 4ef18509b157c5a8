package dev.diorama.render.pass;

import dev.diorama.assets.animation.Emitter;
import dev.diorama.assets.material.Rgba;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuBuffer;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.ScalarLayout;
import dev.diorama.render.vk.ShaderStruct;
import dev.diorama.shaders.Shader;
import org.joml.Vector2ic;
import org.joml.Vector4f;
import org.joml.Vector4fc;

/**
 * A fixed-timestep particle simulation: one emitter's particle buffer, and the step that it holds.
 */
final class ParticleSimulation implements GpuResource {
  private static final int STEPS_PER_SECOND = 60;

  /** A time this close to a step, as a share of one, is that step: 0.1f is not quite a tenth. */
  private static final double MARGIN = 1e-3;

  record Particle(Vector4fc position, Vector4fc velocity, Vector2ic colour)
      implements ShaderStruct {}

  record SimulationConstants(
      long particles,
      Vector4fc startColour,
      Vector4fc endColour,
      int count,
      int seed,
      int shape,
      float radius,
      float speed,
      float cosSpread,
      float pull,
      float gravity,
      float stepSeconds,
      int life,
      int cycle,
      int tick,
      int stepsBehind)
      implements ShaderStruct {}

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final Emitter emitter;
  private final GpuBuffer particles;

  /**
   * The step that the buffer holds. It is a double so that no time overflows it, and starts later
   * than any.
   */
  private double reached = Double.POSITIVE_INFINITY;

  ParticleSimulation(Gpu gpu, Pipelines pipelines, Emitter emitter) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    this.emitter = emitter;
    long bytes = (long) emitter.count() * ScalarLayout.of(Particle.class).size();
    particles = new GpuBuffer(gpu, GpuBuffer.Usage.DEVICE, bytes);
  }

  /** How far a time is past its step, in seconds. */
  static float sinceStep(double seconds) {
    return (float)
        Math.clamp(seconds - stepAt(seconds) / STEPS_PER_SECOND, 0, 1.0 / STEPS_PER_SECOND);
  }

  GpuBuffer particles() {
    return particles;
  }

  /** Continues from the last step if it can, and else simulates from each particle's birth. */
  @SuppressWarnings("EnumOrdinal")
  void advanceTo(double seconds) {
    double step = stepAt(seconds);
    if (step == reached) {
      return;
    }
    int life = Math.max(Math.round(emitter.lifetime() * STEPS_PER_SECOND), 1);
    var constants =
        new SimulationConstants(
            particles.address(),
            vector(emitter.startColor()),
            vector(emitter.endColor()),
            emitter.count(),
            emitter.seed(),
            emitter.shape().ordinal(),
            emitter.radius(),
            emitter.speed(),
            (float) Math.cos(Math.toRadians(emitter.spread())),
            emitter.pull(),
            emitter.gravity(),
            1f / STEPS_PER_SECOND,
            life,
            (int) Math.floorDiv((long) step, life),
            Math.floorMod((long) step, life),
            step < reached ? life : (int) Math.min(step - reached, life));
    gpu.commands()
        .dispatch(pipelines.compute(Shader.PARTICLE_SIMULATION), constants, emitter.count(), 1);
    reached = step;
  }

  @Override
  public void close() {
    gpu.timeline().retire(particles);
  }

  private static double stepAt(double seconds) {
    return Math.floor(seconds * STEPS_PER_SECOND + MARGIN);
  }

  private static Vector4f vector(Rgba colour) {
    return new Vector4f(colour.red(), colour.green(), colour.blue(), colour.alpha());
  }
}
