package dev.diorama.assets.image;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Paintings;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExifTest {
  /** 32 x 16 and black, but for a white square at the top left. */
  private static Pixels marked() {
    byte[] rgba = new byte[4 * 32 * 16];
    for (int row = 0; row < 8; row++) {
      Arrays.fill(rgba, 4 * 32 * row, 4 * (32 * row + 8), (byte) -1);
    }
    return new Pixels(32, 16, rgba);
  }

  @ParameterizedTest
  @CsvSource({
    "2,32,28,4",
    "3,32,28,12",
    "4,32,4,12",
    "5,16,4,4",
    "6,16,12,4",
    "7,16,12,28",
    "8,16,4,28"
  })
  void theFirstCornerGoesWhereTheTagSays(int orientation, int width, int x, int y) {
    Blob upright = Exif.upright(Paintings.photograph(marked(), orientation));
    Pixels pixels = Images.decode(upright);
    assertThat(pixels.width()).isEqualTo(width);
    assertThat(pixels.rgba()[4 * (y * width + x)] & 255).isGreaterThan(240);
    assertThat(Exif.isTurned(upright)).isFalse();
  }

  @Test
  void anUprightOrSenselessTagLeavesTheFileAlone() {
    for (int orientation : new int[] {0, 1, 9}) {
      Blob photograph = Paintings.photograph(marked(), orientation);
      assertThat(Exif.upright(photograph)).isSameAs(photograph);
    }
  }
}
