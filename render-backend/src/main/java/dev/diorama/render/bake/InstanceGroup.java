package dev.diorama.render.bake;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.render.api.BakeInput;
import dev.diorama.render.trace.Ranking;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4x3f;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The instances of a mesh that share one unwrap. That is all of them, unless some are scaled very
 * differently, as a cube is that serves as floor, wall and plinth.
 *
 * @param stretch the scale that it is unwrapped at
 * @param area of one instance at that scale
 * @param length the diagonal of its box
 */
record InstanceGroup(
    MeshTriangles mesh, Vector3fc stretch, double area, double length, Ids instances) {
  /**
   * An instance joins a group if its scale is within this factor of the group's largest, along
   * every axis.
   */
  private static final float MAX_RATIO = 2.5f;

  private static final int MAX_GROUPS = 24;

  /** Larger meshes would take too long to unwrap, and are lit by the probes. */
  static final int MAX_TRIANGLES = 2_000_000;

  static List<InstanceGroup> of(BakeInput input) {
    List<IntList> byMesh = Stream.generate(IntList::new).limit(input.meshes().size()).toList();
    for (int instance = 0; instance < input.meshOf().length; instance++) {
      byMesh.get(input.meshOf()[instance]).add(instance);
    }
    return IntStream.range(0, byMesh.size())
        .parallel()
        .filter(mesh ->
            input.meshes().get(mesh).stream().mapToLong(MeshTriangles::count).sum()
                <= MAX_TRIANGLES)
        .mapToObj(mesh ->
            groupsOf(new MeshTriangles(input.meshes().get(mesh)), byMesh.get(mesh).toIds(), input))
        .flatMap(List::stream)
        .filter(group -> group.area() > 0 && Double.isFinite(group.area()))
        .toList();
  }

  private static List<InstanceGroup> groupsOf(MeshTriangles mesh, Ids instances, BakeInput input) {
    // How much of the surface faces along each axis.
    Vector3f facing = new Vector3f();
    Vector3f face = new Vector3f();
    IntStream.range(0, mesh.count())
        .forEach(triangle -> facing.add(mesh.face(triangle, face).absolute()));
    // 0 for the normal of a flat mesh, along which its scale does not matter, and else 1.
    Vector3f axisWeights =
        new Vector3f(facing.y + facing.z, facing.z + facing.x, facing.x + facing.y)
            .div(1e-3f * facing.length())
            .floor()
            .min(new Vector3f(1));
    Matrix4x3f world = new Matrix4x3f();
    IntFunction<Vector3f> scaleOf =
        instance -> input.world(instance, world).getScale(new Vector3f());
    IntStream bySize =
        Ranking.descending(
            instances.stream()
                .filter(instance -> Float.isFinite(1 / input.world(instance, world).determinant())),
            instance -> scaleOf.apply(instance).mul(axisWeights).length());

    List<Vector3f> largestScales = new ArrayList<>();
    List<IntList> members = new ArrayList<>();
    for (int instance : bySize.toArray()) {
      Vector3f scale = scaleOf.apply(instance);
      int best = -1;
      float least = largestScales.size() < MAX_GROUPS ? MAX_RATIO : Float.POSITIVE_INFINITY;
      for (int group = 0; group < largestScales.size(); group++) {
        float ratio = ratio(largestScales.get(group), scale, axisWeights);
        best = ratio <= least ? group : best;
        least = Math.min(ratio, least);
      }
      if (best < 0) {
        best = largestScales.size();
        largestScales.add(scale);
        members.add(new IntList());
      }
      members.get(best).add(instance);
    }
    return members.stream()
        .map(list -> {
          Vector3d sum = new Vector3d();
          Ids own = Ids.of(list.toIds().stream().sorted());
          own.stream().forEach(instance -> sum.add(scaleOf.apply(instance)));
          Vector3f s = new Vector3f(sum.div(own.size()));
          double area =
              IntStream.range(0, mesh.count())
                  .mapToDouble(triangle ->
                      mesh.face(triangle, face).mul(s.y * s.z, s.z * s.x, s.x * s.y).length())
                  .sum();
          return new InstanceGroup(mesh, s, area, mesh.size().mul(s).length(), own);
        })
        .toList();
  }

  private static float ratio(Vector3fc a, Vector3fc b, Vector3fc axisWeights) {
    float most = 1;
    for (int axis = 0; axis < 3; axis++) {
      most =
          Math.max(
              most,
              axisWeights.get(axis)
                  * Math.max(a.get(axis) / b.get(axis), b.get(axis) / a.get(axis)));
    }
    return most;
  }
}
