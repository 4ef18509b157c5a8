package dev.diorama.assets.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Sketch;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.light.Light;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThreeJsCompatibilityTest {
  @TempDir Path folder;
  private final Sketch sketch = new Sketch();

  private Model optimized(String members) {
    return Web.validated(
        Web.optimize(
                Sketch.read(sketch.write(folder.resolve("in.gltf"), members)), WebOptimizer.WEB)
            .model(),
        folder);
  }

  @Test
  void eachAimedLightGetsAnEntryWithItsAnimationAndAPointerToANodeBecomesAChannel() {
    String pointer =
        "{'sampler':%d,'target':{'path':'pointer','extensions':{'KHR_animation_pointer':{'pointer':'%s'}}}}";
    Model model =
        optimized(
            """
            'extensions':{'KHR_lights_punctual':{'lights':[{'type':'spot','spot':{}},{'type':'directional'},{'type':'point'}]}},
            'nodes':%s,'animations':[{'samplers':[{'input':%d,'output':%2$d},{'input':%2$d,'output':%d}],'channels':[%s,%s]}]
            """
                .formatted(
                    Sketch.each(
                        6,
                        i ->
                            "{'extensions':{'KHR_lights_punctual':{'light':%d}}}".formatted(i % 3)),
                    sketch.floats(1, 0, 1),
                    sketch.floats(3, 0, 0, 0, 1, 1, 1),
                    pointer.formatted(0, "/extensions/KHR_lights_punctual/lights/0/intensity"),
                    pointer.formatted(1, "/nodes/2/translation")));
    assertThat(IntStream.range(0, 6).map(node -> Light.idIn(model.nodes().rest(node))))
        .containsExactly(0, 1, 2, 3, 4, 2);
    assertThat(model.field(Kind.ANIMATION, 0).object().toString())
        .contains(
            "lights/0/intensity", "lights/3/intensity", "{\"path\":\"translation\",\"node\":2}");
  }

  @Test
  void aGlossMapBecomesARoughnessMap() {
    Model model =
        optimized(
            """
            'images':[%s],'textures':[{'source':0}],'meshes':[{'primitives':[{%s,'material':0}]}],'nodes':[{'mesh':0}],
            'extensionsUsed':['KHR_materials_pbrSpecularGlossiness'],'extensionsRequired':['KHR_materials_pbrSpecularGlossiness'],
            'materials':[{'extensions':{'KHR_materials_pbrSpecularGlossiness':{'glossinessFactor':0.4,'specularFactor':[1,0.5,0],
              'diffuseTexture':{'index':0},'specularGlossinessTexture':{'index':0}}}}]
            """
                .formatted(Web.image(Images.encodePng(Sketch.QUARTERS)), sketch.sheet(1)));
    Material material = model.material(0);
    assertThat(model.root().toString()).doesNotContain("Glossiness");
    assertThat(material.layers().reflectance().rgb().distance(1, 0.5f, 0)).isLessThan(1e-6f);
    assertThat(material.maps())
        .containsKeys(Material.Channel.BASE_COLOR, Material.Channel.SPECULAR_COLOR);
    byte[] rgba =
        Images.decode(
                model.image(material.map(Material.Channel.METALLIC_ROUGHNESS).image()).bytes())
            .rgba();
    assertThat(List.of(rgba[1] & 255, rgba[13] & 255)).containsExactly(153, 204);
  }

  @ParameterizedTest
  @CsvSource({"4096,4096,0", "4097,1,1"})
  void seeThroughNodesStayPlainSoThatAPageSortsThemUntilThereAreTooMany(
      int count, long drawCalls, int warnings) {
    OptimizedModel optimized =
        Web.optimize(
            Sketch.read(
                sketch.write(
                    folder.resolve("in.gltf"),
                    "'materials':[{'alphaMode':'BLEND'}],'meshes':[{'primitives':[{%s,'material':0}]}],'nodes':%s"
                        .formatted(sketch.sheet(1), Sketch.each(count, _ -> "{'mesh':0}")))),
            WebOptimizer.WEB);
    assertThat(WebCosts.of(optimized.model()).drawCalls()).isEqualTo(drawCalls);
    assertThat(optimized.warnings()).hasSize(warnings);
  }
}
