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
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonText;
import dev.diorama.assets.mesh.AccessorFactory;
import dev.diorama.assets.mesh.ElementType;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.ShapeWriter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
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
    return picture(name, "Orbit");
  }

  private Pixels picture(String name, String camera) {
    return Images.decode(Blob.read(folder.resolve(name + "-" + camera + ".png")));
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

  /** A skinned sheet, instances and two spot lights on a site, seen through a camera. */
  private Model site(String place, String moreNodes, boolean lightsShared, String material) {
    Sketch sketch = new Sketch();
    String sheet = sketch.sheet(4);
    String skinned =
        sheet.replace(
            "'attributes':{",
            "'attributes':{'JOINTS_0':%d,'WEIGHTS_0':%d,"
                .formatted(
                    sketch.joints(new int[100]),
                    sketch.floats(
                        4,
                        IntStream.range(0, 100).mapToDouble(i -> i % 4 == 0 ? 1 : 0).toArray())));
    String spot = "{'type':'spot','intensity':20,'spot':{'outerConeAngle':0.2}}";
    return Sketch.read(
        sketch.write(
            folder.resolve("site.gltf"),
            """
            'extensions':{'KHR_lights_punctual':{'lights':[%s,%1$s]}},'materials':[{%s}],'skins':[{'joints':[2]}],
            'meshes':[{'primitives':[{%s,'material':0}]},{'primitives':[{%s,'material':0}]}],
            'cameras':[{'type':'perspective','perspective':{'yfov':0.8,'znear':0.1}}],
            'nodes':[{'mesh':1,'skin':0},{'translation':%s,'children':[2,3,4,5,6,7]},{'translation':[-1.6,0,0]},
              {'mesh':0,'translation':[-0.5,0,0]},{'mesh':0,'translation':[0.6,0,0]},{'name':'eye','camera':0,'translation':[0,0.5,3]},
              {'translation':[0,0.5,2],'extensions':{'KHR_lights_punctual':{'light':0}}},
              {'translation':[1,0.5,2],'extensions':{'KHR_lights_punctual':{'light':%d}}}%s]
            """
                .formatted(
                    spot, material, sheet, skinned, place, lightsShared ? 0 : 1, moreNodes)));
  }

  @Test
  @Tag("slow")
  void chromiumDrawsAndFramesASiteAlikeWhereverItIsAndHoweverItIsWritten() throws IOException {
    String plain =
        "'pbrMetallicRoughness':{'baseColorFactor':[0.8,0.2,0.1,1],'metallicFactor':0,'roughnessFactor':0.6}";
    String glossy =
        "'extensions':{'KHR_materials_pbrSpecularGlossiness':{'diffuseFactor':[0.8,0.2,0.1,1],'specularFactor':[0.04,0.04,0.04],'glossinessFactor':0.4}}";
    String far = "[9876543.21,10,-5173301.81]";
    // The first is hidden from the start, and the second by a clip.
    String hidden =
        ",{'mesh':0,'scale':[9,9,9],'translation':%s,'extensions':{'KHR_node_visibility':{'visible':false}}}"
                .formatted(far)
            + ",{'mesh':0,'scale':[0.7,0.7,0.1],'translation':[9876542.9,10,-5173301.73],'extensions':{'KHR_node_visibility':{}}},{'mesh':0}";
    // One is also exported over a page that has been edited.
    Files.writeString(page(Model.EMPTY, "far"), "<!-- mine -->", StandardOpenOption.APPEND);
    String reports =
        ExternalTool.viewPages()
            .run(
                page(site("[0,0,0]", "", false, plain), "near"),
                page(Web.optimize(site(far, "", true, glossy), WebOptimizer.WEB).model(), "far"),
                page(hiding(site(far, hidden, true, plain), 9), "both"));
    assertThat(reports.lines()).hasSize(3).allMatch(report -> report.contains("\"problems\":[]"));
    for (String camera : List.of("Orbit", "eye")) {
      for (String name : List.of("far", "both")) {
        assertThat(Web.psnr(picture(name, camera), picture("near", camera)))
            .as("%s from %s", name, camera)
            .isGreaterThan(42);
      }
    }
    assertThat(Web.psnr(picture("both", "Orbit%20site%202"), picture("near", "Orbit")))
        .isLessThan(30);
  }

  private static Model hiding(Model model, int node) {
    ModelEditor out = model.edit();
    ShapeWriter accessors = new ShapeWriter(out);
    int times = accessors.indices(AccessorFactory.floats(ElementType.SCALAR, new float[] {0, 9}));
    int never = accessors.indices(AccessorFactory.indices(new int[2]));
    String clip =
        """
        {"samplers":[{"input":%d,"output":%d,"interpolation":"STEP"}],"channels":[{"sampler":0,"target":{"path":"pointer",
        "extensions":{"KHR_animation_pointer":{"pointer":"/nodes/%d/extensions/KHR_node_visibility/visible"}}}}]}
        """
            .formatted(times, never, node);
    out.add(Kind.ANIMATION, (JsonObject) JsonText.parse(Blob.of(clip)));
    return out.build();
  }
}
