package dev.diorama.render;

import dev.diorama.render.api.View;
import dev.diorama.render.pass.TracedSurfaces;
import dev.diorama.render.trace.CameraTracer;
import java.util.function.BiFunction;

/**
 * A path-traced picture of a scene, which is refined by short steps. The same scene, view and
 * number of paths give the same picture, however the steps fall. Close it before the scene changes;
 * the selection may.
 */
public final class TracedPicture implements AutoCloseable {
  private final CameraTracer image;
  private final BiFunction<View, TracedSurfaces, Frame> finish;

  TracedPicture(CameraTracer image, BiFunction<View, TracedSurfaces, Frame> finish) {
    this.image = image;
    this.finish = finish;
  }

  /**
   * Takes one step towards a denoised picture of so many paths a pixel, and says whether it is
   * there. The number must not fall.
   */
  public boolean refine(int paths) {
    return image.refine(paths);
  }

  /** How many paths the average pixel has. */
  public double paths() {
    return image.paths();
  }

  /**
   * The last picture that was reached, with particles and overlays. Only in those may the view
   * differ from the first.
   */
  public Frame draw(View view) {
    return finish.apply(view, image.surfaces());
  }

  @Override
  public void close() {
    image.close();
  }
}
