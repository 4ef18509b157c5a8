package dev.diorama.editor.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.assets.Blob;
import dev.diorama.assets.ExternalTool;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonText;
import dev.diorama.assets.web.Web;
import dev.diorama.editor.export.godot.GodotProject;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Two scenes go out as pages and as Godot scenes, and real Chromium and real Godot show them. Each
 * runs once.
 */
class HandOffTest {
  private static final int WIDTH = 256;
  private static final int HEIGHT = 160;
  private static final String CAPTION = "<img src=x onerror=alert(1)> \"Dawn\" \\ é";

  @TempDir static Path folder;
  private static List<JsonCursor> answers;

  private static Path resource(String name) {
    return Path.of("src/test/resources/dev/diorama/editor/cli", name).toAbsolutePath();
  }

  private static String text(String name) {
    return Blob.read(resource(name)).text();
  }

  private static String render(String scene, String camera) {
    return "{'do':'render','path':'%s/editor-%s-%s.png','camera':'%3$s','width':%d,'height':%d}\n"
        .formatted(folder, scene, camera, WIDTH, HEIGHT)
        .replace('\'', '"');
  }

  private static String export(String path, String options) {
    return "{'do':'export','path':'%s/%s','options':{%s}}\n"
        .formatted(folder, path, options)
        .replace('\'', '"');
  }

  /** The answers, as {@code diorama run} gives them. */
  private static List<JsonCursor> run(String commands, Object... arguments) {
    InputStream in = System.in;
    PrintStream out = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    CapturedRun cli = new CapturedRun();
    try {
      System.setIn(Blob.of(commands).stream());
      System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
      assertThat(cli.run(Stream.concat(Stream.of("run"), Stream.of(arguments)).toArray()))
          .as("%s", cli.err())
          .isZero();
    } finally {
      System.setIn(in);
      System.setOut(out);
    }
    return printed.toString(StandardCharsets.UTF_8).lines().map(HandOffTest::parse).toList();
  }

  private static JsonCursor parse(String json) {
    return JsonCursor.of("", JsonText.parse(Blob.of(json)));
  }

  @BeforeAll
  static void exportTheScenes() throws IOException {
    Files.createDirectory(folder.resolve("game"));
    TestModels.everything(folder.resolve("figure.gltf"), false);
    String plots =
        IntStream.range(0, 40)
                .mapToObj(i ->
                    """
                    {"do": "place", "model": "cube", "name": "plot %d", "position": [%d, -0.9, 32]}
                    {"do": "set", "nodes": ["plot %1$d"], "field": "properties.price", "value": %1$d.5}
                    """
                        .formatted(i, 2 * i - 40))
                .collect(Collectors.joining())
            + """
            {"do": "set", "nodes": ["plot 7"], "field": "properties.owner", "value": "Zoë"}
            """;
    run(
        text("yard.jsonl")
            + plots
            + render("yard", "path")
            + render("yard", "air")
            + export("yard/index.html", "")
            + export("game/yard.tscn", ""));
    answers =
        run(
            text("gallery.jsonl")
                + render("gallery", "hall")
                + render("gallery", "corner")
                + export("gallery/index.html", "'page':{'title':'Blue room','camera':'hall'}")
                + "{\"do\":\"bake\",\"quality\":\"preview\"}\n"
                + render("baked", "hall")
                + export("baked/index.html", "")
                + text("level.jsonl")
                + """
                {"do": "import", "path": "%s/figure.gltf"}
                {"do": "place", "model": "figure", "name": "dancer", "position": [80, 0, 0]}
                {"do": "place", "model": "figure", "position": [90, 0, 0]}
                """
                    .formatted(folder)
                + export("level.diorama", ""),
            "--preset",
            "godot",
            "-o",
            folder.resolve("game/level.tscn"));
  }

  /** Against the editor's picture, after both are scaled down four times. */
  private static double psnr(String prefix, String view) {
    return Web.psnr(
        quartered(folder.resolve(prefix + view + ".png")),
        quartered(folder.resolve("editor-" + view + ".png")));
  }

