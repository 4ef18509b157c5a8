package dev.diorama.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.model.Lens;
import dev.diorama.render.RendererFixture.Picture;
import dev.diorama.render.api.Atmosphere;
import dev.diorama.render.api.Lighting;
import dev.diorama.render.api.View;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class AtmosphereTest extends LitRendererFixture {
  private static final Lens PERSPECTIVE = new Lens.Perspective(0.5f, 0.1f, 500);

  @Test
  void aWhiteSurfaceShowsTheAmbientColourAtItsExposure() {
    place(0, diffuseWhite(""), at(0, 0, 0));
    surround(new Atmosphere(new Vector3f(0.1f), new Vector3f(), 0, 0), 2);
    draw(lit(1, 1)).assertShows(0, 0, grey(0.2));
  }

  @Test
  void fogIsExponentialInTheDistanceAndTheSkyIsAHundredMetresAway() {
    place(0, diffuseWhite(""), at(-1, -1, 0).scale(2));
    surround(new Atmosphere(new Vector3f(0.8f), new Vector3f(0.3f), 0.02f, 0), 1);
    View sky = flat(33, 33, 1, true, new View.Background.Sky());
    for (int distance : new int[] {10, 60}) {
      Picture picture = draw(like(sky, at(0, 0, distance), PERSPECTIVE, View.Mode.LIT, false));
      picture.assertShows(16, 16, grey(0.3 + 0.5 * Math.exp(-0.02 * distance)));
      picture.assertShows(0, 0, grey(0.3 * (1 - Math.exp(-2))));
    }
    draw(lit(1, 1)).assertShows(0, 0, grey(0.8));
  }

  @Test
  void onlyWhatIsBrighterThanWhiteGlowsAndItsLightIsKept() {
    String lamp =
        "{'emissiveFactor': [1, 1, 1], 'extensions': {'KHR_materials_emissive_strength': {'emissiveStrength': %s}}}";
    surround(new Atmosphere(new Vector3f(), new Vector3f(), 0, 0.5f), 1);
    place(0, gltf(lamp.formatted(1)), at(78, 78, 0).scale(4));
    draw(lit(160, 160)).assertShows(84, 80, BLACK);

    place(0, gltf(lamp.formatted(4)), at(78, 78, 0).scale(4));
    Picture picture = draw(lit(160, 160));
    picture.assertShows(75, 80, picture.rgb(84, 80));
    assertThat(picture.rgb(84, 80)).isGreaterThan(picture.rgb(88, 80)).isLessThan(WHITE);
    // Of the 32 that are spread, the part on the lamp itself does not show.
    double around =
        IntStream.range(0, 160 * 160)
                .mapToDouble(i -> Rgba.toLinear((picture.rgb(i % 160, i / 160) & 255) / 255.0))
                .sum()
            - 16;
    assertThat(around).isBetween(20.0, 32.0);
  }

  private void surround(Atmosphere air, float exposure) {
    scene.setLighting(
        new Lighting(
            WHITE_ROOM,
            0,
            0,
            new Vector3f(0, 1, 0),
            new Vector3f(),
            List.of(),
            exposure,
            false,
            true,
            air));
  }
}
