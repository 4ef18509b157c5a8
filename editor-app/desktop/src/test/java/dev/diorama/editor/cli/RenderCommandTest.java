package dev.diorama.editor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.TestData;
import dev.diorama.assets.builtin.BasicShape;
import dev.diorama.assets.gltf.GltfWriter;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonText;
import dev.diorama.render.Validation;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RenderCommandTest {
  @TempDir Path folder;

  private record Run(int status, String out, String err) {}

  @AfterEach
  void validationHasNoComplaint() {
    assertThat(Validation.takeMessages()).isEmpty();
  }

  @TestFactory
  Stream<DynamicTest> eachReportedCaseShowsItsProbesOrIsRefused() {
    Path cases = TestData.path("cases");
    JsonCursor expected =
        JsonCursor.of("", JsonText.parse(Blob.read(cases.resolve("expected.json"))));
    return expected.object().keys().stream()
        .map(name ->
            DynamicTest.dynamicTest(name, () -> check(cases.resolve(name), expected.get(name))));
  }

  private void check(Path file, JsonCursor expected) throws IOException {
    Files.deleteIfExists(picture());
    Run run =
        render(
            file, "--camera test --size 101x101 --shading unlit --samples 1 --background 000000");
    if (expected.get("refused").exists()) {
      assertThat(run.status()).isOne();
      assertThat(run.err()).contains(expected.get("refused").text());
      assertThat(picture()).doesNotExist();
      return;
    }
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.err()).contains(expected.get("warns").text(""));
    for (JsonCursor probe : expected.get("probes").elements()) {
      float[] numbers = probe.numbers(0, 0, 0, 0, 0);
      int rgba = pixel(Math.round(50 + 50 * numbers[0]), Math.round(50 - 50 * numbers[1]));
      for (int channel = 0; channel < 3; channel++) {
        assertThat(rgba >> (24 - 8 * channel) & 255)
            .as("%s", probe.value())
            .isCloseTo((int) numbers[2 + channel], within(4));
      }
    }
  }

  @Test
  void theWholeSceneIsFramedOnExactlyTheBackgroundAskedFor() {
    assertThat(render(cube(), "--size 60x40 --background 20a0ff --shading unlit").status())
        .isZero();
    assertThat(pixel(30, 20)).isEqualTo(0xd9d9d9ff);
    assertThat(List.of(pixel(0, 20), pixel(59, 20), pixel(30, 0), pixel(30, 39)))
        .containsOnly(0x20a0ffff);
    assertThat(render(cube(), "--size 60x40 --background transparent").status()).isZero();
    assertThat(pixel(0, 0)).isZero();
  }

  @Test
  void aTracedPictureIsTheSameEachTimeAndKeepsItsBackground() throws IOException {
    String options = "--size 30x20 --traced --paths 2 --background 20a0ff";
    assertThat(render(cube(), options).status()).isZero();
    byte[] once = Files.readAllBytes(picture());
    assertThat(pixel(0, 10)).isEqualTo(0x20a0ffff);
    assertThat(pixel(15, 10)).isNotEqualTo(0x20a0ffff);
    render(cube(), options);
    assertThat(picture()).hasBinaryContent(once);
    assertThat(render(cube(), "--paths 2").err()).contains("--traced");
    assertThat(render(cube(), "--traced --shading unlit").err()).contains("no other shading");
  }

  @Test
  void timedFramesEndOnThePictureThatWasAskedFor() throws IOException {
    String options = "--size 64x64 --eye -2,2,3 --target 0,0.5,0 --fov 30";
    render(cube(), options);
    byte[] once = Files.readAllBytes(picture());
    Run run = render(cube(), options + " --frames 5 --detail viewport --time 1.5");
    JsonCursor report = JsonCursor.of("", JsonText.parse(Blob.of(run.out().getBytes(UTF_8))));
    assertThat(report.object().keys())
        .containsExactly("device", "medianFrameMs", "p99FrameMs", "triangles");
    assertThat(report.get("triangles").natural()).isEqualTo(12);
    assertThat(report.get("medianFrameMs").number()).isPositive();
    assertThat(picture()).hasBinaryContent(once);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--size 0x10",
        "--size 99999x10",
        "--samples 2",
        "--background red",
        "--shading toon",
        "--frames 0",
        "--eye 1,2,3",
        "--eye 1,2 --target 0,0,0",
        "--eye 1,1,1 --target 1,1,1",
        "--eye NaN,1,1 --target 0,0,0",
        "--eye 1,1,1 --target 0,0,0 --fov 180",
        "--camera a --fov 30",
        "--shadows soft",
        "--detail low",
        "--time soon"
      })
  void aBadOptionIsWrongUsage(String options) {
    assertThat(render(cube(), options).status()).isEqualTo(2);
    assertThat(picture()).doesNotExist();
  }

  @Test
  void anUnknownCameraIsRefusedByName() {
    Run run = render(cube(), "--camera roof");
    assertThat(run.status()).isOne();
    assertThat(run.err()).contains("cube.glb", "\"roof\"");
  }

  @Test
  void theDoctorNamesTheChosenDevice() {
    Run run = run(List.of("doctor"));
    assertThat(run.status()).isZero();
    assertThat(run.out()).contains("Java", "Vulkan 1.", "Chosen");
  }

  private Path cube() {
    Path file = folder.resolve("cube.glb");
    GltfWriter.writeGlb(BasicShape.CUBE.model(), file, Progress.NONE);
    return file;
  }

  private Path picture() {
    return folder.resolve("out.png");
  }

  private int pixel(int x, int y) {
    Pixels pixels = Images.decode(Blob.read(picture()));
    return ByteBuffer.wrap(pixels.rgba()).getInt(4 * (y * pixels.width() + x));
  }

  private Run render(Path file, String options) {
    List<String> args =
        new ArrayList<>(List.of("render", file.toString(), "-o", picture().toString()));
    args.addAll(List.of(options.split(" ", -1)));
    return run(args);
  }

  private static Run run(List<String> args) {
    CapturedRun cli = new CapturedRun();
    int status = cli.run(args.toArray());
    return new Run(status, cli.out().toString(), cli.err().toString());
  }
}
