package dev.diorama.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.diorama.assets.builtin.BasicShape;
import dev.diorama.assets.light.Light;
import dev.diorama.assets.light.Panorama;
import dev.diorama.assets.material.Rgba;
import dev.diorama.render.RendererFixture.Picture;
import dev.diorama.render.api.DepthOfField;
import dev.diorama.render.api.Lighting;
import dev.diorama.render.api.PrefilteredEnvironment;
import dev.diorama.render.api.View;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PathTracerTest extends TracedFixture {
  private static final View FROM_ABOVE = looking(new Vector3f(0, 0.5f, 0), new Vector3f(), 16);

  @Test
  void whiteThingsVanishInAWhiteFurnace() {
    light(0.5f, UP, 0);
    add(cube(), lambert(1, ""), at(0, -1, 0).scale(8, 1, 8));
    add(cube(), lambert(1, ""), at(-0.6f, 0, 0).rotateY(0.5f).scale(-1, 2, 1));
    add(shape(BasicShape.SPHERE), lambert(1, ""), at(0.6f, 0, 0));
    add(cube(), gltf("{}"), at(0, 0, 0.9f).scale(0.5f));
    var seen = greens(trace(looking(new Vector3f(0, 2.5f, 2), new Vector3f(), 32), 64));
    assertThat(seen.getAverage()).isCloseTo(0.5, within(0.01));
    assertThat(seen.getMin()).isGreaterThan(0.45);
    assertThat(seen.getMax()).isLessThan(0.55);
  }

  /** Each bounce lights the sphere evenly, so the radiance is a geometric series. */
  @Test
  void aClosedSphereAroundALampHasTheRadianceOfItsSeries() {
    light(1, UP, 3, lamp(4, 0, 0, 0));
    add(shape(BasicShape.SPHERE), lambert(0.6, ", 'doubleSided': true"), at(0, -2, 0).scale(4));
    assertThat(greens(trace(FROM_ABOVE, 64)).getAverage())
        .isCloseTo(0.6 / Math.PI * 4 / (2 * 2) / (1 - 0.6), withinPercentage(2));
  }

  @Test
  void manyLampsAddUpAsOneDoes() {
    light(
        0,
        UP,
        0,
        IntStream.range(0, 200)
            .mapToObj(i -> lamp(i % 2 * 0.02f, i * 1e-4f, 1, 0))
            .toArray(Lighting.PunctualLight[]::new));
    add(cube(), lambert(0.5, ""), at(0, -1, 0).scale(8, 1, 8));
    assertThat(green(trace(FROM_ABOVE, 16), 8, 8))
        .isCloseTo(0.5 / Math.PI * 2, withinPercentage(2));
  }

  @Test
  void aGlowingRoomHasTheRadianceOfItsSeries() {
    light(0, UP, 0);
    add(
        cube(),
        lambert(0.5, ", 'doubleSided': true, 'emissiveFactor': [0.2, 0.2, 0.2]"),
        at(0, -1, 0).scale(2, 3, 5));
    assertThat(greens(trace(FROM_ABOVE, 64)).getAverage())
        .isCloseTo(0.2 / (1 - 0.5), withinPercentage(2));
  }

  @Test
  void aSealedRoomIsBlack() {
    light(1000, new Vector3f(1, 2, 3), 1000, lamp(1000, 1.2f, 0, 0));
    add(cube(), lambert(0.9, ", 'doubleSided': true"), at(0, -1, 0).rotateY(0.1f).scale(2));
    assertThat(greens(trace(looking(new Vector3f(-0.5f), new Vector3f(1), 32), 32)).getMax())
        .isZero();
  }

  @Test
  void aSmallBrightPartOfTheSkyIsSampledWhereItIs() {
    Panorama sky = Panorama.of(32, way -> new Vector3f(way.dot(0.6f, 0.8f, 0) > 0.98 ? 20 : 0.05f));
    scene.setLighting(
        new Lighting(
            PrefilteredEnvironment.of(sky), 1, 1, UP, new Vector3f(), List.of(), 1, false));
    add(cube(), lambert(0.5, ""), at(0, -1, 0).scale(8, 1, 8));
    double expected = 0;
    for (int pixel = 0; pixel < sky.rgb().length / 3; pixel++) {
      double area = Math.sin(sky.polarAngle(pixel / sky.width())) * Math.pow(Math.PI / 32, 2);
      expected +=
          0.5
              / Math.PI
              * sky.rgb()[3 * pixel]
              * area
              * Math.max(sky.direction(pixel, new Vector3f()).y, 0);
    }
    var seen = greens(trace(FROM_ABOVE, 16));
    assertThat(seen.getAverage()).isCloseTo(expected, withinPercentage(3));
    assertThat(seen.getMax() - seen.getMin()).isLessThan(0.15 * expected);
  }

  @Test
  void glassAndBlendedSurfacesLetTheirShareOfTheSunThrough() {
    light(0, UP, (float) Math.PI);
    add(cube(), lambert(0.1, ""), at(0, -1, 0).scale(8, 1, 8));
    add(square(20), GLASS, at(-10, 500, 5).rotateX((float) -Math.PI / 2));
    add(
        square(20),
        gltf(
            "{'pbrMetallicRoughness': {'baseColorFactor': [0, 0, 0, 0.25]}, 'alphaMode': 'BLEND'}"),
        at(-10, 400, 5).rotateX((float) -Math.PI / 2));
    assertThat(greens(trace(FROM_ABOVE, 8)).getAverage())
        .isCloseTo(0.1 * 0.5 * 0.75, withinPercentage(3));
  }

  @Test
  void theCameraSeesThroughTheBackOfAOneSidedSurface() {
    light(1, UP, 0);
    add(
        square(8),
        gltf("{'extensions': {'KHR_materials_unlit': {}}}"),
        at(-4, 0, -4).rotateX((float) Math.PI / 2));
    assertThat(greens(trace(FROM_ABOVE, 1)).getMax()).isZero();
    assertThat(greens(trace(looking(new Vector3f(0, -0.5f, 0), new Vector3f(), 16), 1)).getMin())
        .isOne();
  }

  @Test
  void aLensBlursAllButItsPlaneOfFocus() {
    light(1, UP, 0);
    add(square(8), gltf("{'extensions': {'KHR_materials_unlit': {}}}"), at(0, -4, -2));
    View view = looking(new Vector3f(), new Vector3f(0, 0, -1), 32);
    Picture sharp = trace(view, new DepthOfField(0.3f, 2), 64);
    sharp.assertShows(15, 16, BLACK);
    sharp.assertShows(16, 16, WHITE);
    // The circle of confusion has a radius of 4.4 pixels.
    Picture blurred = trace(view, new DepthOfField(0.3f, 1), 64);
    assertThat(green(blurred, 13, 16)).isCloseTo(0.16, within(0.05));
    blurred.assertShows(10, 16, BLACK);
  }

  @Test
  void thePictureDependsOnTheSceneAloneAndNotOnItsEditsOrOnTheSteps() {
    light(0.3f, new Vector3f(1, 2, 3), 1, lamp(1, 0, 2, 0));
    Random random = new Random(1);
    add(cube(), lambert(0.7, ""), at(0, -1, 0).scale(8, 1, 8));
    for (int i = 0; i < 100; i++) {
      add(
          cube(),
          lambert(0.7, ""),
          at(random.nextFloat(-3, 3), 0, random.nextFloat(-3, 3)).rotateY(i).scale(0.3f));
    }
    View view = looking(new Vector3f(0, 3, 3), new Vector3f(), 24);
    Picture first = trace(view, 12);

    int extra = add(shape(BasicShape.SPHERE), lambert(0.1, ""), at(0, 0, 0));
    assertThat(trace(view, 12).bytes()).isNotEqualTo(first.bytes());
    scene.clear(extra);
    try (TracedPicture picture = scene.trace(view, DepthOfField.NONE)) {
      for (int samples : new int[] {1, 2, 7, 12}) {
        while (!picture.refine(samples)) {
          Thread.onSpinWait();
        }
        picture.draw(view).close();
      }
      assertThat(Picture.of(picture.draw(view), view).bytes()).isEqualTo(first.bytes());
    }
  }

  @Test
  void anEmptySceneShowsItsBackground() {
    scene.clear(0);
    trace(FROM_ABOVE, 1).assertShows(8, 8, BLACK);
  }

  /** The form factor of a rectangle over a point is in closed form. */
  @ParameterizedTest
  @ValueSource(floats = {0.01f, 1, 6})
  void anAreaLightGivesItsFormFactorTracedAndLive(float width) {
    shinePanel(2 * width, width, 2);
    add(cube(), lambert(0.5, ""), at(0, -1, 0).scale(8, 1, 8));
    double x = width / 2.0;
    double formFactor =
        2
            / Math.PI
            * (x / Math.hypot(x, 1) * Math.atan(1 / Math.hypot(x, 1))
                + Math.atan(x / Math.sqrt(2)) / Math.sqrt(2));
    View close = looking(new Vector3f(0, 0.05f, 0), new Vector3f(), 16);
    for (Picture picture : List.of(trace(close, 32), draw(close))) {
      assertThat(greens(picture).getAverage()).isCloseTo(0.5 * formFactor, withinPercentage(6));
    }
  }

  @Test
  void aMirrorShowsAnAreaLightsRectangle() {
    shinePanel(0.25f, 2, 0.25f);
    add(
        cube(),
        gltf("{'pbrMetallicRoughness': {'roughnessFactor': 0}}"),
        at(0, -1, 0).scale(8, 1, 8));
    Picture mirrored = trace(looking(new Vector3f(0, 0.5f, 0), new Vector3f(), 32), 16);
    assertThat(green(mirrored, 2, 16)).isCloseTo(0.5, within(0.02));
    assertThat(green(mirrored, 16, 8)).isLessThan(0.01);
  }

  /** An area light that shines down from a metre up, with its width along X. */
  private void shinePanel(float candela, float width, float height) {
    Light panel =
        new Light(Light.Type.AREA, Rgba.WHITE, candela, 1000, 0, 1).withSize(width, height);
    light(
        0,
        UP,
        0,
        new Lighting.PunctualLight(panel, UP, new Vector3f(0, -1, 0), new Vector3f(1, 0, 0)));
  }

  /**
   * What bounces in a sphere lights it evenly, wherever the lamp is. This one puts half of its
   * light on a tiny spot.
   */
  @Test
  void aLampCloseToAWallLosesNoneOfItsBounce() {
    light(0, UP, 0, lamp(4, 0, 1.975f, 0));
    add(shape(BasicShape.SPHERE), lambert(0.6, ", 'doubleSided': true"), at(0, -2, 0).scale(4));
    double direct = 4 / (3.975 * 3.975);
    assertThat(greens(trace(FROM_ABOVE, 64)).getAverage())
        .isCloseTo(0.6 / Math.PI * (direct + 0.6 / (1 - 0.6)), withinPercentage(5));
  }
}
