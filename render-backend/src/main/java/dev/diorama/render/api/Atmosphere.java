package dev.diorama.render.api;

import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The ambient light, fog and bloom of a lit picture. Colours are in linear light, before exposure.
 *
 * @param ambient the colour of a white surface that has no other light
 * @param fogDensity by the metre, of exponential fog; 0 for none. An orthographic view has none.
 * @param bloom the share of the light beyond white that is spread around it; 0 for none
 */
public record Atmosphere(Vector3fc ambient, Vector3fc fogColour, float fogDensity, float bloom) {
  public static final Atmosphere NONE = new Atmosphere(new Vector3f(), new Vector3f(), 0, 0);
}
