package dev.diorama.render.api;

import dev.diorama.assets.light.Light;
import dev.diorama.assets.light.Panorama;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The lights of a scene.
 *
 * @param rotation of the environment about +Y, in radians
 * @param environmentIntensity multiplies the environment
 * @param sunlight in lux
 * @param exposure multiplies all light
 * @param toneMapped whether to use Khronos PBR Neutral, or clip at white
 */
public record Lighting(
    PrefilteredEnvironment environment,
    float rotation,
    float environmentIntensity,
    Vector3fc toSun,
    Vector3fc sunlight,
    List<PunctualLight> lights,
    float exposure,
    boolean toneMapped,
    boolean sunShadows,
    Atmosphere atmosphere) {
  /** With the sun's shadows, and no ambient light, fog or bloom. */
  public Lighting(
      PrefilteredEnvironment environment,
      float rotation,
      float environmentIntensity,
      Vector3fc toSun,
      Vector3fc sunlight,
      List<PunctualLight> lights,
      float exposure,
      boolean toneMapped) {
    this(
        environment,
        rotation,
        environmentIntensity,
        toSun,
        sunlight,
        lights,
        exposure,
        toneMapped,
        true,
        Atmosphere.NONE);
  }

  /** A light in the world. Its direction, and that of an area light's width, are of unit length. */
  public record PunctualLight(
      Light light, Vector3fc position, Vector3fc direction, Vector3fc across) {
    /** One that has no width. */
    public PunctualLight(Light light, Vector3fc position, Vector3fc direction) {
      this(light, position, direction, new Vector3f());
    }
  }

  /**
   * What a scene starts with: a uniform white environment, under which a colour shows as itself.
   */
  public static final Lighting DEFAULT =
      new Lighting(
          PrefilteredEnvironment.of(Panorama.of(8, _ -> new Vector3f(1))),
          0,
          1,
          new Vector3f(0, 1, 0),
          new Vector3f(),
          List.of(),
          1,
          true);

  public Lighting withLights(List<PunctualLight> others) {
    return new Lighting(
        environment,
        rotation,
        environmentIntensity,
        toSun,
        sunlight,
        others,
        exposure,
        toneMapped,
        sunShadows,
        atmosphere);
  }
}
