package dev.diorama.render.pass;

import dev.diorama.assets.light.Panorama;
import dev.diorama.render.vk.ShaderStruct;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Diffuse irradiance as three bands of spherical harmonics (Ramamoorthi and Hanrahan, 2001),
 * multiplied out into a polynomial in the normal.
 */
record IrradianceSh(
    Vector3fc constant,
    Vector3fc x,
    Vector3fc y,
    Vector3fc z,
    Vector3fc xy,
    Vector3fc yz,
    Vector3fc zx,
    Vector3fc xx,
    Vector3fc yy)
    implements ShaderStruct {
  static IrradianceSh of(Panorama panorama) {
    Vector3f[] terms = Stream.generate(Vector3f::new).limit(9).toArray(Vector3f[]::new);
    Vector3f d = new Vector3f();
    Vector3f light = new Vector3f();
    float[] rgb = panorama.rgb();
    float total = 0;
    for (int pixel = 0; pixel < rgb.length / 3; pixel++) {
      float area = (float) Math.sin(panorama.polarAngle(pixel / panorama.width()));
      total += area;
      light.set(rgb[3 * pixel], rgb[3 * pixel + 1], rgb[3 * pixel + 2]).mul(area);
      panorama.direction(pixel, d);
      // To three bands, 4 max(n.d, 0) = 3/8 + 2 n.d + 15/8 (n.d)^2.
      // The last square drops out, since n.z^2 = 1 - n.x^2 - n.y^2.
      float square = 15 / 8f;
      float zz = d.z * d.z;
      float[] weights = {
        3 / 8f + square * zz,
        2 * d.x,
        2 * d.y,
        2 * d.z,
        2 * square * d.x * d.y,
        2 * square * d.y * d.z,
        2 * square * d.z * d.x,
        square * (d.x * d.x - zz),
        square * (d.y * d.y - zz)
      };
      for (int i = 0; i < terms.length; i++) {
        terms[i].fma(weights[i], light);
      }
    }
    for (Vector3f term : terms) {
      term.div(total);
    }
    return new IrradianceSh(
        terms[0], terms[1], terms[2], terms[3], terms[4], terms[5], terms[6], terms[7], terms[8]);
  }
}