  private static Pixels quartered(Path png) {
    Pixels full = Images.decode(Blob.read(png));
    byte[] small = new byte[full.rgba().length / 16];
    for (int i = 0; i < small.length; i++) {
      int first = 16 * (i / WIDTH * WIDTH + i % WIDTH / 4) + i % 4;
      small[i] =
          (byte)
              (IntStream.range(0, 16)
                      .map(k -> full.rgba()[first + 4 * (k / 4 * WIDTH + k % 4)] & 255)
                      .sum()
                  / 16);
    }
    return new Pixels(WIDTH / 4, HEIGHT / 4, small);
  }

  private static void assertNear(JsonCursor place, double x, double y, double z, double within) {
    assertThat(place.vector().distance(x, y, z))
        .as("%s is %s", place, place.value())
        .isLessThan(within);
  }

  @Test
  void aPageLooksLikeTheEditorAndAVisitorCanUseIt() {
    List<JsonCursor> pages =
        ExternalTool.viewPages()
            .run(
                "--size",
                WIDTH + "x" + HEIGHT,
                "--script",
                resource("visit.js"),
                folder.resolve("gallery/index.html"),
                folder.resolve("baked/index.html"),
                folder.resolve("yard/index.html"))
            .lines()
            .map(HandOffTest::parse)
            .toList();
    assertThat(pages)
        .hasSize(3)
        .allSatisfy(
            page -> assertThat(page.get("problems").elements()).map(JsonCursor::text).isEmpty());
    for (String view :
        List.of("gallery-hall", "gallery-corner", "baked-hall", "yard-path", "yard-air")) {
      assertThat(psnr("", view)).as(view).isGreaterThan(34);
    }

    JsonCursor gallery = pages.getFirst();
    JsonCursor visit = gallery.get("result");
    assertThat(gallery.get("title").text()).isEqualTo("Blue room");
    assertThat(gallery.get("opensAt").text()).isEqualTo("hall");
    assertNear(visit.get("opensAt"), -3, 1.6, -5, 0.01);
    assertThat(visit.get("hasControls").isTrue()).isFalse();
    assertThat(visit.get("uprightFov").precise()).isCloseTo(98.2, within(0.1));
    assertNear(visit.get("glidesTo"), 0, 1.6, 3, 0.01);
    assertThat(visit.get("picture").get("text").text()).isEqualTo(CAPTION);
    assertThat(visit.get("picture").get("href").text()).endsWith("/site/dawn.html");
    assertThat(visit.get("picture").get("elements").natural()).isEqualTo(3);
    assertThat(visit.get("ball").get("shown").isTrue()).isTrue();
    assertThat(visit.get("leaderMiss").precise()).as("in pixels").isLessThan(2);
    assertThat(visit.get("ball").get("href").exists())
        .as("a link that would run a script")
        .isFalse();
    assertNear(visit.get("walksTo"), -1, 1.6, -2, 0.3);
    assertNear(visit.get("stopsAt"), -3.71, 1.6, -2, 0.3);

    JsonCursor yard = pages.getLast();
    assertOrbits(yard.get("result").get("orbit"));
    assertThat(yard.get("result").get("plot").value())
        .hasToString(
            """
            {"name":"plot 7","properties":{"price":7.5,"owner":"Zoë"},"isInstance":true,"plots":40}\
            """);
    assertThat(yard.get("views").get("Orbit").get("calls").natural()).isLessThan(20);
    assertThat(yard.get("views").get("Orbit").get("triangles").natural())
        .as("of 290,000")
        .isLessThan(60_000);
  }

  /** Each gesture begins at (35, 25, 40), on a screen that is 200 pixels wide. */
  private static void assertOrbits(JsonCursor after) {
    assertNear(after.get("turned").get("eye"), -40, 25, 35, 0.1);
    assertNear(after.get("pinched").get("eye"), 17.5, 12.5, 20, 1);
    assertNear(after.get("pinchedOnTrackpad").get("eye"), 28, 20, 32, 0.5);
    assertThat(after.get("panned").get("originX").precise()).isCloseTo(110, within(1.0));
    assertThat(after.get("nearest").get("eye").vector().y)
        .as("a metre from the pivot")
        .isCloseTo(0.43, within(0.01));
    assertThat(after.get("farthest").get("eye").vector().y)
        .as("three times the scene's size from it")
        .isBetween(120.0, 145.0);
    assertThat(after.get("lowest").get("eye").vector().y)
        .as("the underside of the lawn")
        .isCloseTo(-1, within(0.01));
  }

