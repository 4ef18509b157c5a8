package dev.diorama.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.light.Light;
import dev.diorama.assets.material.Rgba;
import dev.diorama.render.RendererFixture.Picture;
import dev.diorama.render.api.Lighting;
import dev.diorama.render.api.MeshHandle;
import dev.diorama.render.api.RenderPrimitive;
import dev.diorama.render.api.View;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.joml.Matrix4x3f;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A floor with lamps over it, seen from above. */
class LampShadowsTest extends LitRendererFixture {
  private static final Vector3f DOWN = new Vector3f(0, 0, -1);
  private static final Light BULB = new Light(Light.Type.POINT, Rgba.WHITE, 1000, 0, 0, 1);
  private static final View VIEW =
      like(lit(64, 64), lit(64, 64).camera(), lit(64, 64).lens(), View.Mode.LIT, true);

  LampShadowsTest() {
    place(0, diffuseWhite(""), at(-40, -40, 0).scale(150));
  }

  @Test
  void aWallStopsALampOnEverySideAndTheOpenFloorHasNoAcne() {
    shine(BULB, new Vector3f(32, 32, 8), DOWN);
    Picture open = draw(VIEW);
    assertThat(open.bytes()).isEqualTo(draw(lit(64, 64)).bytes());
    for (int side = 0; side < 4; side++) {
      place(
          1,
          diffuseWhite(""),
          at(32, 32, 0)
              .rotateZ(side * (float) Math.PI / 2)
              .translate(10, -60, 20)
              .rotateY((float) Math.PI / 2)
              .scale(20, 120, 1));
      Picture walled = draw(VIEW);
      for (int i = 0; i < 64 * 64; i++) {
        int x = i % 64;
        int y = i / 64;
        int beyond = new int[] {x - 42, y - 42, 21 - x, 21 - y}[side];
        if (beyond > 1 || beyond < -3) {
          walled.assertShows(x, y, beyond > 0 ? BLACK : open.rgb(x, y));
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(floats = {0.7f, 1.5f})
  void aSlantedSpotCastsTheShadowOfWhatIsBeforeIt(float cone) {
    // From the lamp, the square covers the floor from 30 to 38 in X, and from 24 to 32 in Y.
    place(1, diffuseWhite(""), at(20, 22, 15).scale(4));
    var spot = new Light(Light.Type.SPOT, Rgba.WHITE, 2000, 0, 0.6f, cone);
    Vector3f aim = new Vector3f(20, 10, -30).normalize();
    shine(spot, new Vector3f(10, 20, 30), aim);
    Picture shadowed = draw(VIEW);
    shine(spot.withShadows(false), new Vector3f(10, 20, 30), aim);
    Picture plain = draw(VIEW);
    shadowed.assertShows(34, 28, BLACK);
    assertThat(plain.rgb(34, 28)).isGreaterThan(grey(0.1));
    for (int[] beside : new int[][] {{27, 28}, {41, 28}, {34, 21}, {34, 35}}) {
      shadowed.assertShows(beside[0], beside[1], plain.rgb(beside[0], beside[1]));
    }
  }

  @Test
  void aMapIsDrawnAgainOnlyWhenSomethingInItsReachChanges() {
    MeshHandle tile = mesh(new RenderPrimitive(square, diffuseWhite(""), Map.of()));
    scene.place(1, tile, at(10, 10, 3));
    scene.place(2, tile, at(55, 55, 3));
    shine(BULB.withRange(12), new Vector3f(10, 10, 6), DOWN);
    assertThat(shadowMapsDrawn()).isEqualTo(6);
    assertThat(shadowMapsDrawn()).isZero();
    scene.place(2, tile, at(50, 55, 3));
    assertThat(shadowMapsDrawn()).isZero();
    scene.place(1, tile, at(9.5f, 9.5f, 3));
    assertThat(shadowMapsDrawn()).isOne();
  }

  @Test
  void afterAnyMovesKeptMapsGiveThePictureThatFreshOnesDo() {
    Random random = new Random(1);
    var lighting =
        new Lighting(
            WHITE_ROOM,
            0,
            0,
            new Vector3f(0.6f, 0, 0.8f),
            new Vector3f(1),
            List.of(new Lighting.PunctualLight(BULB, new Vector3f(30, 30, 12), DOWN)),
            1,
            false);
    scene.setLighting(lighting);
    MeshHandle tile = mesh(new RenderPrimitive(square, diffuseWhite(""), Map.of()));
    Map<Integer, Matrix4x3f> places = new HashMap<>(Map.of(0, at(-40, -40, 0).scale(150)));
    for (int round = 0; round < 12; round++) {
      int node = random.nextInt(1, 5);
      places.put(
          node,
          at(random.nextFloat(64), random.nextFloat(64), random.nextFloat(20))
              .rotateX(random.nextFloat(3))
              .scale(8));
      scene.place(node, tile, places.get(node));
      // A frame without shadows must not lose the change.
      Picture kept = draw(round % 3 == 1 ? lit(64, 64) : VIEW);
      if (round % 3 == 2) {
        try (RenderScene fresh = renderer.newScene()) {
          fresh.setLighting(lighting);
          MeshHandle same =
              fresh.add(
                  List.of(new RenderPrimitive(fresh.add(square(1)), diffuseWhite(""), Map.of())));
          places.forEach((each, where) -> fresh.place(each, same, where));
          assertThat(kept).isEqualTo(Picture.of(fresh.draw(VIEW), VIEW));
        }
      }
    }
  }

  @Test
  void anAreaLightsShadowIsSoftAwayFromItsCasterAndAWallStillStopsIt() {
    Light panel = BULB.withType(Light.Type.AREA).withSize(10, 10);
    light(
        0,
        DOWN,
        0,
        new Lighting.PunctualLight(panel, new Vector3f(32, 32, 30), DOWN, new Vector3f(1, 0, 0)));
    Picture open = draw(VIEW);
    assertThat(open.bytes()).isEqualTo(draw(lit(64, 64)).bytes());
    // Halfway down, an edge under the light's middle has a penumbra from 27 to 37.
    place(1, diffuseWhite(""), at(32, -28, 15).scale(120));
    Picture shaded = draw(VIEW);
    shaded.assertShows(24, 32, open.rgb(24, 32));
    assertThat(shaded.rgb(30, 32))
        .isStrictlyBetween(open.rgb(30, 32) / 2, open.rgb(30, 32) - 0x040404);
    place(1, diffuseWhite(""), at(42, -28, 40).rotateY((float) Math.PI / 2).scale(40, 120, 1));
    draw(VIEW).assertShows(45, 32, BLACK);
  }

  private void shine(Light light, Vector3f position, Vector3f direction) {
    light(0, DOWN, 0, new Lighting.PunctualLight(light, position, direction));
  }

  private int shadowMapsDrawn() {
    try (Frame frame = scene.draw(VIEW)) {
      return frame.shadowMapsDrawn();
    }
  }
}
