package dev.diorama.assets.gltf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.ExternalTool;
import dev.diorama.assets.GltfSame;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Sketch;
import dev.diorama.assets.Validator;
import dev.diorama.assets.image.ImageFormat;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Images.Size;
import dev.diorama.assets.image.Ktx2Files;
import dev.diorama.assets.image.Ktx2Files.EncodeStep;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextureSourcesTest {
  private static final Blob PNG = Images.encodePng(Sketch.QUARTERS);
  private static final Blob BASIS = Ktx2Files.of(new Size(8, 8), 4, 1, EncodeStep.ETC1S);

  @TempDir Path folder;

  private Model model(String texture, Blob... images) {
    List<String> list =
        Stream.of(images).map(bytes -> "{'uri':'" + Sketch.dataUri("", bytes) + "'}").toList();
    return Sketch.read(
        new Sketch()
            .write(
                folder.resolve("in.gltf"), "'images':%s,'textures':[%s]".formatted(list, texture)));
  }

  private Model throughExport(Model model) {
    GltfWriter.writeGlb(model, folder.resolve("out.glb"), Progress.NONE);
    return Sketch.read(folder.resolve("out.glb"));
  }

  private static String texture(Model model) {
    return model.table(Kind.TEXTURE).get(0).json().toString().replace('"', '\'');
  }

  @Test
  void gltfTransformsWebpOpensAndGoesOutUntouched() {
    Path webp = folder.resolve("webp.glb");
    ExternalTool.gltfTransform().run("webp", Sketch.courtyard(folder), webp, "--lossless", "true");
    Model model = Sketch.read(webp);
    Blob shown = model.image(model.texture(0).orElseThrow().image()).bytes();
    assertThat(ImageFormat.of(shown)).hasValue(ImageFormat.WEBP);
    assertThat(Images.decode(shown).rgba()).isEqualTo(Sketch.QUARTERS.rgba());

    Model plain = throughExport(model("{'source':0}", shown));
    assertThat(texture(plain)).isEqualTo("{'extensions':{'EXT_texture_webp':{'source':0}}}");
    assertThat(Extensions.declared(plain.root(), Extensions.REQUIRED))
        .containsExactly("EXT_texture_webp");
    Validator.assertValid(folder.resolve("out.glb"));

    throughExport(model);
    GltfSame.assertSame(webp, folder.resolve("out.glb"));
  }

  @Test
  void basisWithAFallbackStaysOptional() {
    String texture = "{'source':0,'extensions':{'KHR_texture_basisu':{'source':1}}}";
    Model back = throughExport(model(texture, PNG, BASIS));
    assertThat(texture(back)).isEqualTo(texture);
    assertThat(back.image(1).bytes()).isEqualTo(BASIS);
    assertThat(Extensions.declared(back.root(), Extensions.REQUIRED)).isEmpty();
  }

  @Test
  void basisMovesUnderItsExtensionAndAPngOutOfIt() {
    String extended = "{'extensions':{'KHR_texture_basisu':{'source':0}}}";
    Model basis = throughExport(model("{'source':0}", BASIS));
    assertThat(texture(basis)).isEqualTo(extended);
    assertThat(Extensions.declared(basis.root(), Extensions.REQUIRED))
        .containsExactly("KHR_texture_basisu");
    Model png = throughExport(model(extended, PNG));
    assertThat(texture(png)).isEqualTo("{'source':0}");
    assertThat(Extensions.declared(png.root(), Extensions.USED)).isEmpty();
  }

  @Test
  void whatGltfCannotHoldBecomesAPngOfTheSamePixels() {
    Blob tga = Blob.of(HexFormat.of().parseHex("000002000000000000000000010001001800ff8040"));
    Blob plainKtx2 = Ktx2Files.of(new Size(8, 8), 4, 1);
    Blob oddBasis = Ktx2Files.of(new Size(7, 8), 4, 1, EncodeStep.UASTC);
    Blob[] images = {tga, plainKtx2, oddBasis};
    Model back =
        throughExport(
            model(
                "{'source':0},{'extensions':{'KHR_texture_basisu':{'source':1}}},{'source':2}",
                images));
    Validator.assertValid(folder.resolve("out.glb"));
    for (int id = 0; id < images.length; id++) {
      Blob bytes = back.image(back.field(Kind.TEXTURE, id).get("source").natural()).bytes();
      assertThat(ImageFormat.of(bytes)).hasValue(ImageFormat.PNG);
      assertThat(Images.decode(bytes).rgba()).isEqualTo(Images.decode(images[id]).rgba());
    }
  }
}
