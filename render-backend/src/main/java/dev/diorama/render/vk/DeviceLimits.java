package dev.diorama.render.vk;

import dev.diorama.assets.Refusal;

/**
 * A device's limits and optional features.
 *
 * @param textures slots in the bindless array
 * @param imageSide pixels along a side of an image
 * @param supportsBc whether it samples BC1 to BC7 as they are
 * @param int64Atomics whether it has the 64-bit atomics that the compute rasteriser needs
 * @param timestampNanos the length of a timestamp's tick; 0 if there are no timestamps
 * @param integrated whether it is an integrated or virtual GPU, with little bandwidth to spare
 * @param longLoops false for a version of lavapipe that may end a thread's loops after 65,535
 *     iterations
 * @param lavapipe whether it is Mesa's software driver, for which some passes have their own tuning
 */
public record DeviceLimits(
    int textures,
    int imageSide,
    float anisotropy,
    long bufferBytes,
    boolean supportsBc,
    boolean int64Atomics,
    float timestampNanos,
    int subgroupSize,
    boolean integrated,
    boolean longLoops,
    boolean lavapipe) {
  /** Refuses an image or a picture that is too large. */
  public void checkImageSize(int width, int height) {
    if (Math.max(width, height) > imageSide) {
      throw new Refusal(
          "%dx%d pixels are too many: the graphics device's limit is %d a side."
              .formatted(width, height, imageSide));
    }
  }

  /** How many rows a dispatch is interleaved over. See dispatch.glsl. */
  public int dispatchRows() {
    return lavapipe ? Runtime.getRuntime().availableProcessors() : 1;
  }
}
