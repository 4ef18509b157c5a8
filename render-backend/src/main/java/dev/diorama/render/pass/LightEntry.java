package dev.diorama.render.pass;

import dev.diorama.assets.light.Light;
import dev.diorama.render.api.Lighting;
import dev.diorama.render.vk.ShaderStruct;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A light as shaders read it; see lighting.glsl. */
public record LightEntry(
    Vector3fc position,
    float range,
    Vector3fc colour,
    Vector3fc toLight,
    Vector2fc spotScaleOffset,
    Vector3fc across,
    Vector2fc halfSize)
    implements ShaderStruct {
  /** Pre-exposed, and measured from {@code eye}. */
  public static LightEntry of(Lighting.PunctualLight punctual, Vector3fc eye, float exposure) {
    Light light = punctual.light();
    float outer = (float) Math.cos(light.outerCone());
    float scale = 1 / Math.max((float) Math.cos(light.innerCone()) - outer, 0.001f);
    return new LightEntry(
        punctual.position().sub(eye, new Vector3f()),
        light.type() == Light.Type.DIRECTIONAL ? 0 : light.reach(exposure),
        light.colour().rgb().mul(light.intensity() * exposure),
        punctual.direction().negate(new Vector3f()),
        switch (light.type()) {
          case SPOT -> new Vector2f(scale, -outer * scale);
          case AREA -> new Vector2f(2, 0);
          case POINT, DIRECTIONAL -> new Vector2f(0, 1);
        },
        punctual.across(),
        light.type() == Light.Type.AREA
            ? new Vector2f(light.width(), light.height()).div(2)
            : new Vector2f());
  }

  /** A point light of this pre-exposed intensity. */
  public static LightEntry point(Vector3fc position, float range, Vector3fc colour) {
    return new LightEntry(
        position,
        range,
        colour,
        new Vector3f(),
        new Vector2f(0, 1),
        new Vector3f(),
        new Vector2f());
  }
}
