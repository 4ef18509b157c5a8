package dev.diorama.editor.document;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeightBlendTest {
  private static final int SIDE = 64;

  /** Red, in stripes that grow brighter to the right. */
  private static Model stripes() {
    byte[] rgba = new byte[4 * SIDE * SIDE];
    for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
      rgba[4 * pixel] = (byte) (128 + 40 * (pixel % 4));
      rgba[4 * pixel + 3] = -1;
    }
    Draft draft = new Draft(Document.empty(), Selection.EMPTY);
    draft.model().add(Kind.IMAGE, JsonObject.EMPTY, Images.encodePng(new Pixels(SIDE, SIDE, rgba)));
    return draft.build().model();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void theHighestPartsOfTheOtherTextureShowFirst(int repeats) {
    Pixels mixed =
        new HeightBlend(
                new HeightBlend.Source(-1, new Rgba(0, 1, 0, 1)),
                new HeightBlend.Source(0, Rgba.WHITE),
                repeats,
                0.2)
            .bake(stripes());
    assertThat(mixed.width()).isEqualTo(repeats * SIDE);
    for (int pixel = 0; pixel < mixed.width() * mixed.height(); pixel += 4) {
      assertThat(mixed.rgba()[4 * pixel] & 255).as("the red of a low stripe").isZero();
      assertThat(mixed.rgba()[4 * (pixel + 3)] & 255).as("that of a high one").isGreaterThan(200);
    }
  }
}
