package dev.diorama.assets.exr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.assets.BlenderFiles;
import dev.diorama.assets.Blob;
import dev.diorama.assets.ExternalTool;
import dev.diorama.assets.Mutations;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.light.Panorama;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExrTest {
  /** What Blender was given, with rows from the top. */
  private static float painted(int x, int y, int channel) {
    return (float) new double[] {x / 19.0, y / 38.0, 0.5 + 0.25 * Math.sin(x / 4.0)}[channel];
  }

  private static Blob file(String name) {
    return Blob.read(BlenderFiles.get(name + ".exr"));
  }

  @ParameterizedTest
  @CsvSource({
    "NONE, 0.002",
    "RLE, 0.002",
    "ZIP, 0.002",
    "PIZ, 0.002",
    "PXR24, 0.002",
    "DWAA, 0.03",
    "DWAB, 0.03"
  })
  void everyCompressionGivesWhatWasPainted(String compression, float tolerance) {
    for (String mode : List.of("-RGBA", "-RGB")) {
      float[] red = Heightmap.decode(file(compression + mode)).heights();
      byte[] data = Exr.pixels(file(compression + mode), false).rgba();
      for (int at = 0; at < 76 * 38; at++) {
        assertThat(red[at])
            .isCloseTo(painted(at % 76, at / 76, 0), within(tolerance * Math.max(red[at], 1)));
        for (int i = 1; i < 3; i++) {
          assertThat((data[4 * at + i] & 255) / 255f)
              .isCloseTo(painted(at % 76, at / 76, i), within(tolerance + 0.002f));
        }
        assertThat(data[4 * at + 3]).isEqualTo((byte) -1);
      }
    }
    assertThat(Heightmap.decode(file(compression + "-BW")).heights())
        .containsExactly(Heightmap.decode(file("NONE-BW")).heights(), within(tolerance));
  }

  @Test
  void coloursBecomeSrgbAndDataStaysAsItIs() {
    assertThat(Exr.pixels(file("ZIP-RGB"), true).rgba()).startsWith(0, 0, 188, 255);
    assertThat(Exr.pixels(file("ZIP-RGB"), false).rgba()).startsWith(0, 0, 128, 255);
  }

  @Test
  void aSkyKeepsLightAboveOne() {
    Panorama sky = Panorama.decode(file("PIZ-RGB"));
    assertThat(sky.height()).isEqualTo(32);
    assertThat(Arrays.copyOfRange(sky.rgb(), sky.rgb().length - 3, sky.rgb().length))
        .containsExactly(
            new float[] {painted(75, 37, 0), painted(75, 37, 1), painted(75, 37, 2)},
            within(1e-5f));
  }

  @Test
  void heightsKeepSixteenBitsInAPngAndEverythingInAnExr(@TempDir Path folder) {
    float[] heights = {0, 1 / 65_535f, 0.3f, 1, -2.5f, 8848.86f};
    Heightmap map = new Heightmap(3, 2, heights);
    Blob png = map.encode(Heightmap.HeightFormat.PNG);
    assertThat(
            ExternalTool.python(
                    "import sys; from PIL import Image; print(Image.open(sys.argv[1]).tobytes().hex())")
                .run(TestModels.write(folder.resolve("a.png"), png)))
        .isEqualTo("00000100cd4cffff0000ffff\n");
    assertThat(Heightmap.decode(png).heights())
        .containsExactly(new float[] {0, 1 / 65_535f, 0.3f, 1, 0, 1}, within(8e-6f));
    Heightmap exact = Heightmap.decode(map.encode(Heightmap.HeightFormat.EXR));
    assertThat(List.of(exact.width(), exact.height())).containsExactly(3, 2);
    assertThat(exact.heights()).containsExactly(heights);
    assertThat(Heightmap.decode(TestModels.png(0x33ffff)).heights()).containsOnly(0.2f);
  }

  @Test
  void aDamagedFileDecodesToItsStatedSizeOrIsRefused() {
    List<Blob> files =
        Stream.of("RLE-RGB", "ZIP-RGBA", "PIZ-RGB", "PXR24-BW", "DWAA-RGBA", "DWAB-RGB")
            .map(ExrTest::file)
            .toList();
    Random random = new Random(1);
    int tries = 150 * Mutations.EFFORT;
    int refused = 0;
    for (int i = 0; i < tries; i++) {
      Blob damaged = Mutations.damage(files.get(i % files.size()), random);
      try {
        Images.Size size = Exr.size(damaged);
        if (size.width() * size.height() < 1 << 17) {
          assertThat(Heightmap.decode(damaged).heights()).hasSize(size.width() * size.height());
        }
      } catch (Refusal _) {
        refused++;
      }
    }
    assertThat(refused).isBetween(tries / 10, tries * 9 / 10);
  }
}
