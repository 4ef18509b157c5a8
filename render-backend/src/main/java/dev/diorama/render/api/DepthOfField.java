package dev.diorama.render.api;

/**
 * A thin lens, which only the path tracer has.
 *
 * @param aperture the lens's radius; 0 for a pinhole, with which all is sharp
 * @param focusDistance the depth along the view that is sharp
 */
public record DepthOfField(float aperture, float focusDistance) {
  public static final DepthOfField NONE = new DepthOfField(0, 1);
}
