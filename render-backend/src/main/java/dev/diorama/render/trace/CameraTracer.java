package dev.diorama.render.trace;

import dev.diorama.assets.Refusal;
import dev.diorama.render.api.DepthOfField;
import dev.diorama.render.api.Lighting;
import dev.diorama.render.api.View;
import dev.diorama.render.pass.TracedSurfaces;
import dev.diorama.render.vk.GpuResource;

/**
 * A picture from a camera, which is refined by short steps. The scene must not change meanwhile.
 */
public final class CameraTracer implements GpuResource {
  private final PathTracer tracer;
  private final View view;
  private final Lighting lighting;
  private final PathAccumulator paths;
  private final Denoiser denoiser;
  private boolean prepared;
  private int denoiserSteps;

  public CameraTracer(PathTracer tracer, View view, Lighting lighting, DepthOfField depthOfField) {
    this.tracer = tracer;
    this.view = view;
    this.lighting = lighting;
    paths =
        new PathAccumulator(
            tracer,
            new PathAccumulator.Job(
                PathAccumulator.Source.CAMERA, view.width(), view.height(), 0, 0, depthOfField),
            new DispatchPacer(tracer.gpu));
    try {
      denoiser = new Denoiser(tracer, view.width(), view.height());
    } catch (Refusal e) {
      paths.close();
      throw e;
    }
  }

  /**
   * Takes one step towards a denoised picture of so many paths a pixel, and says whether it is
   * there.
   */
  public boolean refine(int samples) {
    if (!prepared) {
      prepared = tracer.prepare(view, lighting);
    } else if (paths.samples() < samples) {
      paths.advance(view, samples);
      denoiserSteps = 0;
    } else if (denoiserSteps < Denoiser.STEPS) {
      denoiser.run(paths, denoiserSteps++);
    }
    return denoiserSteps == Denoiser.STEPS;
  }

  public double paths() {
    return paths.meanSamples();
  }

  /** The last picture that was reached. */
  public TracedSurfaces surfaces() {
    return new TracedSurfaces(denoiser.colours, denoiser.depths);
  }

  @Override
  public void close() {
    paths.close();
    denoiser.close();
  }
}
