package dev.diorama.editor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.GltfSame;
import dev.diorama.assets.TestData;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.Validator;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files go in and out through the command line, and outside tools judge the result. */
class RoundTripTest {
  @TempDir Path folder;
  private final CapturedRun terminal = new CapturedRun();

  /** Exports to each of these formats in turn, and returns the last file. */
  private Path through(Path source, String... suffixes) {
    Path file = source;
    for (String suffix : suffixes) {
      Path next = folder.resolve(source.getFileName() + "." + suffix);
      assertThat(terminal.run("export", file, "-o", next)).as(terminal.err().toString()).isZero();
      file = next;
    }
    return file;
  }

  private void assertAllComeBack(List<Path> sources) {
    List<Path> results = new ArrayList<>();
    for (Path source : sources) {
      results.add(through(source, "diorama", "gltf", "glb"));
      // The comparer cannot read this one, whose node has a made-up member called "light".
      if (source.endsWith("Compatibility_02.gltf")) {
        assertThat(
                TestModels.json(results.getLast())
                    .get("nodes")
                    .elements()
                    .getFirst()
                    .get("light")
                    .exists())
            .isTrue();
      } else {
        GltfSame.assertSame(source, results.getLast());
      }
    }
    // Some of the sources are invalid on purpose, in ways that an export keeps.
    List<String> faulty = Validator.errors(sources.toArray(Path[]::new));
    results.removeIf(result ->
        faulty.stream()
            .anyMatch(error ->
                error.contains(result.getFileName().toString().replaceFirst("\\.glb$", ":"))));
    Validator.assertValid(results.toArray(Path[]::new));
  }

  @Test
  void ourOwnFilesComeBackTheSame() {
    assertAllComeBack(
        List.of(
            TestModels.everything(folder.resolve("in/plain.gltf"), false),
            TestModels.everything(folder.resolve("in/vendor.gltf"), true),
            TestModels.gltf(
                folder.resolve("in/sceneless.gltf"), "\"nodes\": [{\"name\": \"a\"}]")));
    assertThat(TestModels.json(folder.resolve("sceneless.gltf.glb")).get("scenes").exists())
        .isFalse();
  }

  @Test
  @Tag("slow")
  void everyLoadableConformanceModelComesBackTheSameAndTheOthersAreRefused() throws IOException {
    List<Path> loadable = new ArrayList<>();
    try (Stream<Path> groups = Files.list(TestData.path("gltf-conformance"))) {
      for (Path group : groups.filter(Files::isDirectory).sorted().toList()) {
        JsonCursor manifest =
            JsonCursor.of("", JsonText.parse(Blob.read(group.resolve("Manifest.json"))));
        for (JsonCursor model : manifest.get("models").elements()) {
          Path file = group.resolve(model.get("fileName").text());
          if (model.get("loadable").isTrue()) {
            loadable.add(file);
          } else {
            assertThat(terminal.run("info", file)).isOne();
          }
        }
      }
    }
    assertThat(terminal.err().toString()).contains("minVersion", "extensionsRequired[0]");
    assertThat(loadable).hasSize(188);
    loadable.add(TestData.path("city-kit/building-garage.glb"));
    loadable.add(TestData.path("cases/names-extras-extensions.gltf"));
    loadable.add(TestData.path("cases/sparse-without-view.gltf"));
    assertAllComeBack(loadable);
  }

  @Test
  void aHierarchyAHundredThousandDeepGoesThroughEveryStep() {
    String chain =
        IntStream.range(1, 100_000)
            .mapToObj(child -> "{\"translation\":[1,0,0],\"children\":[" + child + "]},")
            .collect(Collectors.joining());
    Path deep =
        TestModels.gltf(
            folder.resolve("deep.gltf"),
            "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],\"nodes\":[%s{\"mesh\":0}]"
                .formatted(chain));
    assertThat(terminal.run("info", through(deep, "diorama", "glb"), "--json")).isZero();
    assertThat(terminal.out().toString().strip())
        .isEqualTo(
            "{\"nodes\":100000,\"instances\":1,\"meshes\":1,\"materials\":0,\"textures\":0,\"triangles\":1,"
                + "\"bounds\":{\"min\":[99999,0,0],\"max\":[100000,1,0]},\"warnings\":[]}");
  }

  @Test
  void aRefusalLeavesTheOutputAsItWasAndShowsNoStackTrace() throws IOException {
    Path bad =
        TestModels.gltf(
            folder.resolve("bad.gltf"),
            "\"meshes\":[{\"primitives\":[{\"attributes\":{},\"material\":7}]}]");
    Path output = Files.writeString(folder.resolve("out.glb"), "before");
    assertThat(terminal.run("export", bad, "-o", output)).isOne();
    assertThat(terminal.err().toString())
        .contains("bad.gltf", "meshes[0].primitives[0].material is 7")
        .hasLineCount(1);
    assertThat(output).hasContent("before");
    assertThat(terminal.run("export", bad, "-o", "out.xyz")).isEqualTo(2);
  }

  @Test
  void infoNamesABrokenImageAndAModelThatWasNeverFetched() {
    Path broken =
        TestModels.gltf(
            folder.resolve("a.gltf"),
            "\"images\": [{\"name\": \"torn\", \"uri\": \"data:image/png;base64,iVBORw0KGgo=\"}]");
    assertThat(terminal.run("info", broken, "--json")).isZero();
    assertThat(terminal.out().toString()).contains("a.gltf: torn: it is damaged");
    Path pointer =
        TestModels.write(
            folder.resolve("b.glb"), Blob.of("version https://git-lfs.github.com/spec/v1\n"));
    assertThat(terminal.run("info", pointer)).isOne();
    assertThat(terminal.err().toString()).contains("b.glb: it is only a Git LFS pointer");
  }

  @Test
  void aMissingImageKeepsItsRelativePathAndNoPathOfAnyMachine() {
    Path source =
        TestModels.gltf(
            folder.resolve("in.gltf"),
            "\"images\": [{\"uri\": \"tex/gone.png\"}, {\"uri\": \"C:\\\\Users\\\\ann\\\\far away.png\"}]");
    assertThat(TestModels.json(through(source, "diorama", "glb")).get("images").elements())
        .extracting(image -> image.get("uri").text())
        .containsExactly("tex/gone.png", "far%20away.png");
    assertThat(terminal.err().toString()).contains("warning", "gone.png");
  }
}
