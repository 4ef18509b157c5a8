package dev.diorama.assets.image;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.assets.Blob;
import dev.diorama.assets.ExternalTool;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Mutations;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.Sketch;
import dev.diorama.assets.image.Images.Size;
import dev.diorama.assets.image.Ktx2Files.EncodeStep;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector2f;
import org.joml.Vector3f;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ImagesTest {
  private static final Size SIZE = new Size(37, 22);

  /** Writes images, and beside each the pixels that Pillow reads back from it. */
  private static final String PILLOW =
      """
      import os, random, struct, sys
      from PIL import Image
      os.chdir(sys.argv[1])
      picture = Image.frombytes('RGBA', (37, 22), open('gradient', 'rb').read())
      for name, mode, options in [
          ('rgba.png', 'RGBA', {}), ('rgb.jpg', 'RGB', {}),
          ('rgb.tga', 'RGB', {}), ('rle.tga', 'RGBA', {'rle': True}), ('top.tga', 'RGBA', {'orientation': 1}),
          ('grey.tga', 'L', {}), ('palette.tga', 'P', {'rle': True}),
          ('rgb.bmp', 'RGB', {}), ('palette.bmp', 'P', {}), ('bits.bmp', '1', {}),
          ('lossless.webp', 'RGBA', {'lossless': True}), ('opaque.webp', 'RGB', {'lossless': True}),
          ('lossy.webp', 'RGB', {'quality': 90}), ('lossy-alpha.webp', 'RGBA', {'quality': 90}),
          ('rgba.dds', 'RGBA', {}), ('rgb.dds', 'RGB', {}), ('grey.dds', 'L', {}), ('grey-alpha.dds', 'LA', {}),
          ('dxt1.dds', 'RGBA', {'pixel_format': 'DXT1'}), ('dxt5.dds', 'RGBA', {'pixel_format': 'DXT5'})]:
          (picture.convert('RGB') if mode == 'P' else picture).convert(mode).save(name, **options)
      # Random blocks reach every mode and partition, which no encoder's would.
      random.seed(1)
      for name, code in dict(bc1=71, bc2=74, bc3=77, bc4=80, bc5=83, bc5s=84, bc7=98).items():
          blocks = [random.getrandbits(128) for _ in range(64 * 64)]
          if name == 'bc7': blocks = [(block << 1 | 1) << i % 8 & (1 << 128) - 1 for i, block in enumerate(blocks)]
          header = struct.pack('<4s7I44x2I4s20x5I5I', b'DDS ', 124, 0x1007, 254, 255, 0, 0, 1, 32, 4, b'DX10', 0x1000, 0, 0, 0, 0, code, 3, 0, 1, 0)
          open(name + '.dds', 'wb').write(header + b''.join(block.to_bytes(16, 'little') for block in blocks))
      for name in os.listdir():
          if '.' in name: open(name + '.rgba', 'wb').write(Image.open(name).convert('RGBA').tobytes())
      """;

  @TempDir static Path folder;

  @BeforeAll
  static void makeImages() throws IOException {
    Files.write(folder.resolve("gradient"), Ktx2Files.gradient(SIZE, 4));
    ExternalTool.python(PILLOW).run(folder);
  }

  private static Blob file(String name) {
    return Blob.read(folder.resolve(name));
  }

  private static int worstDifference(byte[] a, byte[] b, int channels) {
    assertThat(a.length).isEqualTo(b.length);
    return IntStream.range(0, a.length)
        .filter(at -> at % 4 < channels)
        .map(at -> Math.abs((a[at] & 255) - (b[at] & 255)))
        .max()
        .orElseThrow();
  }

  @ParameterizedTest
  @CsvSource({
    "rgba.png,0",
    "rgb.jpg,3",
    "rgb.tga,0",
    "rle.tga,0",
    "top.tga,0",
    "grey.tga,0",
    "palette.tga,0",
    "rgb.bmp,0",
    "palette.bmp,0",
    "bits.bmp,0",
    "lossless.webp,0",
    "opaque.webp,0",
    "lossy.webp,6",
    "lossy-alpha.webp,6",
    "rgba.dds,0",
    "rgb.dds,0",
    "grey.dds,0",
    "grey-alpha.dds,0",
    "dxt1.dds,0",
    "dxt5.dds,0",
    "bc1.dds,0",
    "bc2.dds,0",
    "bc3.dds,0",
    "bc4.dds,0",
    "bc7.dds,0"
  })
  void anImageHasThePixelsThatPillowSees(String name, int tolerance) {
    Pixels pixels = Images.decode(file(name));
    assertThat(worstDifference(pixels.rgba(), file(name + ".rgba").toArray(), 4))
        .isLessThanOrEqualTo(tolerance);
    assertThat(Images.size(file(name))).isEqualTo(new Size(pixels.width(), pixels.height()));
    assertThat(ImageFormat.of(file(name)).orElseThrow().suffixes())
        .contains(FileNames.suffix(Path.of(name)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"bc5.dds", "bc5s.dds"})
  void twoChannelsBecomeAWholeNormal(String name) {
    byte[] rgba = Images.decode(file(name)).rgba();
    assertThat(worstDifference(rgba, file(name + ".rgba").toArray(), 2)).isZero();
    for (int at = 0; at < rgba.length; at += 4) {
      Vector3f normal =
          new Vector3f(rgba[at] & 255, rgba[at + 1] & 255, rgba[at + 2] & 255)
              .div(127.5f)
              .sub(1, 1, 1);
      assertThat(normal.length())
          .isCloseTo(Math.max(new Vector2f(normal.x, normal.y).length(), 1), within(0.01f));
    }
  }

  @ParameterizedTest
  @CsvSource({"00, 302010FF", "08, 30201000"})
  void aTgasBlankFourthByteIsAlphaOnlyIfItsHeaderSaysSo(String descriptor, String pixel) {
    byte[] file =
        HexFormat.of().parseHex("0000020000000000000000000100010020" + descriptor + "10203000");
    assertThat(Images.decode(Blob.of(file)).rgba()).asHexString().isEqualTo(pixel);
  }

  static Stream<List<EncodeStep>> steps() {
    return Stream.of(
        List.of(),
        List.of(EncodeStep.ZSTANDARD),
        List.of(EncodeStep.ZLIB),
        List.of(EncodeStep.ETC1S),
        List.of(EncodeStep.UASTC),
        List.of(EncodeStep.UASTC, EncodeStep.ZSTANDARD));
  }

  @ParameterizedTest
  @MethodSource("steps")
  void aKtx2HasThePixelsThatWentIn(List<EncodeStep> steps) {
    boolean basis = steps.contains(EncodeStep.ETC1S) || steps.contains(EncodeStep.UASTC);
    for (int channels = 2; channels <= 4; channels++) {
      Blob file = Ktx2Files.of(SIZE, channels, 6, steps.toArray(EncodeStep[]::new));
      byte[] rgba = Images.decode(file).rgba();
      assertThat(Images.size(file)).isEqualTo(SIZE);
      assertThat(worstDifference(rgba, Ktx2Files.gradient(SIZE, 4), channels))
          .isLessThanOrEqualTo(basis ? 16 : 0);
      assertThat(rgba[rgba.length - 1] == -1).as("opaque").isEqualTo(channels < 4);
      assertThat(Images.isBasis(file)).isEqualTo(basis);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"ETC1S", "UASTC"})
  void basisBecomesAChainOfBc7(EncodeStep codec) {
    MipChain chain = Images.blocks(Ktx2Files.of(SIZE, 4, 6, codec)).orElseThrow();
    assertThat(chain.format()).isEqualTo(BlockFormat.BC7);
    assertThat(chain.levels()).map(Blob::size).containsExactly(960, 240, 96, 16, 16, 16);
    for (int level = 0; level < 6; level++) {
      byte[] rgba = BlockFormat.BC7.decode(SIZE.mipmap(level), chain.levels().get(level)).rgba();
      assertThat(worstDifference(rgba, Ktx2Files.gradient(SIZE.mipmap(level), 4), 4))
          .isLessThan(17);
    }
  }

  @Test
  void blocksComeOutOfEitherContainerAsTheyWentIn() {
    Blob dds = file("bc7.dds");
    List<Blob> levels = List.of(dds.slice(148, 64), dds.slice(212, 16), dds.slice(228, 16));
    MipChain expected = new MipChain(BlockFormat.BC7, 7, 5, levels);
    assertThat(Images.blocks(Ktx2Files.of(new Size(7, 5), 146, levels, EncodeStep.ZSTANDARD)))
        .hasValue(expected);
    assertThat(Images.blocks(patched(patched(patched(dds, 12, 5), 16, 7), 28, 3)))
        .hasValue(expected);
    assertThat(Images.blocks(file("rgba.dds"))).isEmpty();
  }

  private static Blob patched(Blob file, int at, int value) {
    byte[] bytes = file.toArray();
    ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(at, value);
    return Blob.of(bytes);
  }

  @Test
  void whatCannotBeATextureIsRefusedByItsHeader() {
    Blob ktx2 = Ktx2Files.of(SIZE, 4, 1);
    assertRefused(patched(file("rgba.png"), 16, Integer.reverseBytes(70_000)), "70000 x 22 pixels");
    assertRefused(patched(file("rgb.bmp"), 18, 16_385), "the limit is 16384");
    assertRefused(patched(file("bc1.dds"), 12, -1), "the limit is 16384");
    assertRefused(patched(file("bc1.dds"), 128, 95), "DXGI format 95");
    assertRefused(patched(ktx2, 36, 6), "cube map");
    assertRefused(patched(ktx2, 40, 30), "30 mipmap levels");
    assertRefused(Blob.of("root:x:0:0:root:/root:/bin/bash".getBytes(UTF_8)), "not a PNG");
    assertRefused(Blob.of(new byte[200]), "not a PNG");
  }

  @ParameterizedTest
  @ValueSource(strings = {"rgb.tga", "rle.tga", "rgb.bmp", "lossy.webp", "dxt5.dds"})
  void aFileThatIsCutShortIsRefusedRatherThanFilledUp(String name) {
    assertRefused(file(name).slice(0, file(name).size() - 40), "cut short");
  }

  private static void assertRefused(Blob file, String words) {
    assertThatThrownBy(() -> Images.size(file))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(words);
  }

  @Test
  void aDamagedImageDecodesToItsStatedSizeOrIsRefused() throws IOException {
    List<Blob> files = new ArrayList<>();
    try (Stream<Path> all = Files.list(folder)) {
      all.filter(f -> !FileNames.name(f).matches(".*\\.rgba|gradient"))
          .sorted()
          .map(Blob::read)
          .forEach(files::add);
    }
    steps()
        .filter(steps -> !steps.contains(EncodeStep.ETC1S) && !steps.contains(EncodeStep.UASTC))
        .forEach(steps -> files.add(Ktx2Files.of(SIZE, 4, 3, steps.toArray(EncodeStep[]::new))));
    assertDamageIsHarmless(files, 50 * files.size());
  }

  /** Few tries, since each that crashes libktx starts new processes. */
  @Test
  void soDoesADamagedBasisImage() {
    assertDamageIsHarmless(
        List.of(
            Ktx2Files.of(SIZE, 4, 3, EncodeStep.ETC1S), Ktx2Files.of(SIZE, 4, 3, EncodeStep.UASTC)),
        24);
  }

  private static void assertDamageIsHarmless(List<Blob> files, int leastTries) {
    Random random = new Random(1);
    int refused = 0;
    int tries = leastTries * Mutations.EFFORT;
    for (int i = 0; i < tries; i++) {
      Blob damaged = Mutations.damage(files.get(i % files.size()), random);
      try {
        Size size = Images.size(damaged);
        if (size.width() * size.height() < 1 << 17) {
          assertThat(Images.decode(damaged).rgba().length)
              .as("try %d", i)
              .isEqualTo(size.width() * size.height() * 4);
          Images.blocks(damaged);
        }
      } catch (Refusal _) {
        refused++;
      }
    }
    assertThat(refused).isBetween(tries / 10, tries * 9 / 10);
  }

  @Test
  void aKtx2FilesOrientationAndSwizzleAreApplied() {
    byte[] plain =
        Ktx2Files.of(new Images.Size(2, 2), 37, List.of(Blob.of(Sketch.QUARTERS.rgba()))).toArray();
    byte[] pairs =
        "\22\0\0\0KTXorientation\0ru\0\0\0\20\0\0\0KTXswizzle\0bg01\0"
            .getBytes(StandardCharsets.US_ASCII);
    ByteBuffer file =
        ByteBuffer.allocate(plain.length + pairs.length)
            .order(ByteOrder.LITTLE_ENDIAN)
            .put(plain)
            .put(pairs);
    Blob turned = Blob.of(file.putInt(56, plain.length).putInt(60, pairs.length).array());
    assertThat(Images.decode(turned).rgba())
        .asHexString()
        .isEqualTo("FF0000FF" + "FFFF00FF" + "000000FF" + "00FF00FF");
  }
}
