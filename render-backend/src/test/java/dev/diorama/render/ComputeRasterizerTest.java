package dev.diorama.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.Lod;
import dev.diorama.assets.model.Lens;
import dev.diorama.render.RendererFixture.Picture;
import dev.diorama.render.api.GeometryHandle;
import dev.diorama.render.api.Lighting;
import dev.diorama.render.api.MeshHandle;
import dev.diorama.render.api.Mipmaps;
import dev.diorama.render.api.RenderPrimitive;
import dev.diorama.render.api.TextureHandle;
import dev.diorama.render.api.View;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Matrix4x3f;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class ComputeRasterizerTest extends LitRendererFixture {
  private static final int SIDE = 64;

  /** Enough hills of 512 triangles for the compute rasteriser to take them. */
  private static final int CROWD = 400;

  @Test
  void anLodIsDrawnOnlyWhereItsErrorIsUnderHalfAPixel() {
    GeometryHandle hill = scene.add(hill(0));
    scene.setLods(hill, List.of(new Lod(new int[] {0, 16, 288, 0, 288, 272}, 0.1f)));
    MeshHandle solid = mesh(painted(hill, RED));
    MeshHandle blended = mesh(new RenderPrimitive(hill, gltf("{'alphaMode': 'BLEND'}"), Map.of()));
    scene.place(0, solid, at(0, 0, 0).scale(4));
    scene.place(1, solid, at(10, 0, 0).scale(6));
    scene.place(2, blended, at(20, 0, 1).scale(4));
    scene.place(3, blended, at(30, 0, 2).scale(6));

    Picture simplified = drawWithLods(flat(SIDE, SIDE));
    Picture full = draw(flat(SIDE, SIDE));
    assertThat(simplified.triangles()).isEqualTo(2 * (2 + 512));
    assertThat(full.triangles()).isEqualTo(4 * 512);
    assertThat(simplified.bytes()).isEqualTo(full.bytes());
  }

  @Test
  void tilesLeaveNoGapAndOfTwoAtOneDepthTheLaterShows() {
    GeometryHandle tile = scene.add(hill(0));
    MeshHandle red = mesh(painted(tile, RED));
    MeshHandle green = mesh(painted(tile, GREEN));
    for (int i = 0; i < 2 * CROWD; i++) {
      int cell = i % CROWD;
      int row = cell / 20;
      scene.place(i, i < CROWD ? red : green, at(cell % 20 * 3.25f, row * 3.25f, 0).scale(3.25f));
    }
    for (int samples : new int[] {1, 4}) {
      Picture picture = drawWithLods(flat(SIDE, SIDE, samples, false, new View.Background.Sky()));
      IntStream.range(0, SIDE * SIDE).forEach(i -> picture.assertShows(i % SIDE, i / SIDE, GREEN));
    }
  }

  @Test
  void computeLightsShadowsAndHidesAsTheHardwareDoes() {
    placeCrowd();
    light(0.3f, new Vector3f(1, 0.3f, 1), 2);
    for (int samples : new int[] {1, 4}) {
      View view =
          like(
              flat(SIDE, SIDE, samples, true, new View.Background.Colour(BLUE)),
              at(32, 0, 70).rotateX(0.4f),
              new Lens.Perspective(0.9f, 1, 500),
              View.Mode.LIT,
              true);
      // With MSAA, compute shades at a sample, and a fragment shader at its pixel's centre.
      assertThat(difference(drawWithLods(view), draw(view))).isLessThan(samples == 1 ? 1 : 7);
    }
  }

  @Test
  void whatFallsBetweenTheSamplesIsLeftOutAndNothingElse() {
    MeshHandle green = mesh(painted(scene.add(hill(0)), GREEN));
    Random random = new Random(1);
    for (int i = 0; i < CROWD; i++) {
      // In sixteenths, so that no edge comes near a sample.
      scene.place(
          i,
          green,
          at(random.nextInt(16 * 60) / 16f + 1 / 32f, random.nextInt(16 * 60) / 16f + 1 / 32f, 0)
              .scale(0.25f));
    }
    for (int samples : new int[] {1, 4}) {
      View view = flat(SIDE, SIDE, samples, false, new View.Background.Colour(BLACK));
      Picture simplified = drawWithLods(view);
      assertThat(simplified.bytes()).isEqualTo(draw(view).bytes());
      assertThat(simplified.triangles() / 512)
          .isBetween(CROWD / 32L * samples, CROWD / 8L * samples);
    }
  }

  @Test
  void computeOutlinesAsTheHardwareDoes() {
    placeCrowd();
    View view = flat(SIDE, SIDE);
    Picture plain = draw(view);
    BitSet some = new BitSet();
    some.set(100, 110);
    scene.select(some);
    Picture outlined = drawWithLods(view);
    assertThat(difference(outlined, draw(view))).isLessThan(2);
    assertThat(difference(outlined, plain)).isGreaterThan(5);
  }

  @Test
  void whatIsHiddenIsLeftOutAndIsThereAsSoonAsItsCoverMoves() {
    MeshHandle green = mesh(painted(scene.add(hill(0)), GREEN));
    for (int i = 0; i < CROWD; i++) {
      int row = i / 20;
      scene.place(i, green, at(i % 20 * 3, row * 3, 0));
    }
    MeshHandle wall = mesh(painted(square, RED));
    for (int left : new int[] {0, 31, 0, 70}) {
      scene.place(CROWD, wall, at(left, 0, 0.5f).scale(SIDE));
      Picture simplified = drawWithLods(flat(SIDE, SIDE));
      assertThat(simplified.bytes()).isEqualTo(draw(flat(SIDE, SIDE)).bytes());
      // What the last frame showed is drawn once more.
      drawWithLods(flat(SIDE, SIDE));
      int columns = Math.min(Math.ceilDiv(left, 3), 20);
      assertThat(drawWithLods(flat(SIDE, SIDE)).triangles() / 512).isEqualTo(20L * columns);
    }
  }

  @Test
  void eachOfAMeshsManyPrimitivesIsHiddenOrShownOnItsOwn() {
    MeshHandle row =
        mesh(
            IntStream.range(0, SIDE)
                .mapToObj(x -> painted(scene.add(hillAt(x)), GREEN))
                .toArray(RenderPrimitive[]::new));
    for (int y = 0; y < SIDE; y++) {
      scene.place(y, row, at(0, y, 0));
    }
    MeshHandle wall = mesh(painted(square, RED));
    for (int left : new int[] {0, 40, 8}) {
      scene.place(SIDE, wall, at(left, 0, 0.5f).scale(SIDE));
      Picture simplified = drawWithLods(flat(SIDE, SIDE));
      assertThat(simplified.bytes()).isEqualTo(draw(flat(SIDE, SIDE)).bytes());
      drawWithLods(flat(SIDE, SIDE));
      assertThat(drawWithLods(flat(SIDE, SIDE)).triangles() / 512).isEqualTo((long) SIDE * left);
    }
  }

  private static Geometry hillAt(int x) {
    Geometry hill = hill(0);
    for (int at = 0; at < hill.positions().length; at += 3) {
      hill.positions()[at] += x;
    }
    return hill;
  }

  @Test
  void aMaskedPrimitiveShowsAndShadesOnlyWhereItsMaskLeavesIt() {
    TextureHandle half = renderer.newTexture();
    byte[] rgba = {-1, -1, -1, -1, -1, -1, -1, 0};
    renderer.load(half, Mipmaps.of(new Pixels(2, 1, rgba), Material.TexelUsage.COLOUR));
    Material leaf =
        gltf(
            "{'alphaMode': 'MASK', 'pbrMetallicRoughness': {'metallicFactor': 0, 'baseColorTexture': {'index': 0}}}");
    MeshHandle mesh =
        mesh(new RenderPrimitive(scene.add(hill(0)), leaf, Map.of(Channel.BASE_COLOR, half)));
    for (int i = 0; i < CROWD; i++) {
      int row = i / 20;
      scene.place(i, mesh, at(i % 20 * 4, row * 4, 5).scale(4));
    }
    scene.place(CROWD, mesh(painted(square, RED)), at(0, 0, 0).scale(SIDE));
    Picture unlit = drawWithLods(flat(SIDE, SIDE));
    unlit.assertShows(9, 9, WHITE);
    unlit.assertShows(10, 9, RED);

    light(0, new Vector3f(0.2f, 0, 1), 2);
    View plain = lit(SIDE, SIDE);
    View shadowed = like(plain, plain.camera(), plain.lens(), View.Mode.LIT, true);
    Picture simplified = drawWithLods(shadowed);
    assertThat(difference(simplified, draw(shadowed))).isLessThan(2);
    assertThat(difference(simplified, draw(plain))).isGreaterThan(10);
  }

  @Test
  void noIndexPastAGeometrysLastTriangleIsFollowed() {
    MeshHandle green = mesh(painted(scene.add(hill(0)), GREEN));
    scene.free(scene.add(hill(1)));
    for (int i = 0; i < CROWD; i++) {
      int row = i / 20;
      scene.place(i, green, at(i % 20 * 3, row * 3, 0).scale(3));
    }
    drawWithLods(flat(SIDE, SIDE)).assertShows(10, 10, GREEN);
  }

  @Test
  void aCascadeWithoutCastersShadesNothing() {
    MeshHandle green = mesh(painted(scene.add(hill(0)), GREEN));
    for (int i = 0; i < CROWD; i++) {
      scene.place(i, green, at(0.1f, 0, -0.7f).scale(0.01f));
    }
    // In a cluster of its own.
    place(2 * CROWD, diffuseWhite(", 'alphaMode': 'BLEND'"), at(-5, -5, -20).scale(10));
    Vector3f toSun = new Vector3f(0, 1, 0.2f).normalize();
    scene.setLighting(new Lighting(WHITE_ROOM, 0, 0, toSun, new Vector3f(10), List.of(), 1, false));
    View view =
        like(
            lit(SIDE, SIDE),
            at(0, 0, 0),
            new Lens.Perspective(0.2f, 0.1f, 500),
            View.Mode.LIT,
            true);
    drawWithLods(view).assertShows(20, 20, grey(10 * toSun.z / Math.PI));
  }

  private Picture drawWithLods(View view) {
    scene.setLodEnabled(true);
    Picture picture = draw(view);
    scene.setLodEnabled(false);
    return picture;
  }

  /** Turned, mirrored and textured hills over one large square, and a masked one among them. */
  private void placeCrowd() {
    GeometryHandle hill = scene.add(hill(0.3f));
    TextureHandle quarters = renderer.newTexture();
    byte[] rgba = {-1, 0, 0, -1, 0, -1, 0, -1, -1, -1, 0, -1, -1, -1, -1, -1};
    renderer.load(quarters, Mipmaps.of(new Pixels(2, 2, rgba), Material.TexelUsage.COLOUR));
    Material textured =
        gltf(
            "{'doubleSided': true, 'pbrMetallicRoughness': {'metallicFactor': 0, 'baseColorTexture': {'index': 0}}}");
    List<MeshHandle> meshes =
        List.of(
            mesh(painted(hill, WHITE)),
            mesh(new RenderPrimitive(hill, textured, Map.of(Channel.BASE_COLOR, quarters))));
    Random random = new Random(1);
    for (int i = 0; i < CROWD; i++) {
      Matrix4x3f where =
          at(random.nextFloat(64), random.nextFloat(64), random.nextFloat(10))
              .rotateXYZ(random.nextFloat(3), random.nextFloat(), random.nextFloat(6))
              .scale(i % 3 == 0 ? -6 : 6, 5, 6);
      scene.place(i, meshes.get(i % 2), where);
    }
    place(CROWD, diffuseWhite(""), at(0, 0, -5).scale(60));
    place(CROWD + 1, diffuseWhite(", 'alphaMode': 'MASK'"), at(40, 40, 6).scale(20));
  }

  /** The mean over the pixels of the largest difference in a byte. */
  private static double difference(Picture a, Picture b) {
    return IntStream.range(0, SIDE * SIDE)
        .map(i -> Picture.distance(a.rgb(i % SIDE, i / SIDE), b.rgb(i % SIDE, i / SIDE)))
        .average()
        .orElseThrow();
  }
}
