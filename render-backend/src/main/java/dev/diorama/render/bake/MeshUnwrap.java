package dev.diorama.render.bake;

import dev.diorama.assets.mesh.LightmapUvs;
import java.util.List;
import java.util.Optional;
import org.joml.Vector2f;
import org.joml.Vector2i;
import org.joml.Vector2ic;
import org.joml.Vector3f;

/** A mesh's charts, packed into the one rectangle that each of its instances takes in the atlas. */
record MeshUnwrap(
    InstanceGroup group, List<Chart> charts, float density, RectanglePacking packing) {
  static Optional<MeshUnwrap> of(
      InstanceGroup group, List<Chart> charts, float density, int maxSide) {
    List<Vector2ic> sizes =
        charts.stream()
            .<Vector2ic>map(
                chart -> new Vector2i(chart.columns(density) + 1, chart.rows(density) + 1))
            .toList();
    return RectanglePacking.of(sizes, maxSide)
        .map(packing -> new MeshUnwrap(group, charts, density, packing));
  }

  /** Each corner's UV, packed as {@link LightmapUvs} has it. */
  int[] cornerUvs() {
    int[] packed = new int[3 * group.mesh().count()];
    Vector3f point = new Vector3f();
    Vector2f place = new Vector2f();
    for (int i = 0; i < charts.size(); i++) {
      Chart chart = charts.get(i);
      Vector2ic corner = packing.corners().get(i);
      for (int at = 0; at < 3 * chart.triangles().size(); at++) {
        int index = 3 * chart.triangles().get(at / 3) + at % 3;
        chart
            .place(group.mesh().position(index, point), place)
            .mul(chart.columns(density), chart.rows(density))
            .add(corner.x(), corner.y())
            .mul(LightmapUvs.STEPS);
        packed[index] = Math.round(place.x) | Math.round(place.y) << 16;
      }
    }
    return packed;
  }
}
