package dev.diorama.editor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.ExternalTool;
import dev.diorama.assets.Sketch;
import dev.diorama.assets.Triangles;
import dev.diorama.assets.Validator;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Ktx2Files;
import dev.diorama.assets.model.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HexFormat;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code ./diorama} as a script would. Unlike the other tests, that uses the module path. */
class LauncherTest {
  private static final Path LAUNCHER = Path.of("../../diorama").toAbsolutePath();

  @TempDir Path folder;

  @BeforeAll
  static void build() {
    ExternalTool.onPath(LAUNCHER.toString()).run("--version");
  }

  /** JUnit warns of a link that leads out of the folder. */
  @AfterEach
  void removeTheLink() throws IOException {
    Files.deleteIfExists(folder.resolve("link"));
  }

  /** Through a link, from another folder, and with no locale. */
  private ExternalTool diorama(String javaOptions) throws IOException {
    Files.createSymbolicLink(folder.resolve("link"), LAUNCHER);
    return ExternalTool.onPath(
        "env",
        "-C",
        folder.toString(),
        "LC_ALL=POSIX",
        "DIORAMA_JAVA_OPTIONS=" + javaOptions,
        "./link");
  }

  @Test
  void anExportIsSilentStartsFromTheCacheAndLoadsNeitherVulkanNorJavaFx() throws IOException {
    Files.move(Sketch.courtyard(folder), folder.resolve("cour é 庭.gltf"));
    ExternalTool diorama = diorama("-XX:AOTMode=on -Xlog:class+load:file=classes");
    assertThat(diorama.run("export", "cour é 庭.gltf", "-o", "é.glb")).isEmpty();
    Validator.assertValid(folder.resolve("é.glb"));
    assertThat(Files.readAllLines(folder.resolve("classes")))
        .anyMatch(line -> line.endsWith("GltfWriter source: shared objects file"))
        .noneMatch(line -> line.contains("org.lwjgl.vulkan") || line.contains(" javafx."));
  }

  @Test
  void onlyALargeInputGetsTheOptimisingCompiler() throws IOException {
    Path scene = Sketch.courtyard(folder);
    ExternalTool diorama = diorama("-XX:+PrintCommandLineFlags");
    assertThat(diorama.run("info", scene)).contains("TieredStopAtLevel=1");
    Files.writeString(scene, " ".repeat(32_000_000), StandardOpenOption.APPEND);
    assertThat(diorama.run("info", scene)).doesNotContain("TieredStopAtLevel");
  }

  @Test
  void everyDecoderIsFoundAndNoneWarns() throws IOException {
    Path webp = folder.resolve("webp.glb");
    ExternalTool.gltfTransform().run("webp", Sketch.courtyard(folder), webp);
    ExternalTool.gltfTransform().run("draco", webp, folder.resolve("draco.glb"));
    ExternalTool.gltfpack().run("-cc", "-i", webp, "-o", folder.resolve("meshopt.glb"));
    Blob basis =
        Ktx2Files.of(
            new Images.Size(8, 8),
            4,
            1,
            Ktx2Files.EncodeStep.UASTC,
            Ktx2Files.EncodeStep.ZSTANDARD);
    Files.write(folder.resolve("basis.ktx2"), basis.toArray());
    ExternalTool diorama = diorama("");
    assertThat(diorama.run("export", "draco.glb", "meshopt.glb", "basis.ktx2", "-o", "all.glb"))
        .isEmpty();
    assertThat(diorama.run("render", "all.glb", "--size", "64x64", "-o", "all.png")).isEmpty();
    assertThat(Images.size(Blob.read(folder.resolve("all.png"))))
        .isEqualTo(new Images.Size(64, 64));
  }

  @Test
  void dracoDataOnWhichTheDecoderNeverEndsIsRefused() throws IOException {
    Path file = folder.resolve("draco.glb");
    ExternalTool.gltfTransform().run("draco", Sketch.courtyard(folder), file);
    // The largest and the middle value of a quantised normal: make the first negative.
    String hex = HexFormat.of().formatHex(Files.readAllBytes(file));
    Files.write(file, HexFormat.of().parseHex(hex.replace("ff030000ff010000", "ff030080ff010000")));
    ExternalTool.Result result = diorama("").attempt("info", "draco.glb");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.output()).contains("meshes[0]", "Draco data is damaged");
  }

  @Test
  void everyFormatIsWrittenByWayOfAProject() throws IOException {
    Model source = Sketch.read(Sketch.courtyard(folder));
    ExternalTool diorama = diorama("");
    assertThat(diorama.run("export", "courtyard.gltf", "-o", "a.diorama")).isEmpty();
    assertThat(diorama.run("export", "a.diorama", "--instancing", "-o", "a.glb"))
        .contains("4 instances");
    Triangles.of(Sketch.read(folder.resolve("a.glb"))).assertSameAs(Triangles.of(source), 1e-5);
    assertThat(diorama.run("export", "a.diorama", "-o", "a.OBJ")).contains("the hierarchy");
    assertThat(Files.readString(folder.resolve("a.OBJ"))).contains("\no twin\n");
    assertThat(diorama.run("export", "a.diorama", "-o", "a.usdz")).isEmpty();
    ExternalTool.usdchecker().run("--arkit", "--strict", folder.resolve("a.usdz"));
    assertThat(diorama.attempt("export", "a.glb", "--instancing", "-o", "b.obj").status())
        .isEqualTo(2);
  }

  @Test
  void theStatusIsTheProgramsOwn() throws IOException {
    ExternalTool diorama = diorama("");
    assertThat(diorama.attempt("info", "gone.glb").status()).isEqualTo(1);
    assertThat(diorama.attempt("export", "a.glb", "-o", "a.fbx"))
        .returns(2, ExternalTool.Result::status)
        .satisfies(result -> assertThat(result.output()).contains(".obj, .usdz"));
  }
}
