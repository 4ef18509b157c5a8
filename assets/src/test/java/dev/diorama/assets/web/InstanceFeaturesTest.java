package dev.diorama.assets.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Sketch;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.model.Model;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstanceFeaturesTest {
  @TempDir Path folder;

  /** Groups with properties, each around a mesh. */
  private Model plots(int count, IntFunction<String> extras) {
    Sketch sketch = new Sketch();
    return Sketch.read(
        sketch.write(
            folder.resolve("plots.gltf"),
            "'meshes':[{'primitives':[{%s}]}],'nodes':%s,'scenes':[{'nodes':%s}]"
                .formatted(
                    sketch.sheet(1),
                    Sketch.each(
                        count,
                        i ->
                            "{'name':'plot %d','translation':[%1$d,0,0],'children':[%d],'extras':{%s}},{'mesh':0}"
                                .formatted(i, 2 * i + 1, extras.apply(i))),
                    Sketch.each(count, i -> String.valueOf(2 * i)))));
  }

  private static Map<String, Map<String, Json>> properties(Model model) {
    Map<String, Map<String, Json>> found = new TreeMap<>();
    model
        .nodes()
        .rests()
        .forEachRow(node ->
            model
                .nodes()
                .rest(node)
                .object("extras")
                .forEach((key, value) ->
                    found
                        .computeIfAbsent(model.nodes().name(node), _ -> new TreeMap<>())
                        .put(key, value)));
    return found;
  }

  @Test
  void nodesWithPropertiesOfEveryTypeAreInstancedAndReadBackWhole() {
    Model plots =
        plots(
            200,
            i ->
                "'price':%d.5,'sold':%b,'node_name':'é%1$d','own %1$d':[%1$d]"
                        .formatted(i, i % 3 == 0)
                    + (i % 2 == 0
                        ? ",'1 floor':%d,'note':'','id':9007199254740993".formatted(-i)
                        : ""));
    Model optimized = Web.optimize(plots, WebOptimizer.WEB).model();
    assertThat(WebCosts.of(optimized).drawCalls()).isOne();
    Model read = Web.validated(optimized, folder);
    assertThat(properties(read)).hasSize(200).isEqualTo(properties(plots));
    assertThat(WebCosts.of(Web.optimize(read, WebOptimizer.WEB).model()).drawCalls()).isOne();
  }

  @Test
  void aFewNodesWithPropertiesStayNodes() {
    Model plots = plots(InstanceFeatures.MIN_COPIES - 1, _ -> "'hp':1");
    assertThat(properties(Web.optimize(plots, WebOptimizer.WEB).model()))
        .isEqualTo(properties(plots));
  }

  @Test
  void theCostsSayWhatPreventsInstancing() {
    assertThat(
            WebCosts.of(
                    Web.optimize(plots(150, _ -> "'diorama':{'collision':'box'}"), WebOptimizer.WEB)
                        .model())
                .line())
        .contains("150 draw calls")
        .endsWith("Not instanced: 150 with collision");
  }

  @Test
  void aLinkAndWhatItLeadsToStayNodes() {
    Model optimized =
        Web.optimize(
                plots(40, i -> i == 30 ? "'next':{'dioramaNode':40}" : "'hp':1"), WebOptimizer.WEB)
            .model();
    JsonCursor link = JsonCursor.of("", properties(optimized).get("plot 30").get("next"));
    assertThat(optimized.nodes().name(link.get("dioramaNode").natural())).isEqualTo("plot 20");
    assertThat(WebCosts.of(optimized).drawCalls()).isEqualTo(3);
  }

  @Test
  void picturesWithCaptionsAreMergedAndKeepThem() {
    Model gallery =
        Web.gallery(
            folder,
            20,
            i -> i == 5 ? ",'alphaMode':'BLEND'" : "",
            i -> ",'extras':{'caption':'No. %d'}".formatted(i));
    Model optimized = Web.optimize(gallery, WebOptimizer.WEB).model();
    assertThat(WebCosts.of(optimized).drawCalls()).isLessThan(6);
    Map<String, Map<String, Json>> found = properties(optimized);
    assertThat(Objects.toString(found.remove("pictures")))
        .contains("\"node\":\"p7\"", "\"properties\":{\"caption\":\"No. 7\"}");
    assertThat(found).isEqualTo(properties(gallery));
  }
}
