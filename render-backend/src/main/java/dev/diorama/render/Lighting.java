package dev.diorama.render;

import dev.diorama.assets.light.Light;
import dev.diorama.assets.light.Panorama;
import dev.diorama.assets.mesh.Bounds;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The light on a scene.
 *
 * @param turn of the surroundings about +Y, in radians
 * @param strength multiplies the surroundings
 * @param sunlight in lux; it alone casts shadows
 * @param exposure multiplies all light
 * @param toneMapped whether to use Khronos PBR Neutral, or cut off at white
 * @param extent the box around all that casts or takes a shadow
 */
public record Lighting(
    Surroundings surroundings,
    float turn,
    float strength,
    Vector3fc toSun,
    Vector3fc sunlight,
    List<Lamp> lamps,
    float exposure,
    boolean toneMapped,
    Bounds extent) {
  /** A light in the world. Its direction is of unit length. */
  public record Lamp(Light light, Vector3fc position, Vector3fc direction) {}

  /** What a scene starts with: white from all around, under which a colour shows as itself. */
  static final Lighting EVEN =
      new Lighting(
          Surroundings.of(Panorama.of(8, _ -> new Vector3f(1))),
          0,
          1,
          new Vector3f(0, 1, 0),
          new Vector3f(),
          List.of(),
          1,
          true,
          Bounds.EMPTY);
}
