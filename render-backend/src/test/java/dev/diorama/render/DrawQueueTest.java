package dev.diorama.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.material.Material.AlphaMode;
import dev.diorama.assets.material.Rgba;
import dev.diorama.render.api.GeometryHandle;
import dev.diorama.render.api.MeshHandle;
import dev.diorama.render.api.RenderPrimitive;
import dev.diorama.render.api.View;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Culling, sorting and batching, seen through the picture. */
class DrawQueueTest extends RendererFixture {
  @Test
  void onlyWhatReachesIntoTheViewIsDrawn() {
    MeshHandle red = mesh(painted(square, RED));
    float[][] outside = {{-2, 0, 0}, {5, 0, 0}, {0, -2, 0}, {0, 5, 0}, {0, 0, 101}, {0, 0, -101}};
    for (int node = 0; node < outside.length; node++) {
      scene.place(node, red, at(outside[node][0], outside[node][1], outside[node][2]));
    }
    scene.place(9, red, at(-99, -99, 0).scale(100));
    Picture picture = draw(flat(4, 4));
    assertThat(picture.triangles()).isEqualTo(2);
    picture.assertShows(0, 0, RED);
  }

  @Test
  void aMillionInstancesOfThousandsOfGeometriesEachLandOnTheirPixel() {
    int side = 1000;
    int kinds = 3001;
    List<MeshHandle> meshes =
        IntStream.range(0, kinds)
            .mapToObj(kind -> mesh(painted(scene.add(square(1 - kind * 1e-5f)), kind * 5003)))
            .toList();
    for (int node = 0; node < side * side; node++) {
      int row = node / side;
      scene.place(node, meshes.get(node % kinds), at(node % side, row, 0));
    }
    Picture picture = draw(flat(side, side));
    assertThat(picture.triangles()).isEqualTo(2L * side * side);
    for (int node = 0; node < side * side; node++) {
      picture.assertShows(node % side, node / side, node % kinds * 5003);
    }
  }

  @Test
  void aMeshMayHaveMorePartsThanASoftwareDriverLoops() {
    List<RenderPrimitive> primitives =
        new ArrayList<>(Collections.nCopies(70_000, painted(square, RED)));
    primitives.add(painted(square, GREEN));
    scene.place(0, scene.add(primitives), at(0, 0, 0));
    Picture picture = draw(flat(1, 1));
    assertThat(picture.triangles()).isEqualTo(2L * primitives.size());
    picture.assertShows(0, 0, GREEN);
  }

  @Test
  void blendedPartsAreDrawnBackToFrontAcrossMeshes() {
    record Pane(int x, float z, int channel) {}
    Random random = new Random(1);
    int columns = 500;
    List<Pane> panes = new ArrayList<>();
    for (int i = 0; i < 6 * columns; i++) {
      panes.add(new Pane(i % columns, random.nextFloat(-90, 90), random.nextInt(3)));
    }
    List<MeshHandle> glass = new ArrayList<>();
    for (int channel = 0; channel < 3; channel++) {
      var colour = Rgba.ofSrgb(RED >> (8 * channel)).times(new Rgba(1, 1, 1, 0.5f));
      var material = material(colour, AlphaMode.BLEND, channel == 1);
      glass.add(
          mesh(new RenderPrimitive(scene.add(square(1 - channel * 0.1f)), material, Map.of())));
    }
    for (int node = 0; node < panes.size(); node++) {
      Pane pane = panes.get(node);
      scene.place(node, glass.get(pane.channel()), at(pane.x(), 0, pane.z()));
    }
    Picture picture = draw(flat(columns, 1));

    double[][] light = new double[columns][3];
    panes.sort((a, b) -> Float.compare(a.z(), b.z()));
    for (Pane pane : panes) {
      for (int channel = 0; channel < 3; channel++) {
        light[pane.x()][channel] =
            (light[pane.x()][channel] + (channel == pane.channel() ? 1 : 0)) / 2;
      }
    }
    for (int x = 0; x < columns; x++) {
      int rgb = 0;
      for (double channel : light[x]) {
        rgb = rgb << 8 | Math.round(255 * Rgba.toSrgb(channel));
      }
      picture.assertShows(x, 0, rgb);
    }
  }

  @Test
  void ofCopiesThatCoincideTheHighestNodeShows() {
    MeshHandle red = mesh(painted(square, RED));
    scene.place(5000, mesh(painted(scene.add(square(1)), GREEN)), at(0, 0, 0));
    for (int node = 0; node < 5000; node++) {
      scene.place(node, red, at(0, 0, 0));
    }
    draw(flat(1, 1)).assertShows(0, 0, GREEN);
  }

  @Test
  void afterAnyChangesThePictureIsTheOneDrawnFromScratch() {
    Random random = new Random(2);
    int nodes = 600;
    int[] kinds = new int[nodes];
    MeshHandle[] shown = new MeshHandle[nodes];
    for (int round = 0; round < 20; round++) {
      for (int change = 0; change < 100; change++) {
        int node = random.nextInt(nodes);
        MeshHandle before = shown[node];
        kinds[node] = random.nextInt(40);
        shown[node] = show(scene, node, kinds[node]);
        if (before != null) {
          scene.free(before);
        }
      }
      try (RenderScene fresh = renderer.newScene()) {
        for (int node = nodes - 1; node >= 0; node--) {
          show(fresh, node, kinds[node]);
        }
        View view = flat(64, 4);
        assertThat(draw(view)).isEqualTo(Picture.of(fresh.draw(view), view));
      }
    }
  }

  @Test
  void aMeshCannotBeFreedWhilePlacedNorPlacedOnceFreed() {
    MeshHandle red = mesh(painted(square, RED));
    scene.place(0, red, at(0, 0, 0));
    assertThatThrownBy(() -> scene.free(red)).isInstanceOf(IllegalStateException.class);
    scene.clear(0);
    scene.free(red);
    assertThat(mesh(painted(square, GREEN)).slot()).isEqualTo(red.slot());
    assertThatThrownBy(() -> scene.place(0, red, at(0, 0, 0)))
        .isInstanceOf(IllegalArgumentException.class);
  }

  /** Squares of many sizes and states, all at one depth. Kind 0 is nothing. */
  private static MeshHandle show(RenderScene scene, int node, int kind) {
    if (kind == 0) {
      scene.clear(node);
      return null;
    }
    GeometryHandle geometry = scene.add(square(1 + kind * 0.07f));
    Rgba colour = Rgba.ofSrgb(kind * 400_009).times(new Rgba(1, 1, 1, 0.6f));
    var material = material(colour, List.of(AlphaMode.values()).get(kind % 3), kind % 2 == 0);
    MeshHandle mesh = scene.add(List.of(new RenderPrimitive(geometry, material, Map.of())));
    scene.free(geometry);
    scene.place(node, mesh, at(node % 64, 0, 0).scale(kind % 5 == 0 ? -1 : 1, 1, 1));
    return mesh;
  }
}
