package dev.diorama.render;

import dev.diorama.render.pass.TracedSurfaces;
import dev.diorama.render.trace.TracedImage;
import java.util.function.Function;

/**
 * A path-traced picture of a scene, which is refined by steps of some tens of milliseconds. The
 * same scene, view and number of paths give the same picture, however the steps fall. Close it
 * before the scene changes.
 */
public final class TracedPicture implements AutoCloseable {
  private final TracedImage image;
  private final Function<TracedSurfaces, Frame> finish;

  TracedPicture(TracedImage image, Function<TracedSurfaces, Frame> finish) {
    this.image = image;
    this.finish = finish;
  }

  /**
   * Takes one step towards so many paths for each pixel, and returns how many the average one has.
   */
  public double refine(int samples) {
    return image.refine(samples);
  }

  /**
   * The denoised picture, with particles and overlays. Call it when {@link #refine} has reached its
   * number.
   */
  public Frame draw() {
    return finish.apply(image.denoise());
  }

  @Override
  public void close() {
    image.close();
  }
}
