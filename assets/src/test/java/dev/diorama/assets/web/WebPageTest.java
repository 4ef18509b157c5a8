package dev.diorama.assets.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.diorama.assets.Blob;
import dev.diorama.assets.ExternalTool;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Sketch;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonText;
import dev.diorama.assets.model.Model;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebPageTest {
  private static final String TITLE = "</title><b>{{model}} $1 &amp; é";

  @TempDir Path folder;

  private Path page(Model model, String name) {
    Path file = folder.resolve(name + "/index.html");
    WebPage.write(model, file, TITLE, Progress.NONE);
    return file;
  }

  private Pixels picture(String name) {
    return Images.decode(Blob.read(folder.resolve(name + "-Orbit.png")));
  }

  private List<File> files(String name) {
    return List.of(folder.resolve(name).toFile().listFiles());
  }

  @Test
  void chromiumDrawsAnOptimizedPageAsItDoesTheSourceAtTheCostsThatWereSaid() {
    Model gallery = Web.gallery(folder, 15, _ -> "", _ -> "");
    Model optimized =
        Web.optimize(gallery, new WebOptimizer(true, 0, TextureCodec.KTX2, true)).model();
    Model moving = Sketch.read(TestModels.everything(folder.resolve("all.gltf"), false));
    List<JsonCursor> reports =
        ExternalTool.viewPages()
            .run(
                "--time",
                0.5,
                page(gallery, "gallery"),
                page(optimized, "optimized"),
                page(moving, "moving"),
                page(Web.optimize(moving, WebOptimizer.WEB).model(), "moving-optimized"))
            .lines()
            .map(line -> JsonCursor.of("", JsonText.parse(Blob.of(line))))
            .toList();
    assertThat(reports)
        .hasSize(4)
        .allSatisfy(report -> {
          assertThat(report.get("problems").value())
              .hasToString(dev.diorama.assets.json.Json.array().toString());
          assertThat(report.get("title").text()).isEqualTo(TITLE);
        });
    assertThat(reports.subList(0, 2))
        .map(report -> (long) report.get("views").get("Orbit").get("calls").natural())
        .containsExactly(30L, 2L)
        .containsExactly(WebCosts.of(gallery).drawCalls(), WebCosts.of(optimized).drawCalls());
    assertThat((long) reports.get(0).get("textureBytes").natural())
        .isCloseTo(WebCosts.of(gallery).textureMemory(), withinPercentage(3));
    assertThat((long) reports.get(1).get("textureBytes").natural())
        .isLessThan(WebCosts.of(optimized).textureMemory() * 11 / 10);
    assertThat(Web.psnr(picture("optimized"), picture("gallery"))).isGreaterThan(33);
    assertThat(Web.psnr(picture("moving-optimized"), picture("moving"))).isGreaterThan(45);
    assertThat(Web.psnr(picture("moving"), picture("gallery")))
        .as("neither is blank")
        .isLessThan(25);
  }

  @Test
  void aFolderHasOnlyWhatItsPageNeedsAndTheLicences() {
    Model gallery = Web.gallery(folder, 8, _ -> "", _ -> "");
    page(Web.optimize(gallery, new WebOptimizer(true, 0, TextureCodec.KTX2, true)).model(), "site");
    assertThat(files("site")).anyMatch(file -> file.getName().endsWith(".wasm"));

    Path page = page(gallery, "site");
    assertThat(page).hasSameBinaryContentAs(page(gallery, "fresh")).content().doesNotContain("://");
    assertThat(files("site"))
        .map(File::getName)
        .containsExactlyInAnyOrderElementsOf(files("fresh").stream().map(File::getName).toList())
        .noneMatch(name -> name.endsWith(".wasm"));
    assertThat(files("site"))
        .filteredOn(file -> file.getName().startsWith("licences"))
        .singleElement(org.assertj.core.api.InstanceOfAssertFactories.FILE)
        .content()
        .contains("three.js authors", "Permission is hereby granted", "Apache License");
    assertThat(WebPage.costs(gallery).download())
        .isCloseTo(files("site").stream().mapToLong(File::length).sum(), withinPercentage(2));
  }
}
