package dev.diorama.editor.edit;

import static dev.diorama.editor.Scenes.names;
import static dev.diorama.editor.Scenes.node;
import static dev.diorama.editor.Scenes.nodes;
import static dev.diorama.editor.Scenes.place;
import static dev.diorama.editor.Scenes.select;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.assets.Progress;
import dev.diorama.assets.Validator;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.material.UvTransform;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Scatter;
import dev.diorama.editor.document.Scatter.Choice;
import dev.diorama.editor.document.Scatter.Fit;
import dev.diorama.editor.document.Scatter.Variation;
import dev.diorama.editor.document.ScatterLayout;
import dev.diorama.editor.document.ScatterLayout.Dab;
import dev.diorama.editor.document.TileGrid;
import dev.diorama.editor.document.TileGrid.Cell;
import dev.diorama.editor.project.ProjectFile;
import dev.diorama.editor.spatial.World;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PlaceManyTest {
  private static final World ANY = World.EMPTY;
  private static final int QUAD = 0;
  private static final int CUBE = 1;
  private static final int SPHERE = 2;

  @TempDir Path folder;
  private final State shapes = Scenes.empty().after(Import.basicShapes());

  /** Ten metres square, at a height of one. */
  private final State lawn = place(shapes, "ground", 0, 1, 0);

  private static Map<String, Vector3d> places(State state, String pattern) {
    World world = World.of(state.document());
    return nodes(state.document(), pattern)
        .boxed()
        .collect(
            Collectors.toMap(
                state.document().nodes()::name, node -> world.origin(node, new Vector3d())));
  }

  private static State add(State state, Scatter scatter) {
    return state.after(new AddScatter(ANY, "scatter", new Vector3d(), scatter));
  }

  private static State set(State state, Scatter scatter) {
    return state.after(new SetScatter(ANY, node(state.document(), "scatter_.*"), scatter));
  }

  private Scatter overLawn(double density, double spacing) {
    Ids ground = Ids.of(node(lawn.document(), "ground.*"));
    return Scatter.of(new ScatterLayout.Area(ground, List.of(), density, spacing, 30), SPHERE)
        .with(Variation.NATURAL);
  }

  @ParameterizedTest
  @EnumSource(TileGrid.Shape.class)
  void everyPointLiesWithinTheOutlineOfItsCell(TileGrid.Shape shape) {
    TileGrid grid = new TileGrid(shape, 2, 0.5);
    Random random = new Random(1);
    for (int i = 0; i < 500; i++) {
      Vector3d point = new Vector3d(random.nextFloat(-9, 9), 0.5, random.nextFloat(-9, 9));
      List<Vector3dc> corners = grid.outline(grid.cellAt(point));
      for (int corner = 0; corner < corners.size(); corner++) {
        Vector3d edge =
            corners.get((corner + 1) % corners.size()).sub(corners.get(corner), new Vector3d());
        assertThat(edge.cross(point.sub(corners.get(corner), new Vector3d())).y).isLessThan(1e-4);
      }
    }
  }

  @Test
  void aTileReplacesTheOneInItsCellAtItsHeightAndTheGridIsSaved() {
    TileGrid grid = new TileGrid(TileGrid.Shape.SQUARE, 2, 3);
    State state = shapes.after(new PaintTiles(ANY, List.of(new Cell(0, 0)), CUBE, 0));
    state = state.after(new SetPreference("Grid", TileGrid.PREFERENCE, grid.json()));
    state =
        state.after(new PaintTiles(ANY, grid.rectangle(new Cell(0, 0), new Cell(2, 1)), CUBE, 0));
    assertThat(state.after(new PaintTiles(ANY, List.of(new Cell(1, 1)), CUBE, 0)).document())
        .isSameAs(state.document());
    ProjectFile.write(state.document(), folder.resolve("a.diorama"), Progress.NONE);
    state = Scenes.open(folder.resolve("a.diorama"));

    state =
        state.after(
            new PaintTiles(
                ANY, grid.line(new Vector3d(0, 3, 0), new Vector3d(4, 3, 0)), SPHERE, 0));
    state = state.after(new PaintTiles(ANY, List.of(new Cell(2, 1)), PaintTiles.ERASE, 0));
    assertThat(places(state, "cube.*").values())
        .containsExactlyInAnyOrder(new Vector3d(), new Vector3d(0, 3, 2), new Vector3d(2, 3, 2));
    assertThat(places(state, "sphere.*")).hasSize(3);
  }

  @Test
  void anAreaGetsItsDensityAndItsMixAndAGreaterDensityOnlyAdds() {
    Scatter mixed = overLawn(10, 0).withModels(List.of(new Choice(SPHERE, 3), new Choice(CUBE, 1)));
    State thin = add(lawn, mixed);
    assertThat(places(thin, "sphere.*")).hasSizeBetween(680, 820);
    assertThat(places(thin, "cube.*")).hasSizeBetween(200, 300);
    assertThat(places(thin, "sphere.*").values())
        .allMatch(at -> at.y == 1 && Math.abs(at.x) <= 5 && Math.abs(at.z) <= 5);
    State thick = set(thin, mixed.with(overLawn(20, 0).layout()));
    assertThat(places(thick, "sphere.*"))
        .hasSizeBetween(1400, 1600)
        .containsAllEntriesOf(places(thin, "sphere.*"));
    assertThat(set(thick, mixed.with(overLawn(20, 0).layout())).document())
        .isSameAs(thick.document());
  }

  @Test
  void spacingMarginAndSlopeAreKept() {
    State state = place(lawn, "cube", 2, 1, 2);
    Scatter scatter = overLawn(20, 0.5).avoiding(Ids.of(node(state.document(), "cube.*")), 1);
    List<Vector3d> all = List.copyOf(places(add(state, scatter), "sphere.*").values());
    assertThat(all)
        .hasSizeGreaterThan(150)
        .noneMatch(at -> Math.abs(at.x - 2) < 1.5 && Math.abs(at.z - 2) < 1.5);
    assertThat(all).allMatch(a -> all.stream().allMatch(b -> a.equals(b) || a.distance(b) >= 0.5));

    State steep =
        select(lawn, "ground.*")
            .after(
                new SetTransform(SetTransform.Property.ROTATION, angles -> angles.set(40, 0, 0)));
    assertThat(places(add(steep, overLawn(5, 0)), "sphere.*")).isEmpty();
  }

  @Test
  void instancesChangedOrErasedByHandSurviveNewSettingsAlsoThroughAProject() {
    State state = add(lawn, overLawn(1, 0));
    List<String> first = names(state.document()).subList(2, 5);
    Vector3d erased = places(state, first.get(1)).get(first.get(1));
    state = select(state, first.get(0)).after(new Move(ANY, new Vector3d(0, 9, 0)));
    state = select(state, first.get(1)).after(new Delete());
    state = select(state, first.get(2)).after(new Reparent(ANY, -1, -1));
    Map<String, Vector3d> kept = places(state, first.get(0) + "|" + first.get(2));
    ProjectFile.write(state.document(), folder.resolve("a.diorama"), Progress.NONE);
    State reopened = Scenes.open(folder.resolve("a.diorama"));
    Scatter saved =
        reopened.document().scatters().recipes().get(node(reopened.document(), "scatter_.*"));
    assertThat(saved).isEqualTo(overLawn(1, 0));

    State cubes = set(reopened, saved.withModels(List.of(new Choice(CUBE, 1))));
    assertThat(places(cubes, "sphere.*")).isEqualTo(kept);
    assertThat(places(cubes, "cube.*").values())
        .hasSize(places(state, "sphere.*").size() - 2)
        .doesNotContain(erased);
  }

  @Test
  void aBrushCoversItsDabsAndFillsWhatWasErasedWhenItPaintsThereAgain() {
    Dab dab = new Dab(new Vector3d(20, 0, 0), 2, true);
    ScatterLayout.Area area = new ScatterLayout.Area(Ids.EMPTY, List.of(dab), 4, 0, 30);
    State painted = add(shapes, Scatter.of(area, CUBE));
    assertThat(places(painted, "cube.*").values()).hasSizeBetween(40, 60).allMatch(dab::holds);
    State erased = painted.after(new EraseScattered(ANY, List.of(dab), true));
    assertThat(places(set(erased, Scatter.of(area, SPHERE)), "cube.*|sphere.*")).isEmpty();
    State again = set(erased, Scatter.of(area.over(Ids.EMPTY, List.of(dab, dab)), CUBE));
    assertThat(places(again, "cube.*").values())
        .containsExactlyInAnyOrderElementsOf(places(painted, "cube.*").values());
  }

  @Test
  void pathsGridsAndRingsPlaceAndTurnTheirInstances() {
    List<Vector3dc> corner = List.of(new Vector3d(), new Vector3d(2, 0, 0), new Vector3d(2, 0, 1));
    State fence = add(shapes, Scatter.of(new ScatterLayout.Path(corner, 1, false), QUAD));
    assertThat(World.of(fence.document()).bounds().size().distance(2, 1, 1)).isLessThan(1e-5);
    assertThat(places(fence, "quad.*")).hasSize(3);

    State grid = add(shapes, Scatter.of(new ScatterLayout.Grid(2, 3, 1, 5), CUBE));
    assertThat(places(set(grid, Scatter.of(new ScatterLayout.Grid(3, 3, 1, 5), CUBE)), "cube.*"))
        .hasSize(9)
        .containsAllEntriesOf(places(grid, "cube.*"));

    Document ring = add(shapes, Scatter.of(new ScatterLayout.Ring(4, 7), QUAD)).document();
    assertThat(nodes(ring, "quad.*"))
        .hasSize(7)
        .allMatch(node ->
            World.of(ring)
                    .matrix(node, new Matrix4x3d())
                    .transformPosition(new Vector3d(0, 0, 4))
                    .length()
                < 1e-4);
  }

  @Test
  void tooManyAreRefusedBeforeAnyIsMade() {
    assertThatThrownBy(() -> add(lawn, overLawn(1e9, 0))).hasMessageContaining("limit");
    assertThatThrownBy(
            () -> add(lawn, Scatter.of(new ScatterLayout.Grid(100_000, 100_000, 1, 1), CUBE)))
        .hasMessageContaining("limit");
  }

  private Document gallery(Fit fit) {
    List<ImageFile> images =
        List.of(
            new ImageFile("photo10", Images.encodePng(new Pixels(1, 2, new byte[8])), null),
            new ImageFile("photo9", Images.encodePng(new Pixels(4, 1, new byte[16])), null));
    Scatter row = Scatter.of(new ScatterLayout.Grid(9, 0, 5, 5), QUAD);
    return shapes
        .after(new AddGallery(ANY, new Vector3d(), row, AddGallery.Pictures.of(images), 0, fit))
        .document();
  }

  @Test
  void aPictureThatChangesItsProportionsIsFittedAgainWhereverItWasMoved() {
    ImageFile tall = new ImageFile("photo9", Images.encodePng(new Pixels(1, 2, new byte[8])), null);
    for (Fit fit : Fit.values()) {
      State state = Scenes.select(new State(gallery(fit)), "photo9");
      state = state.after(new Move(World.of(state.document()), new Vector3d(0, 5, 0)));
      Document now =
          state.after(new ReplaceImage(Scenes.image(state.document(), "photo9"), tall)).document();

      // The other picture has had those proportions from the start.
      int changed = node(now, "photo9");
      int model = node(now, "photo10");
      assertThat(now.look(changed).slot(0).uv()).isEqualTo(now.look(model).slot(0).uv());
      assertThat(pictureSize(now, changed).distance(pictureSize(now, model))).isLessThan(1e-5);
      assertThat(World.of(now).origin(changed, new Vector3d()).y).isEqualTo(5);
      assertThat(now.model().size(Kind.MATERIAL))
          .isEqualTo(state.document().model().size(Kind.MATERIAL));
    }
  }

  private static Vector3d pictureSize(Document document, int node) {
    var picture = document.parts(document.nodes().mesh(node), document.look(node)).getFirst();
    return Bounds.of(picture.shape().positions())
        .size()
        .mul(document.nodes().scale(node, new Vector3d()));
  }

  @Test
  void aGalleryHasAnInstanceForEachImageInOrderAndFitsThemAsAsked() {
    Document cropped = gallery(Fit.CROP);
    assertThat(names(cropped)).containsExactly("gallery_0001", "photo9", "photo10");
    assertThat(cropped.look(node(cropped, "photo9")).slot(0).uv())
        .isEqualTo(new UvTransform(0.375f, 0, 0, 0.25f, 1));

    Document resized = gallery(Fit.RESIZE);
    assertThat(World.of(resized).bounds(node(resized, "photo10")).size().distance(0.5, 1, 0))
        .isLessThan(1e-5);

    Document boxed = gallery(Fit.LETTERBOX);
    int wide = node(boxed, "photo9");
    var parts = boxed.parts(boxed.nodes().mesh(wide), boxed.look(wide));
    assertThat(Bounds.of(parts.get(0).shape().positions()).size().y).isCloseTo(0.25, within(1e-5));
    assertThat(parts.get(1).material().baseColor().red()).isZero();
    Validator.assertValid(Scenes.export(boxed, folder.resolve("out.glb")));
  }
}