  @Test
  void aGodotSceneLooksLikeTheEditorAndABodyWalksIntoItsTrigger() {
    Path game = folder.resolve("game");
    TestModels.write(
        game.resolve("rat.tscn"),
        Blob.of("[gd_scene format=3]\n[node name=\"Rat\" type=\"CharacterBody3D\"]\n"));
    JsonCursor seen =
        GodotProject.importing(game)
            .run("level.tscn", text("play.gd").replace("FOLDER", folder.toString()), WIDTH, HEIGHT);
    for (String view : List.of("gallery-hall", "gallery-corner", "yard-path", "yard-air")) {
      assertThat(psnr("godot-", view)).as(view).isGreaterThan(28);
    }
    assertThat(seen.get("entered").text())
        .as("what the trigger's link leads to")
        .isEqualTo("picture");
    assertNear(seen.get("walker"), -2, 0, 1.25, 0.15);
    assertThat(seen.get("caption").text()).isEqualTo(CAPTION);
    assertThat(seen.get("classes").elements())
        .map(JsonCursor::text)
        .containsExactly("Marker3D", "Area3D", "CharacterBody3D", "HeightMapShape3D");
    assertNear(seen.get("rat"), 70, 0, 0, 1e-3);
    assertThat(seen.get("hitPoints").natural()).isEqualTo(40);
    Vector3d ground =
        answers.stream()
            .map(answer -> answer.get("hit"))
            .filter(JsonCursor::exists)
            .findFirst()
            .orElseThrow()
            .get("point")
            .vector();
    assertNear(seen.get("ground"), ground.x, ground.y, ground.z, 0.1);
    assertThat(seen.get("prefabs").elements())
        .map(JsonCursor::text)
        .containsExactly(
            "res://level_data/prefabs/lantern.tscn", "res://level_data/prefabs/lantern.tscn");
    assertThat(seen.get("energies").elements())
        .map(JsonCursor::precise)
        .satisfiesExactly(
            own -> assertThat(own).isCloseTo(100, within(0.1)),
            usual -> assertThat(usual).isLessThan(50));
    assertThat(seen.get("trees").natural())
        .isGreaterThan(500)
        .isEqualTo(seen.get("solidTrees").natural());
    assertThat(seen.get("cells").natural()).isBetween(2, 16);
    assertThat(seen.get("clips").natural()).isPositive();
    assertThat(game.resolve("level_data/models").toFile().list())
        .filteredOn(name -> name.endsWith(".glb"))
        .hasSize(1);
  }

  private static Map<String, FileTime> times(Path root) throws IOException {
    Map<String, FileTime> times = new TreeMap<>();
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        times.put(root.relativize(file).toString(), Files.getLastModifiedTime(file));
      }
    }
    return times;
  }

  @Test
  void anotherExportTouchesOnlyWhatHasChanged(@TempDir Path game) throws IOException {
    Path scene = game.resolve("level.tscn");
    run("", folder.resolve("level.diorama"), "-o", scene);
    List<String> lines = Files.readAllLines(scene);
    Files.writeString(game.resolve("level_data/meshes/mine.tres"), "");
    Map<String, FileTime> before = times(game);
    run(
        """
        {"do": "delete", "nodes": ["ceiling", "ball"]}
        {"do": "set", "nodes": ["lantern", "second: \\"lantern\\""], "field": "exported", "value": false}
        """,
        folder.resolve("level.diorama"),
        "-o",
        scene);
    Map<String, FileTime> after = times(game);
    assertThat(after.keySet())
        .filteredOn(name -> !after.get(name).equals(before.get(name)))
        .containsExactly("level.tscn", "level_data/.diorama-files");
    assertThat(before.keySet())
        .filteredOn(name -> !after.containsKey(name))
        .hasSize(3)
        .allMatch(name -> name.contains("sphere") || name.endsWith("lantern.tscn"));
    assertThat(lines).containsAll(Files.readAllLines(scene));
  }

  @Test
  void aSceneOfTheUsersOwnIsNotReplaced(@TempDir Path game) throws IOException {
    Path own = Files.writeString(game.resolve("main.tscn"), "[gd_scene format=3]");
    CapturedRun cli = new CapturedRun();
    assertThat(cli.run("export", folder.resolve("figure.gltf"), "-o", own)).isOne();
    assertThat(cli.err().toString()).contains("main.tscn", "another name");
    assertThat(game.toFile().list()).containsExactly("main.tscn");
  }
}
