package dev.diorama.editor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.web.TextureCodec;
import dev.diorama.assets.web.Web;
import dev.diorama.assets.web.WebCosts;
import dev.diorama.assets.web.WebOptimizer;
import dev.diorama.editor.Galleries;
import dev.diorama.editor.export.FlatScene;
import dev.diorama.editor.feature.scatter.Scattering;
import dev.diorama.render.Validation;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptimizedPictureTest {
  @TempDir Path folder;

  private Pixels picture(Model model) {
    Path glb = Web.write(model, folder.resolve("scene.glb"));
    Path png = folder.resolve("scene.png");
    assertThat(
            new CapturedRun()
                .run(
                    "render",
                    glb,
                    "-o",
                    png,
                    "--size=320x200",
                    "--samples=1",
                    "--shadows=off",
                    "--eye=2.4,3,7",
                    "--target=2.4,0.5,0"))
        .isZero();
    assertThat(Validation.takeMessages()).isEmpty();
    return Images.decode(Blob.read(png));
  }

  @ParameterizedTest
  @CsvSource({"CROP, KTX2, 1", "LETTERBOX, JPEG, 2", "RESIZE, AUTO, 1"})
  void aGalleryInAnAtlasDrawsAsItsSourceDoes(
      Scattering.Fit fit, TextureCodec codec, int drawCalls) {
    Model source = FlatScene.of(Galleries.of(12, i -> 48 + 16 * (i % 4), 64, fit)).model();
    // Vulkan comes first: libktx loads the system's C++ library, too old for the validation layer.
    Pixels wanted = picture(source);
    Model optimized = Web.optimize(source, new WebOptimizer(true, 0, codec, true)).model();
    assertThat(WebCosts.of(optimized).drawCalls()).isEqualTo(drawCalls);
    assertThat(Web.psnr(picture(optimized), wanted)).isGreaterThan(30);
    assertThat(Web.psnr(picture(Model.EMPTY), wanted)).as("it is in view").isLessThan(25);
  }
}
