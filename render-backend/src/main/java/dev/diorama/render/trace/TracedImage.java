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
public final class TracedImage implements GpuResource {
  private final PathTracer tracer;
  private final View view;
  private final Lighting lighting;
  private final PathAccumulator paths;
  private final Denoiser denoiser;
  private boolean prepared;

  public TracedImage(PathTracer tracer, View view, Lighting lighting, DepthOfField depthOfField) {
    this.tracer = tracer;
    this.view = view;
    this.lighting = lighting;
    paths =
        new PathAccumulator(
            tracer,
            new PathAccumulator.Job(
                PathAccumulator.Origin.CAMERA, view.width(), view.height(), 0, 0, depthOfField),
            new DispatchPacer(tracer.gpu));
    try {
      denoiser = new Denoiser(tracer, view.width(), view.height());
    } catch (Refusal e) {
      paths.close();
      throw e;
    }
  }

  /**
   * Takes one step towards so many paths for each pixel, and returns how many the average one has.
   */
  public double refine(int samples) {
    prepared = prepared || tracer.prepare(view, lighting);
    if (prepared && paths.samples() < samples) {
      paths.advance(view, samples);
    }
    return paths.meanSamples();
  }

  /**
   * Denoises the paths, once {@link #refine} has reached its number. The buffers are valid until
   * the next call.
   */
  public TracedSurfaces denoise() {
    if (paths.samples() == 0 || paths.meanSamples() != paths.samples()) {
      throw new IllegalStateException("a pass is under way");
    }
    denoiser.record(paths);
    return new TracedSurfaces(denoiser.colours, denoiser.depths);
  }

  @Override
  public void close() {
    paths.close();
    denoiser.close();
  }
}
