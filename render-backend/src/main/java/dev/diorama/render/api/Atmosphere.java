package dev.diorama.render.api;

import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * What the air adds to a lit picture. Colours are in linear light, before exposure.
 *
 * @param ambient what a white surface shows by it alone
 * @param fogDensity by the metre, of exponential fog; 0 for none. An orthographic view has none.
 * @param bloom the share of the light beyond white that is spread around it; 0 for none
 */
public record Atmosphere(Vector3fc ambient, Vector3fc fogColour, float fogDensity, float bloom) {
  public static final Atmosphere NONE = new Atmosphere(new Vector3f(), new Vector3f(), 0, 0);
}
