package dev.diorama.assets.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.joml.Matrix3x2f;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UvCutTest {
  /** As the sides of a box do, when its UVs are projected from the front. */
  @ParameterizedTest
  @ValueSource(floats = {0, 1})
  void aTriangleThatLiesOnTheImagesEdgeIsInside(float u) {
    float[] positions = {0, 0, 0, 0, 1, 0, 0, 0, 1};
    Shape side =
        new Shape(
            PrimitiveMode.TRIANGLES,
            Map.of(
                Shape.POSITION,
                AccessorFactory.floats(ElementType.VEC3, positions),
                "TEXCOORD_0",
                AccessorFactory.floats(ElementType.VEC2, new float[] {u, 0, u, 1, u, 0})),
            null);

    UvCut cut = UvCut.of(side, new Matrix3x2f(), 0);

    assertThat(cut.inside().positions()).containsExactly(positions);
    assertThat(cut.outside().vertexCount()).isZero();
  }
}
