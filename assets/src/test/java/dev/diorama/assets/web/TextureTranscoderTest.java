package dev.diorama.assets.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Paintings;
import dev.diorama.assets.Sketch;
import dev.diorama.assets.image.Exif;
import dev.diorama.assets.image.ImageFormat;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Images.Size;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextureTranscoderTest {
  private static final String COLOUR = "'pbrMetallicRoughness':{'baseColorTexture':{'index':%d}}";
  private static final String CUTOUT = COLOUR + ",'alphaMode':'MASK'";
  private static final String DATA = "'occlusionTexture':{'index':%d}";
  private static final Blob PAINTING = Images.encodePng(Paintings.of(1, 130, 66));

  @TempDir Path folder;

  /**
   * Each material has an image of its own, of these bytes. The one called "pixels" is not smoothed.
   */
  private Model withMaterials(Blob image, String... materials) {
    Sketch sketch = new Sketch();
    String sheet = sketch.sheet(1);
    int count = materials.length;
    String members =
        "'images':%s,'samplers':[{},{'magFilter':9728}],'textures':%s,'materials':%s,'meshes':[{'primitives':%s}],'nodes':[{'mesh':0}]"
            .formatted(
                Sketch.each(count, _ -> Web.image(image)),
                Sketch.each(
                    count,
                    i ->
                        "{'source':%d,'sampler':%d}"
                            .formatted(i, materials[i].contains("pixels") ? 1 : 0)),
                Sketch.each(count, i -> "{" + materials[i].formatted(i) + "}"),
                Sketch.each(count, i -> "{%s,'material':%d}".formatted(sheet, i)));
    return Sketch.read(sketch.write(folder.resolve("in.gltf"), members));
  }

  private static List<Blob> images(Model model) {
    return model.table(Kind.IMAGE).ids().mapToObj(id -> model.image(id).bytes()).toList();
  }

  private static OptimizedModel optimize(Model model, int largest, TextureCodec codec) {
    return Web.optimize(model, new WebOptimizer(true, largest, codec, false));
  }

  private static Blob stripes(int even, int odd) {
    ByteBuffer rgba = ByteBuffer.allocate(4 * 64 * 32);
    while (rgba.hasRemaining()) {
      rgba.putInt(even).putInt(odd);
    }
    return Images.encodePng(new Pixels(64, 32, rgba.array()));
  }

  private static int middle(Blob image, int channel) {
    Pixels pixels = Images.decode(image);
    return pixels.rgba()[4 * (pixels.width() * 3 / 2) + channel] & 255;
  }

  @Test
  void aPhotographLosesTheTagByWhichABrowserWouldTurnIt() {
    Blob tagged = Paintings.photograph(Paintings.of(1, 32, 16), 6);
    Blob written =
        images(optimize(withMaterials(tagged, COLOUR), 0, TextureCodec.KEEP).model()).getFirst();
    assertThat(Exif.isTurned(written)).isFalse();
    assertThat(Images.size(written)).isEqualTo(new Size(32, 16));
  }

  @Test
  void coloursAreAveragedAsLightAndDataAsNumbers() {
    OptimizedModel optimized =
        optimize(withMaterials(stripes(0xff, -1), COLOUR, DATA), 16, TextureCodec.KEEP);
    List<Blob> images = images(optimized.model());
    assertThat(images).map(Images::size).containsOnly(new Size(16, 8));
    assertThat(middle(images.get(0), 0)).isCloseTo(188, within(2));
    assertThat(middle(images.get(1), 0)).isCloseTo(128, within(2));
    assertThat(optimized.warnings()).containsExactly("2 images are scaled down to 16 pixels.");
  }

  @Test
  void theColourOfWhatIsClearSeepsInOnlyWhereItShows() {
    Model source = withMaterials(stripes(0xff0000ff, 0x00ff0000), CUTOUT, COLOUR);
    List<Blob> images = images(optimize(source, 16, TextureCodec.KEEP).model());
    assertThat(middle(images.get(0), 1)).isZero();
    assertThat(middle(images.get(0), 3)).isCloseTo(128, within(2));
    assertThat(middle(images.get(1), 1)).isCloseTo(188, within(2));
  }

  @Test
  void jpegTakesNoImageWhoseAlphaOrTexelsAreSeen() {
    Pixels holed = Images.decode(PAINTING);
    holed.rgba()[3] = 0;
    Model source =
        withMaterials(Images.encodePng(holed), COLOUR, CUTOUT, COLOUR + ",'name':'pixels'");
    Model model = Web.validated(optimize(source, 0, TextureCodec.JPEG).model(), folder);
    assertThat(ImageFormat.of(images(model).getFirst())).contains(ImageFormat.JPEG);
    assertThat(images(model).subList(1, 3)).isEqualTo(images(source).subList(1, 3));
  }

  @Test
  void ktx2HasWholeBlocksEveryMipmapItsAlphaAndTheRightColourSpace() {
    Model model =
        Web.validated(
            optimize(withMaterials(PAINTING, COLOUR, DATA), 0, TextureCodec.KTX2).model(), folder);
    assertThat(model.root().toString()).containsPattern("Required[^]]*KHR_texture_basisu");
    Pixels expected =
        new dev.diorama.assets.image.Resampling(true, false)
            .apply(Images.decode(PAINTING), new Size(132, 68));
    for (Blob image : images(model)) {
      assertThat(Images.blocks(image).orElseThrow().levels()).hasSize(8);
      assertThat(Web.psnr(Images.decode(image), expected)).isGreaterThan(22);
    }
    // The descriptor's colour model, primaries and transfer function: ETC1S in sRGB, and linear
    // UASTC.
    assertThat(images(model))
        .map(image -> image.buffer().getInt(image.buffer().getInt(48) + 12))
        .containsExactly(0x02_01_a3, 0x01_00_a6);

    Model cutout =
        optimize(withMaterials(stripes(0xff000040, 0xff000040), CUTOUT), 0, TextureCodec.KTX2)
            .model();
    assertThat(middle(images(cutout).getFirst(), 3)).isCloseTo(0x40, within(4));
  }

  @Test
  void lightImagesStayAsTheyAreByDefault() {
    Model source = withMaterials(PAINTING, COLOUR, DATA);
    assertThat(images(Web.optimize(source, WebOptimizer.WEB).model())).containsOnly(PAINTING);
  }

  @Test
  void byDefaultOnlyAsManyImagesBecomeKtx2AsItTakesToBeLight() {
    Blob large = Images.encodeJpeg(new Pixels(2048, 2048, new byte[4 * 2048 * 2048]), 50);
    Model source =
        withMaterials(large, java.util.Collections.nCopies(9, COLOUR).toArray(String[]::new));
    assertThat(images(Web.optimize(source, WebOptimizer.WEB).model()))
        .filteredOn(Images::isBasis)
        .hasSize(1);
  }

  @Test
  void aBrokenImageStaysAndIsNamed() {
    Blob broken = PAINTING.slice(0, 200);
    OptimizedModel optimized = optimize(withMaterials(broken, COLOUR), 16, TextureCodec.KTX2);
    assertThat(images(optimized.model())).containsExactly(broken);
    assertThat(optimized.warnings())
        .singleElement()
        .asString()
        .startsWith("image 0 stays as it is: it is damaged");
  }
}
