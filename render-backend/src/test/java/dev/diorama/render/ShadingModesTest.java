package dev.diorama.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.render.RendererFixture.Picture;
import dev.diorama.render.api.View;
import org.junit.jupiter.api.Test;

class ShadingModesTest extends LitRendererFixture {
  ShadingModesTest() {
    place(0, diffuseWhite(""), at(0.5f, 0.5f, 0).scale(32));
  }

  @Test
  void normalsAreShownAsColours() {
    drawIn(View.Mode.NORMALS).assertShows(20, 9, 0x8080ff);
  }

  @Test
  void aWireframeShowsEdgesAlone() {
    Picture picture = drawIn(View.Mode.WIREFRAME);
    picture.assertShows(20, 9, BLUE);
    assertThat(picture.rgb(9, 9)).isNotEqualTo(BLUE);
  }

  @Test
  void theCheckerReddensAlongUAndAlternates() {
    Picture picture = drawIn(View.Mode.UV_CHECKER);
    assertThat(picture.rgb(26, 2) >> 16).isGreaterThan(picture.rgb(2, 2) >> 16);
    assertThat(picture.rgb(2, 2) & 255)
        .isEqualTo(picture.rgb(10, 2) & 255)
        .isNotEqualTo(picture.rgb(6, 2) & 255);
  }

  private Picture drawIn(View.Mode mode) {
    View view = flat(33, 33, 1, true, new View.Background.Colour(BLUE));
    return draw(like(view, view.camera(), view.lens(), mode, true));
  }
}
