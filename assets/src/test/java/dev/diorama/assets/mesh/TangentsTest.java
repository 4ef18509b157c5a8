package dev.diorama.assets.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class TangentsTest {
  @Test
  void verticesOnAMirrorSeamAreSplitSoThatEachSideKeepsItsHandedness() {
    float[] positions = {0, 0, 0, 0, 1, 0, 1, 0, 0, -1, 0, 0};
    float[] normals = {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1};
    float[] uvs = {0, 1, 0, 0, 1, 1, 1, 1};
    int[] indices = {0, 2, 1, 0, 1, 3};
    Geometry split =
        Tangents.addTo(
            new Geometry(
                Geometry.Topology.TRIANGLES, positions, normals, null, uvs, null, null, indices),
            0);

    assertThat(split.vertexCount()).isEqualTo(6);
    for (int corner = 0; corner < 6; corner++) {
      int vertex = split.indices()[corner];
      float side = corner < 3 ? 1 : -1;
      assertThat(Arrays.copyOfRange(split.tangents(), 4 * vertex, 4 * vertex + 4))
          .containsExactly(new float[] {side, 0, 0, side}, within(1e-5f));
      assertThat(split.positions()[3 * vertex + 1]).isEqualTo(positions[3 * indices[corner] + 1]);
    }
  }
}
