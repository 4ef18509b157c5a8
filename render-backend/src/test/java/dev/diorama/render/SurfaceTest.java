package dev.diorama.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.material.Material.AlphaMode;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.Geometry.Topology;
import dev.diorama.render.RendererFixture.Picture;
import dev.diorama.render.api.MeshHandle;
import dev.diorama.render.api.RenderPrimitive;
import dev.diorama.render.api.View;
import dev.diorama.render.api.View.Background;
import java.util.Map;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SurfaceTest extends LitRendererFixture {
  SurfaceTest() {
    light(0.1f, new Vector3f(0, 0.5f, 1), 2);
  }

  @Test
  void aBackgroundColourIsExactEvenWhenLit() {
    for (int grey = 0; grey < 256; grey += 5) {
      int rgb = grey << 16 | (255 - grey) << 8 | grey / 16;
      assertThat(draw(flat(3, 3, 4, true, new Background.Colour(rgb))).rgb(1, 1)).isEqualTo(rgb);
    }
  }

  @ParameterizedTest
  @EnumSource
  void onlyDoubleSidedPartsShowTheirBacksAndMirroringChangesNothing(AlphaMode mode) {
    for (int row = 0; row < 2; row++) {
      MeshHandle mesh =
          mesh(new RenderPrimitive(square, material(Rgba.WHITE, mode, row == 1), Map.of()));
      scene.place(4 * row, mesh, at(0, row, 0));
      scene.place(4 * row + 1, mesh, at(2, row, 0).scale(-1, 1, 1));
      scene.place(4 * row + 2, mesh, at(3, row, 0).scale(-1, 1, -1));
      scene.place(4 * row + 3, mesh, at(3, row, 0).scale(1, 1, -1));
    }
    Picture picture = draw(flat(4, 2, 1, true, new Background.Colour(BLACK)));
    int lit = picture.rgb(0, 0);
    assertThat(lit).isNotIn(BLACK, WHITE);
    for (int x = 0; x < 4; x++) {
      picture.assertShows(x, 0, x < 2 ? lit : BLACK);
      picture.assertShows(x, 1, lit);
    }
  }

  @Test
  void aSurfaceIsLitByItsFaceWhetherStretchedOrWithoutNormals() {
    float[] slope = {0, 0, 0, 1, 0, -1, 1, 1, -1, 0, 1, 0};
    float n = (float) Math.sqrt(0.5);
    float[] normals = {n, 0, n, n, 0, n, n, 0, n, n, 0, n};
    int[] indices = square(1).indices();
    for (int row = 0; row < 2; row++) {
      var geometry =
          new Geometry(
              Topology.TRIANGLES,
              slope,
              row == 0 ? normals : null,
              null,
              null,
              null,
              null,
              indices);
      scene.place(
          row, mesh(painted(scene.add(geometry), 0x999999)), at(0, 4 * row, 0).scale(4, 4, 12));
    }
    scene.place(2, mesh(painted(square, 0x999999)), at(0, 8, 0).scale(4));
    Picture picture = draw(flat(4, 12, 1, true, new Background.Colour(BLACK)));
    picture.assertShows(1, 1, picture.rgb(1, 5));
    assertThat(Picture.distance(picture.rgb(1, 1), picture.rgb(1, 9))).isGreaterThan(10);
  }

  @ParameterizedTest
  @EnumSource
  void pointsAndLinesDrawInTheirVertexColours(AlphaMode mode) {
    float[] ends = {0.5f, 0.5f, 0, 7.5f, 0.5f, 0};
    float[] green = {0, 1, 0, 1, 0, 1, 0, 1};
    int row = 0;
    for (Topology topology : new Topology[] {Topology.POINTS, Topology.LINES}) {
      var geometry = new Geometry(topology, ends, null, null, null, null, green, new int[] {0, 1});
      var primitive =
          new RenderPrimitive(scene.add(geometry), material(Rgba.WHITE, mode, false), Map.of());
      scene.place(row, mesh(primitive), at(0, row, 0));
      row++;
    }
    Picture picture = draw(flat(8, 2));
    picture.assertShows(0, 0, GREEN);
    picture.assertShows(3, 0, BLACK);
    picture.assertShows(7, 0, GREEN);
    picture.assertShows(3, 1, GREEN);
    assertThat(picture.triangles()).isZero();
  }

  @Test
  void fourSamplesBlendAnEdgeInLinearLight() {
    scene.place(0, mesh(painted(square, WHITE)), at(0.5f, 0, 0));
    draw(flat(1, 1, 4, false, new Background.Colour(BLACK))).assertShows(0, 0, 0xbcbcbc);
  }

  @Test
  void filesGetStraightRgbaAndWindowsPremultipliedBgra() {
    var glass = material(new Rgba(1, 0, 0, 0.25f), AlphaMode.BLEND, false);
    scene.place(0, mesh(new RenderPrimitive(square, glass, Map.of())), at(0, 0, 0));
    View file = flat(2, 1, 1, false, new Background.Transparent());
    var window =
        new View(
            file.camera(),
            new Vector3f(),
            file.lens(),
            2,
            1,
            1,
            View.Mode.UNLIT,
            false,
            file.background(),
            0,
            0,
            View.Encoding.PREMULTIPLIED_BGRA);
    assertThat(draw(file).rgba(0, 0)).isEqualTo(0xff000040);
    assertThat(draw(file).rgba(1, 0)).isZero();
    assertThat(draw(window).rgba(0, 0)).isEqualTo(0x00004040);
  }

  @Test
  void brokenMatricesAndEmptyGeometryDoNoHarm() {
    MeshHandle red = mesh(painted(square, RED));
    var empty =
        new Geometry(Topology.TRIANGLES, new float[0], null, null, null, null, null, new int[0]);
    scene.place(0, red, at(Float.NaN, 0, 0));
    scene.place(1, red, at(0, 0, 0).scale(0));
    scene.place(2, mesh(painted(scene.add(empty), RED), painted(square, GREEN)), at(1, 0, 0));
    Picture picture = draw(flat(2, 1));
    picture.assertShows(0, 0, BLACK);
    picture.assertShows(1, 0, GREEN);
  }

  @Test
  void aPictureTooLargeIsRefusedAndTheNextIsDrawn() {
    scene.place(0, mesh(painted(square, RED)), at(0, 0, 0));
    assertThatThrownBy(() -> draw(flat(100_000, 1)))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("100000x1");
    draw(flat(1, 1)).assertShows(0, 0, RED);
  }
}
