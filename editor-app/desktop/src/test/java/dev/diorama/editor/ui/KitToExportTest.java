package dev.diorama.editor.ui;

import static dev.diorama.editor.ui.User.ask;
import static javafx.scene.input.KeyCode.CONTROL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.TestData;
import dev.diorama.assets.Validator;
import dev.diorama.assets.builtin.BasicShape;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.cli.Main;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.viewport.RenderedFrame;
import dev.diorama.editor.viewport.ShadingMode;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.scene.input.KeyCode;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The product's main job, from a kit's folder to an export, by pointer and keys. */
class KitToExportTest {
  private static final int RED = 0xc82020;
  private static final int BLUE = 0x2040c8;
  private static final int GREEN = 0x20b040;

  @TempDir Path folder;

  @Test
  void aKitOfOurOwnIsPlacedTexturedAndExported() throws Exception {
    Path kit = folder.resolve("kit");
    Fixtures.model(
        Files.createDirectories(kit.resolve("walls")).resolve("wall.gltf.glb"), BasicShape.CUBE);
    Fixtures.model(
        Files.createDirectories(kit.resolve("props")).resolve("barrel.glb"), BasicShape.CYLINDER);
    placeTextureAndExport(kit, 2, "wall", "barrel");
  }

  @Test
  @Tag("slow")
  void theCityKitIsPlacedTexturedAndExported() throws Exception {
    placeTextureAndExport(TestData.path("city-kit"), 15, "building-garage", "building-small-a");
  }

  private void placeTextureAndExport(Path kit, int models, String twice, String once)
      throws Exception {
    try (User user =
        new User(
            folder.resolve("home"), Fixtures.model(folder.resolve("first.glb"), BasicShape.CUBE))) {
      user.presses(CONTROL, KeyCode.N);
      user.seesTitle("Untitled - Diorama");
      user.dropsFiles(
          kit,
          Fixtures.png(folder.resolve("red.png"), RED),
          Fixtures.png(folder.resolve("blue.png"), BLUE));
      user.seesTitle("*Untitled - Diorama");
      assertThat(ask(user.editor()::document).library().models()).hasSize(5 + models);
      assertThat(ask(user.editor()::document).roots().isEmpty()).isTrue();

      int left = place(user, twice, new Vector3d(-2, 0, 2));
      int right = place(user, twice, new Vector3d(2, 0, -2));
      int third = place(user, once, new Vector3d(-2, 0, -2));
      user.presses(CONTROL, KeyCode.SHIFT, KeyCode.A);
      user.clicks(user.find("Unlit"));
      user.sees(() -> assertThat(user.editor().selection().isEmpty()).isTrue());
      XDisplay.eventually(() ->
          assertThat(user.picture().request().settings().shading()).isEqualTo(ShadingMode.UNLIT));
      Point2D onLeft = user.onScreen(top(user, left));
      Point2D onRight = user.onScreen(top(user, right));

      user.clicks(user.find("#textures-tab"));
      user.drags(user.find("#textures", "red"), onLeft);
      user.seesColour(onLeft, RED);
      assertThat(user.colourAt(onRight)).isNotIn(RED, BLUE);
      user.drags(user.find("#textures", "blue"), onRight);
      user.seesColour(onRight, BLUE);
      user.seesColour(onLeft, RED);

      user.clicks(user.find("#textures", "red"));
      user.clicks(user.find("Replace…"));
      user.answersDialog("Replace texture", Fixtures.png(folder.resolve("green.png"), GREEN));
      user.seesColour(onLeft, GREEN);

      user.clicks(user.find("#textures", "blue"));
      user.presses(KeyCode.DELETE);
      user.reads("In use on 1 instance,");
      user.presses(KeyCode.ENTER);
      user.seesColour(onLeft, GREEN);
      user.reads("Unloaded blue");
      XDisplay.eventually(() -> assertThat(user.colourAt(onRight)).isNotEqualTo(BLUE));
      user.presses(CONTROL, KeyCode.Z);
      user.seesColour(onRight, BLUE);

      user.clicks(user.find("Unlit"));
      user.clicks(user.find(".top-bar", "Grid"));
      XDisplay.eventually(() -> assertThat(user.picture().request().overlays().grid()).isFalse());
      Path export = folder.resolve("street.glb");
      user.presses(CONTROL, KeyCode.E);
      user.enters(export.toString());
      user.reads("Exported " + export);

      Validator.assertValid(export);
      Nodes exported = Fixtures.read(export).nodes();
      Nodes edited = ask(user.editor()::document).nodes();
      assertThat(IntStream.range(0, exported.size()).mapToObj(exported::name))
          .containsOnlyOnce(edited.name(left), edited.name(right), edited.name(third));
      XDisplay.eventually(
          () -> assertThat(user.picture().request().settings().samples()).isEqualTo(4));
      assertRendersAs(export, user.picture());
    }
  }

  private static int place(User user, String model, Vector3d at) {
    int before = ask(user.editor()::document).roots().size();
    user.drags(user.find("#models", model), user.onScreen(at));
    user.sees(
        () -> assertThat(user.editor().history().committed().roots().size()).isEqualTo(before + 1));
    int node = ask(user.editor()::selection).active();
    assertThat(ask(user.editor()::document).nodes().translation(node, new Vector3d()).distance(at))
        .isLessThan(0.1);
    return node;
  }

  private static Vector3d top(User user, int placed) {
    World world = user.picture().request().world();
    Bounds box = world.bounds(world.document().subtrees(Ids.of(placed)).stream());
    return box.centre().setComponent(1, box.maxY());
  }

  private void assertRendersAs(Path export, RenderedFrame picture) {
    Camera camera = picture.request().settings().camera();
    Vector3d target = new Vector3d(0, 0, -10).rotate(camera.orientation()).add(camera.eye());
    Function<Vector3dc, String> text = v -> v.x() + "," + v.y() + "," + v.z();
    Path png = folder.resolve("render.png");
    String[] render = {
      "render",
      export.toString(),
      "-o",
      png.toString(),
      "--size",
      picture.width() + "x" + picture.height(),
      "--eye=" + text.apply(camera.eye()),
      "--target=" + text.apply(target)
    };
    assertThat(Main.commandLine().execute(render)).isZero();

    byte[] rgba = Images.decode(Blob.read(png)).rgba();
    ByteBuffer bgra = picture.pixels();
    long differing =
        IntStream.range(0, rgba.length / 4)
            .filter(pixel ->
                IntStream.range(0, 3)
                    .anyMatch(c ->
                        Math.abs((rgba[4 * pixel + c] & 255) - (bgra.get(4 * pixel + 2 - c) & 255))
                            > 3))
            .count();
    assertThat(differing).as("pixels that differ").isLessThan(100);
  }
}
