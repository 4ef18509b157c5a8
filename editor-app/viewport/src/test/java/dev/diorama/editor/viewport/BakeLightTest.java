package dev.diorama.editor.viewport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.assets.Blob;
import dev.diorama.assets.ExternalTool;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Validator;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.light.BakeExtension;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Task;
import dev.diorama.editor.export.Export;
import dev.diorama.editor.export.ExportFormat;
import dev.diorama.editor.export.ExportOptions;
import dev.diorama.editor.feature.bake.Bake;
import dev.diorama.editor.feature.bake.ClearBake;
import dev.diorama.editor.feature.library.ImageFile;
import dev.diorama.editor.feature.library.LibraryUpdate;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.World;
import dev.diorama.render.Validation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/**
 * A closed house by day, which is baked once. A wall thinner than a texel stands askew on its
 * floor. The room to its right has a lamp, a mirror ball, and eight textured tiles on its red far
 * wall. The room to its left has no light.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BakeLightTest {
  private static final BakeLight PREVIEW = new BakeLight(BakeLight.Quality.PREVIEW);
  private static final Camera LIT_ROOM =
      Camera.lookingAt(new Vector3d(2, 1.5, 1.9), new Vector3d(2, 0.6, -2), Math.toRadians(70));
  private static final Camera DARK_ROOM =
      Camera.lookingAt(new Vector3d(-3.8, 1.5, 0), new Vector3d(0, 1, 0), Math.toRadians(80));

  @TempDir static Path folder;

  private final List<String> warnings = new ArrayList<>();
  private final StillRenderer stills = new StillRenderer(warnings::add);
  private State live;
  private State baked;

  @BeforeAll
  void bakeTheHouse() {
    live = Scenes.withShapes();
    for (double x : new double[] {-2.5, 0.5, 3.5}) {
      box("floor", x, -0.2, 0, 3, 0.2, 4.4);
    }
    box("roof", 0, 2.5, 0, 8.6, 0.2, 4.6);
    for (int side : new int[] {-1, 1}) {
      box("end", 4.1 * side, -0.1, 0, 0.3, 2.7, 4.4);
      box(side < 0 ? "far" : "near", 0, -0.1, 2.1 * side, 8.4, 2.7, 0.2);
    }
    box("partition", 0, -0.1, 0, 0.04, 2.7, 4.3);
    box("crate", 3, 0, -1, 0.6, 0.6, 0.6);
    for (int i = 0; i < 8; i++) {
      byte[] rgba = new byte[4 * 16 * 16];
      Arrays.fill(rgba, (byte) (255 - 20 * i));
      live =
          live.after(
              new LibraryUpdate(
                  List.of(),
                  List.of(
                      new ImageFile(
                          "tile" + i, Images.encodePng(new Pixels(16, 16, rgba)), null))));
      box("tile" + i, 0.6 + 0.4 * i, 1, -1.98, 0.3, 0.3, 0.04);
      live =
          Scenes.send(
              live,
              "{'do':'set','nodes':['tile%d'],'field':'texture','value':'tile%1$d'}".formatted(i));
    }
    live =
        Scenes.send(
            live,
            "{'do':'set','nodes':['partition'],'field':'rotation','value':[0,7,0]}",
            "{'do':'set','nodes':['far'],'field':'tint','value':'#ff6050'}",
            "{'do':'add-material','name':'mirror'}",
            "{'do':'set','materials':['mirror'],'field':'material.metallic','value':1}",
            "{'do':'set','materials':['mirror'],'field':'material.roughness','value':0.1}",
            "{'do':'place','model':'sphere','name':'ball','position':[1.2,0,-0.6],'scale':[0.7,0.7,0.7]}",
            "{'do':'set','nodes':['ball'],'field':'material','value':'mirror'}",
            "{'do':'add-light','name':'lamp','position':[2.2,2,0]}",
            "{'do':'set','nodes':['lamp'],'field':'light.intensity','value':2}",
            "{'do':'add-camera','name':'view','position':[2,1.5,1.9],'target':[2,0.6,-2],'fieldOfView':70}");
    baked = live.after(Scenes.prepare(PREVIEW, live.document(), warnings::add));
  }

  @AfterAll
  void closesWithNoValidationMessage() {
    stills.close();
    assertThat(warnings).isEmpty();
    assertThat(Validation.takeMessages()).isEmpty();
  }

  @Test
  void theBakedRoomLooksAsTheTracedOneDoes() {
    Pixels traced =
        stills.trace(World.of(baked.document()), settings(LIT_ROOM), 16, Progress.NONE).pixels();
    assertThat(psnr(draw(baked, LIT_ROOM), traced)).isGreaterThan(32);
    assertThat(psnr(draw(live, LIT_ROOM), traced)).isLessThan(20);
  }

  @Test
  void aTracedStillIsTheSameInTheCallersArray() {
    World world = World.of(live.document());
    var traced =
        new RenderSettings(LIT_ROOM, 8, 8, ShadingMode.TRACED, 1, false, Backdrop.TRANSPARENT);
    byte[] rgba = new byte[4 * 8 * 8];
    stills.render(world, traced, rgba);

    assertThat(rgba).isEqualTo(stills.render(world, traced).pixels().rgba());
  }

  @Test
  void noLightComesUnderTheWallNorToWhatIsMovedBesideIt() {
    assertThat(brightest(draw(live, DARK_ROOM))).isGreaterThan(100);
    assertThat(brightest(draw(baked, DARK_ROOM))).isZero();
    var withNoShadowMaps =
        new RenderSettings(DARK_ROOM, 96, 60, ShadingMode.LIT, 4, false, Backdrop.ENVIRONMENT);
    assertThat(brightest(stills.render(World.of(baked.document()), withNoShadowMaps).pixels()))
        .isZero();
    assertThat(
            brightest(
                draw(
                    Scenes.send(
                        baked,
                        "{'do':'set','nodes':['crate'],'field':'position','value':[-0.6,0,0.3]}"),
                    DARK_ROOM)))
        .isZero();
  }

  @Test
  void twoFloorTilesMeetWithNoSeam() {
    Pixels floor =
        draw(baked, Camera.lookingAt(new Vector3d(2, 0.5, 1), new Vector3d(2, 0, 0.999), 1));
    assertThat(green(floor, 48, 30)).isGreaterThan(60);
    for (int x = 1; x < floor.width(); x++) {
      assertThat(green(floor, x, 30)).isCloseTo(green(floor, x - 1, 30), within(1));
    }
  }

  @Test
  void theBallReflectsItsRoom() {
    Pixels ball =
        draw(
            baked,
            Camera.lookingAt(new Vector3d(1.2, 0.35, -1.5), new Vector3d(1.2, 0.35, 0), 0.3));
    int middle = 4 * (30 * ball.width() + 48);
    assertThat(ball.rgba()[middle] & 255)
        .isGreaterThan(2 * (ball.rgba()[middle + 2] & 255))
        .isGreaterThan(60);
  }

  @Test
  void anEditOutdatesItAndWhatHasMovedIsLitByTheProbes() {
    State moved = Scenes.send(baked, "{'do':'move','nodes':['crate'],'offset':[0,0.002,0]}");
    assertThat(isOutOfDate(moved)).isTrue();
    assertThat(psnr(draw(moved, LIT_ROOM), draw(baked, LIT_ROOM))).isBetween(30.0, 70.0);
    assertThat(
            isOutOfDate(
                Scenes.send(
                    baked, "{'do':'set','nodes':['far'],'field':'tint','value':'#ffffff'}")))
        .isTrue();
    assertThat(
            isOutOfDate(
                Scenes.send(
                    baked, "{'do':'set','nodes':['lamp'],'field':'light.intensity','value':3}")))
        .isTrue();
    assertThat(
            isOutOfDate(
                Scenes.send(
                    baked, "{'do':'set','nodes':['crate'],'field':'bake.moves','value':true}")))
        .isTrue();
    assertThat(
            isOutOfDate(
                Scenes.send(
                    baked,
                    "{'do':'set','nodes':['roof'],'field':'hidden','value':true}",
                    "{'do':'group','nodes':['crate','ball']}",
                    "{'do':'set','field':'environment.exposure','value':1}")))
        .isFalse();
  }

  @Test
  void aNewLampShinesLiveAndClearingBringsAllLiveLightBack() {
    assertThat(
            brightest(
                draw(Scenes.send(baked, "{'do':'add-light','position':[-2,2,0]}"), DARK_ROOM)))
        .isGreaterThan(100);
    assertThat(draw(baked.after(new ClearBake()), LIT_ROOM).rgba())
        .isEqualTo(draw(live, LIT_ROOM).rgba());
  }

  @Test
  void aProjectKeepsItInEitherForm() {
    for (String name : List.of("house.diorama", "house.dscene")) {
      State reopened = Scenes.reopened(baked, folder.resolve(name));
      assertThat(isOutOfDate(reopened)).isFalse();
      assertThat(draw(reopened, LIT_ROOM).rgba()).isEqualTo(draw(baked, LIT_ROOM).rgba());
    }
  }

  @Test
  void aDamagedBakeIsNamedAndTheSceneIsLitLive() {
    Bake bake = Bake.of(baked.document());
    State damaged =
        baked.after(new Bake.Using(new Bake(bake.light(), bake.layout().slice(0, 50), 0), 0, 0));
    assertThat(draw(damaged, LIT_ROOM).rgba()).isEqualTo(draw(live, LIT_ROOM).rgba());
    assertThat(warnings.removeFirst()).contains("baked light", "damaged");
  }

  @Test
  void theSameSceneGivesTheSameBytesAndItCanBeCancelled() {
    assertThat(
            Bake.of(
                baked.after(Scenes.prepare(PREVIEW, baked.document(), warnings::add)).document()))
        .isEqualTo(Bake.of(baked.document()));
    Progress impatient =
        done -> {
          if (done > 0.05) {
            throw new CancellationException();
          }
        };
    assertThatThrownBy(() ->
            PREVIEW.prepare(
                new Task.Context(
                    live.document(),
                    ReadAccess.STRICT,
                    _ -> true,
                    impatient,
                    warnings::add,
                    _ -> {})))
        .isInstanceOf(CancellationException.class);
  }

  @Test
  void aPlainExportIsAsItWasAndAPageShowsWhatTheEditorDoes() {
    assertThat(export(baked, "baked.glb", ExportFormat.GLB, ExportOptions.PLAIN))
        .hasSameBinaryContentAs(export(live, "live.glb", ExportFormat.GLB, ExportOptions.PLAIN));
    State moved = Scenes.send(baked, "{'do':'move','nodes':['crate'],'offset':[-0.5,0,0]}");
    assertThat(
            Scenes.prepare(
                    new Export(moved.document(), Ids.of(), ExportFormat.GLB, ExportOptions.WEB))
                .warnings())
        .anyMatch(warning -> warning.contains("out of date"));
    Path glb = export(moved, "web.glb", ExportFormat.GLB, ExportOptions.WEB);
    Validator.assertValid(glb);
    assertThat(Scenes.holds(glb, Blob.of(BakeExtension.PLACE))).isTrue();
    assertThat(
            Scenes.holds(
                export(Scenes.open(glb), "again.glb", ExportFormat.GLB, ExportOptions.WEB),
                Blob.of(BakeExtension.NAME)))
        .isFalse();

    assertThat(
            ExternalTool.viewPages()
                .run(export(moved, "site/index.html", ExportFormat.HTML, ExportOptions.WEB)))
        .contains("\"problems\":[]");
    Pixels editor =
        stills.render(World.of(moved.document()), new RenderSettings(LIT_ROOM, 640, 400)).pixels();
    assertThat(psnr(Images.decode(Blob.read(folder.resolve("site-view.png"))), editor))
        .isGreaterThan(32);
  }

  private void box(String name, double... numbers) {
    live =
        Scenes.send(
            live,
            "{'do':'place','model':'cube','name':'%s','position':%s,'scale':%s}"
                .formatted(
                    name,
                    Arrays.toString(Arrays.copyOf(numbers, 3)),
                    Arrays.toString(Arrays.copyOfRange(numbers, 3, 6))));
  }

  private static Path export(State state, String name, ExportFormat format, ExportOptions options) {
    Scenes.prepare(new Export(state.document(), Ids.of(), format, options))
        .write(folder.resolve(name), Progress.NONE);
    return folder.resolve(name);
  }

  private static boolean isOutOfDate(State state) {
    return Bake.of(state.document()).isOutOfDate(World.of(state.document()));
  }

  private static RenderSettings settings(Camera camera) {
    return new RenderSettings(camera, 96, 60);
  }

  private Pixels draw(State state, Camera camera) {
    return stills.render(World.of(state.document()), settings(camera)).pixels();
  }

  private static int green(Pixels picture, int x, int y) {
    return picture.rgba()[4 * (y * picture.width() + x) + 1] & 255;
  }

  private static int brightest(Pixels picture) {
    return IntStream.range(0, picture.rgba().length)
        .filter(i -> i % 4 < 3)
        .map(i -> picture.rgba()[i] & 255)
        .max()
        .orElseThrow();
  }

  private static double psnr(Pixels a, Pixels b) {
    return -10
        * Math.log10(
            IntStream.range(0, a.rgba().length)
                .filter(i -> i % 4 < 3)
                .mapToDouble(i -> Math.pow(((a.rgba()[i] & 255) - (b.rgba()[i] & 255)) / 255.0, 2))
                .average()
                .orElseThrow());
  }
}
