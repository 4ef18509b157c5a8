package dev.diorama.assets.light;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PanoramaTest {
  @Test
  void plainRowsAndRowsOfRunsGiveTheSameLight() {
    String runs = "02020008" + "8880" + "084040404040404040" + "8420" + "8420" + "8882";
    for (String row : List.of("80402082".repeat(8), runs)) {
      Panorama panorama = Panorama.decode(hdr("-Y 4 +X 8", row + "00000000".repeat(8) + row + row));
      assertThat(panorama.height()).isEqualTo(4);
      assertThat(Arrays.copyOfRange(panorama.rgb(), 21, 27)).containsExactly(2, 1, 0.5f, 0, 0, 0);
      assertThat(panorama.rgb()).endsWith(2, 1, 0.5f);
    }
  }

  @Test
  void anotherShapeIsAveragedDownAndRowsMayRunUpwards() {
    String rows = "80808081".repeat(4) + "80808082".repeat(4) + "00000000".repeat(8);
    float[] rgb = Panorama.decode(hdr("+Y 4 +X 4", rows)).rgb();
    assertThat(rgb).hasSize(24).startsWith(0).endsWith(1.5f);
  }

  @Test
  void whatIsNoWholePanoramaIsRefused() {
    Map.of(
            Blob.of("GIF89a"), "not a Radiance",
            hdr("-Y 4 +X 8", "80402082".repeat(31)), "cut short",
            hdr("-Y 4 +X 8", "02020008ff80"), "does not fit",
            hdr("-Y 4 +X 99999", ""), "99999 x 4")
        .forEach((file, cause) ->
            assertThatThrownBy(() -> Panorama.decode(file))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(cause));
  }

  private static Blob hdr(String size, String hex) {
    String header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n" + size + "\n";
    return Blob.of(
        HexFormat.of().parseHex(HexFormat.of().formatHex(Blob.of(header).toArray()) + hex));
  }
}
