package dev.diorama.assets.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class BoundsTest {
  private static final Bounds BOX = new Bounds(-1, 0, 2, 3, 0.5, 7);

  @Test
  void aTransformedBoxIsTheOneAroundItsCorners() {
    Random random = new Random(1);
    for (int run = 0; run < 100; run++) {
      Matrix4x3d matrix = new Matrix4x3d().set(random.doubles(12, -5, 5).toArray());
      Vector3d min = new Vector3d();
      Vector3d max = new Vector3d();
      matrix.transformAab(BOX.min(), BOX.max(), min, max);
      assertThat(BOX.transformed(matrix).min().distance(min)).isLessThan(1e-12);
      assertThat(BOX.transformed(matrix).max().distance(max)).isLessThan(1e-12);
    }
  }

  @Test
  void whatIsEmptyOrNotFiniteBecomesEmpty() {
    assertThat(Bounds.EMPTY.transformed(new Matrix4x3d())).isEqualTo(Bounds.EMPTY);
    assertThat(BOX.transformed(new Matrix4x3d().scaling(Double.NaN))).isEqualTo(Bounds.EMPTY);
  }
}
