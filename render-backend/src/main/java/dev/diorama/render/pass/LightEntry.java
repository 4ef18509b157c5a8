package dev.diorama.render.pass;

import dev.diorama.render.api.Lighting;
import dev.diorama.render.vk.ShaderStruct;
import org.joml.Vector2fc;
import org.joml.Vector3fc;

/** A light as shaders read it; see lighting.glsl. */
public record LightEntry(
    Vector3fc position, float range, Vector3fc colour, Vector3fc toLight, Vector2fc spotScaleOffset)
    implements ShaderStruct {
  /** Pre-exposed, and measured from {@code eye}. */
  public static LightEntry of(Lighting.PunctualLight punctual, Vector3fc eye, float exposure) {
    return ClusteredLights.entryOf(punctual, eye, exposure);
  }
}
