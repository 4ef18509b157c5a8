package dev.diorama.assets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.TextureRef;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Nodes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4x3d;
import org.joml.Vector2f;
import org.joml.Vector3d;

/**
 * A scene as the triangles that it shows, to compare across formats and readers. Each is three
 * corners of x, y, z, u, v in the world, counter-clockwise from the front, with glTF's V as the
 * base colour map sees it. Without such a map, the UVs are zero.
 */
public record Triangles(List<double[]> all) {
  /** A function for three.js scripts that prints a scene in the form that {@link #parse} reads. */
  public static final String THREE_PRINTER =
      """
      import * as THREE from 'three';
      function print(scene) {
        scene.updateMatrixWorld(true);
        scene.traverse(mesh => {
          if (!mesh.isMesh) return;
          const { attributes, index, groups } = mesh.geometry;
          const order = mesh.matrixWorld.determinant() < 0 ? [2, 1, 0] : [0, 1, 2];
          for (let first = 0; first < (index ?? attributes.position).count; first += 3) {
            const slot = groups.findLast(group => group.start <= first)?.materialIndex;
            const map = (Array.isArray(mesh.material) ? mesh.material[slot] : mesh.material).map;
            map?.updateMatrix();
            console.log('triangle', ...order.flatMap(corner => {
              const at = index ? index.getX(first + corner) : first + corner;
              const point = new THREE.Vector3().fromBufferAttribute(attributes.position, at);
              const uv = map ? new THREE.Vector2().fromBufferAttribute(attributes.uv, at).applyMatrix3(map.matrix) : { x: 0, y: 1 };
              return [...point.applyMatrix4(mesh.matrixWorld), uv.x, 1 - uv.y];
            }));
          }
        });
      }
      """;

  public static Triangles of(Model model) {
    List<double[]> all = new ArrayList<>();
    Nodes nodes = model.nodes();
    nodes.descend(
        model.roots(),
        node -> {
          Matrix4x3d world = new Matrix4x3d();
          for (int above = node; above >= 0; above = nodes.parent(above)) {
            world = nodes.local(above, new Matrix4x3d()).mul(world);
          }
          for (Primitive primitive : model.mesh(nodes.mesh(node))) {
            TextureRef map = model.material(primitive.material()).map(Material.Channel.BASE_COLOR);
            add(primitive.shape().decode(), world, map, all);
          }
          return true;
        });
    return new Triangles(all);
  }

  private static void add(Geometry geometry, Matrix4x3d world, TextureRef map, List<double[]> all) {
    float[] xyz = geometry.positions();
    for (int first = 0; first < geometry.indices().length; first += 3) {
      double[] triangle = new double[15];
      for (int corner = 0; corner < 3; corner++) {
        int v = geometry.indices()[first + (world.determinant() < 0 ? 2 - corner : corner)];
        Vector3d p =
            world.transformPosition(new Vector3d(xyz[3 * v], xyz[3 * v + 1], xyz[3 * v + 2]));
        Vector2f uv = new Vector2f();
        if (map != null) {
          map.transform()
              .matrix()
              .transformPosition(uv.set(geometry.uv0()[2 * v], geometry.uv0()[2 * v + 1]));
        }
        System.arraycopy(new double[] {p.x, p.y, p.z, uv.x, uv.y}, 0, triangle, 5 * corner, 5);
      }
      all.add(triangle);
    }
  }

  /** Reads the lines that hold "triangle" and fifteen numbers. */
  public static Triangles parse(String output) {
    return new Triangles(
        output
            .lines()
            .filter(line -> line.startsWith("triangle "))
            .map(line ->
                Stream.of(line.split(" ", -1)).skip(1).mapToDouble(Double::parseDouble).toArray())
            .toList());
  }

  /** Fails unless both have the same triangles, in any order, each from any of its corners. */
  public void assertSameAs(Triangles expected, double tolerance) {
    assertThat(all).isNotEmpty().hasSameSizeAs(expected.all);
    BitSet matched = new BitSet();
    for (double[] wanted : expected.all) {
      int match =
          IntStream.range(0, all.size())
              .filter(at -> !matched.get(at) && alike(all.get(at), wanted, tolerance))
              .findFirst()
              .orElseGet(() -> fail("No triangle is like %s", Arrays.toString(wanted)));
      matched.set(match);
    }
  }

  private static boolean alike(double[] a, double[] b, double tolerance) {
    return IntStream.of(0, 5, 10)
        .anyMatch(turn ->
            IntStream.range(0, 15).allMatch(i -> Math.abs(a[(i + turn) % 15] - b[i]) <= tolerance));
  }
}
