package dev.diorama.render;

import dev.diorama.assets.light.Light;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.model.Lens;
import dev.diorama.render.RendererFixture.Picture;
import dev.diorama.render.api.Lighting;
import dev.diorama.render.api.View;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class ClusteredLightsTest extends LitRendererFixture {
  private static final Vector3f UP = new Vector3f(0, 0, 1);
  private static final Vector3f DOWN = new Vector3f(0, 0, -1);

  @Test
  void aThousandLampsLightEachPixelByTheSpecificationsFalloffAndCone() {
    Random random = new Random(5);
    Lighting.PunctualLight[] lights = new Lighting.PunctualLight[1000];
    for (int i = 0; i < lights.length; i++) {
      Light.Type type =
          i == 500 ? Light.Type.DIRECTIONAL : i % 2 == 0 ? Light.Type.POINT : Light.Type.SPOT;
      lights[i] =
          new Lighting.PunctualLight(
              new Light(type, Rgba.WHITE, i == 500 ? 0.3f : 2, random.nextFloat(2, 7), 0.3f, 0.9f),
              new Vector3f(
                  random.nextFloat(-20, 84), random.nextFloat(-20, 84), random.nextFloat(1, 4)),
              DOWN);
    }
    place(0, diffuseWhite(""), at(-100, -100, 0).scale(300));
    light(0, UP, 0, lights);
    View flat = lit(64, 64);
    var lens = new Lens.Perspective((float) (Math.PI / 2), 0.1f, Float.POSITIVE_INFINITY);
    for (View view : List.of(flat, like(flat, at(32, 32, 32), lens, View.Mode.LIT, false))) {
      Picture picture = draw(view);
      for (int i = 0; i < 64 * 64; i++) {
        int row = i / 64;
        Vector3f place = new Vector3f(i % 64 + 0.5f, row + 0.5f, 0);
        double lux = Arrays.stream(lights).mapToDouble(punctual -> lux(punctual, place)).sum();
        picture.assertShows(i % 64, row, grey(lux / Math.PI));
      }
    }
  }

  @Test
  void aLampWithoutARangeFallsOffByTheSquareOfTheDistance() {
    place(0, diffuseWhite(""), at(0, 0, 0));
    var bulb = new Light(Light.Type.POINT, Rgba.WHITE, 90, 0, 0, 1);
    light(0, UP, 0, new Lighting.PunctualLight(bulb, new Vector3f(0.5f, 0.5f, 10), DOWN));
    draw(lit(1, 1)).assertShows(0, 0, grey(0.9 / Math.PI));
  }

  private static double lux(Lighting.PunctualLight punctual, Vector3f place) {
    Light light = punctual.light();
    double distance = punctual.position().distance(place);
    double cosine = punctual.position().z() / distance;
    double near =
        light.intensity()
            * cosine
            * Math.max(1 - Math.pow(distance / light.range(), 4), 0)
            / (distance * distance);
    double cone =
        (cosine - Math.cos(light.outerCone()))
            / (Math.cos(light.innerCone()) - Math.cos(light.outerCone()));
    return switch (light.type()) {
      case DIRECTIONAL -> light.intensity();
      case POINT -> near;
      case SPOT, AREA -> near * Math.pow(Math.clamp(cone, 0, 1), 2);
    };
  }
}
