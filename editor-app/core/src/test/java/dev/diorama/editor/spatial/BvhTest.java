package dev.diorama.editor.spatial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.mesh.Bounds;
import org.joml.Vector3d;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BvhTest {
  private static final Bvh FLAT_SQUARE = new Bvh(0, 1, _ -> new Bounds(0, 0, 0, 2, 0, 2));

  @ParameterizedTest
  @CsvSource({
    "1, 5, 1, true",
    "0, 5, 0, true",
    "2, 5, 2, true",
    "0, 0, 2, true",
    "2.001, 5, 1, false",
    "1, 5, -0.001, false",
    "1, -1, 1, false",
    "1, 11, 1, false"
  })
  void aFallingRayMeetsAFlatBoxUpToItsEdgesAndWithinItsLimit(
      double x, double y, double z, boolean meets) {
    for (double zero : new double[] {0.0, -0.0}) {
      Ray ray = new Ray(new Vector3d(x, y, z), new Vector3d(zero, -1, zero));
      assertThat(FLAT_SQUARE.nearest(ray, 10, (_, _) -> 0)).isEqualTo(meets ? 0 : 10);
    }
  }
}
