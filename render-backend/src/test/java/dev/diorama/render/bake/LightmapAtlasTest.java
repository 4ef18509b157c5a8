package dev.diorama.render.bake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Progress;
import dev.diorama.assets.builtin.BasicShape;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.LightmapUvs;
import dev.diorama.render.api.BakeInput;
import dev.diorama.render.api.BakeQuality;
import dev.diorama.render.trace.Sensors;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Matrix4x3f;
import org.joml.Vector2f;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class LightmapAtlasTest {
  private static final BakeBudget BUDGET = BakeBudget.of(BakeQuality.PREVIEW);

  private final List<List<Geometry>> meshes = new ArrayList<>();
  private final IntList meshOf = new IntList();
  private final List<Matrix4x3f> worlds = new ArrayList<>();

  @Test
  void copiesShareOneUnwrapUnlessTheyAreStretchedVeryDifferently() {
    int cube = mesh(BasicShape.CUBE);
    IntStream.range(0, 30)
        .forEach(
            i -> place(cube, new Matrix4x3f().translation(i, 0, 0).rotateY(i).scale(1 + i / 30f)));
    place(cube, new Matrix4x3f().scale(20, 0.1f, 20));
    assertThat(atlas().unwraps())
        .map(unwrap -> unwrap.group().instances().size())
        .containsExactlyInAnyOrder(30, 1);
  }

  @Test
  void whatIsPastTheBudgetIsLeftToTheProbesAndTheLargeSurfacesStay() {
    int sphere = mesh(BasicShape.SPHERE);
    IntStream.range(0, 5000)
        .forEach(i -> place(sphere, new Matrix4x3f().translation(i % 70, 0, i / 70f).scale(0.1f)));
    place(mesh(BasicShape.GROUND), new Matrix4x3f().scale(1000));
    LightmapAtlas atlas = atlas();
    assertThat(atlas.unwraps())
        .singleElement()
        .satisfies(unwrap -> assertThat(unwrap.group().instances()).isEqualTo(Ids.of(5000)));
    assertThat(List.of(atlas.packing().width(), atlas.packing().height()))
        .allMatch(side -> side > 100 && side <= BUDGET.atlasSide());
  }

  /** That is what lets a shader filter with no gutter, and no two surfaces share their light. */
  @Test
  void everyTexelThatAPointReadsIsMeasuredNearThatPoint() {
    for (BasicShape shape : BasicShape.values()) {
      place(mesh(shape), new Matrix4x3f().rotateX(1).scale(2, -1.5f, 2));
    }
    meshes.add(List.of(spiralRamp()));
    place(meshes.size() - 1, new Matrix4x3f());
    LightmapAtlas atlas = atlas();
    AtlasTexels texels = new AtlasTexels(atlas, input());
    Map<Integer, Integer> byPixel =
        IntStream.range(0, texels.count())
            .boxed()
            .collect(Collectors.toMap(texel -> texels.pixels[texel], texel -> texel));
    assertThat(atlas.unwraps()).hasSize(meshes.size());

    Random random = new Random(3);
    for (int i = 0; i < atlas.unwraps().size(); i++) {
      MeshUnwrap unwrap = atlas.unwraps().get(i);
      int[] uvs = unwrap.cornerUvs();
      for (int triangle :
          unwrap.charts().stream().flatMapToInt(chart -> chart.triangles().stream()).toArray()) {
        float first = random.nextFloat();
        float second = random.nextFloat() * (1 - first);
        float[] weights = {first, second, 1 - first - second};
        Vector3f point = new Vector3f();
        Vector2f uv = new Vector2f(atlas.packing().corners().get(i));
        for (int corner = 0; corner < 3; corner++) {
          point.fma(
              weights[corner],
              unwrap.group().mesh().position(3 * triangle + corner, new Vector3f()));
          uv.fma(
              weights[corner] / LightmapUvs.STEPS,
              new Vector2f(uvs[3 * triangle + corner] & 0xffff, uvs[3 * triangle + corner] >>> 16));
        }
        worlds.get(unwrap.group().instances().get(0)).transformPosition(point);
        uv.mul(64).round().div(64);
        for (int y = (int) uv.y; y < uv.y + 1; y++) {
          for (int x = (int) uv.x; x < uv.x + 1; x++) {
            Integer texel = byPixel.get(y * texels.width + x);
            assertThat(texel).isNotNull();
            assertThat(
                    texels.sensors.get(texel, Sensors.Part.POSITION, new Vector3f()).distance(point)
                        * unwrap.density())
                .isLessThan(4);
          }
        }
      }
    }
  }

  /** Three turns, two metres above each other. */
  private static Geometry spiralRamp() {
    int steps = 90;
    float[] positions = new float[6 * (steps + 1)];
    for (int i = 0; i < 2 * (steps + 1); i++) {
      int step = i / 2;
      double angle = 6 * Math.PI * step / steps;
      positions[3 * i] = (float) ((2 + i % 2) * Math.cos(angle));
      positions[3 * i + 1] = 6f * step / steps;
      positions[3 * i + 2] = (float) ((2 + i % 2) * Math.sin(angle));
    }
    int[] indices =
        IntStream.range(0, steps)
            .map(step -> 2 * step)
            .flatMap(i -> IntStream.of(i, i + 2, i + 1, i + 1, i + 2, i + 3))
            .toArray();
    return new Geometry(
        Geometry.Topology.TRIANGLES, positions, null, null, null, null, null, indices);
  }

  private int mesh(BasicShape shape) {
    meshes.add(List.of(shape.model().mesh(0).getFirst().shape().decode()));
    return meshes.size() - 1;
  }

  private void place(int mesh, Matrix4x3f world) {
    meshOf.add(mesh);
    worlds.add(world);
  }

  private BakeInput input() {
    float[] numbers = new float[12 * worlds.size()];
    IntStream.range(0, worlds.size()).forEach(i -> worlds.get(i).get(numbers, 12 * i));
    return new BakeInput(meshes, meshOf.toArray(), numbers, new Vector3d());
  }

  private LightmapAtlas atlas() {
    return LightmapAtlas.of(input(), BUDGET, Progress.NONE);
  }
}
