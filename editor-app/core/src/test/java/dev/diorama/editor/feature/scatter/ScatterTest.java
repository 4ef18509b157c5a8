package dev.diorama.editor.feature.scatter;

import static dev.diorama.editor.Scenes.names;
import static dev.diorama.editor.Scenes.node;
import static dev.diorama.editor.Scenes.nodes;
import static dev.diorama.editor.Scenes.place;
import static dev.diorama.editor.Scenes.select;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.assets.Progress;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.Validator;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.material.UvTransform;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.Showroom;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.gameplay.Kit;
import dev.diorama.editor.feature.hierarchy.Delete;
import dev.diorama.editor.feature.hierarchy.Reparent;
import dev.diorama.editor.feature.library.AddShapes;
import dev.diorama.editor.feature.library.ImageFile;
import dev.diorama.editor.feature.library.ReplaceImage;
import dev.diorama.editor.feature.recipe.Revert;
import dev.diorama.editor.feature.scatter.ScatterLayout.Dab;
import dev.diorama.editor.feature.scatter.Scattering.Choice;
import dev.diorama.editor.feature.scatter.Scattering.Fit;
import dev.diorama.editor.feature.tiles.PaintTiles;
import dev.diorama.editor.feature.tiles.TileGrid;
import dev.diorama.editor.feature.tiles.TileGrid.Cell;
import dev.diorama.editor.feature.tiles.TilesFeature;
import dev.diorama.editor.feature.transform.Move;
import dev.diorama.editor.feature.transform.TransformFeature;
import dev.diorama.editor.project.ProjectFile;
import dev.diorama.editor.spatial.World;
import java.nio.file.Path;
import java.util.Collection;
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

class ScatterTest {

  private static final int QUAD = 0;
  private static final int CUBE = 1;
  private static final int SPHERE = 2;

  @TempDir Path folder;
  private final State shapes = Scenes.empty().after(new AddShapes());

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

  private static State add(State state, Scattering scatter) {
    return state.after(Scenes.scatter("scatter", new Vector3d(), scatter));
  }

  private static State set(State state, Scattering scatter) {
    return state.after(Scenes.rescatter(node(state.document(), "scatter_.*"), scatter));
  }

  private Scattering overLawn(double density, double spacing) {
    Ids ground = Ids.of(node(lawn.document(), "ground.*"));
    return Scattering.of(new ScatterLayout.Area(List.of(), density, spacing, 30), SPHERE)
        .with("over", ground)
        .varied(1, true);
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
    State state = shapes.after(new PaintTiles(List.of(new Cell(0, 0)), CUBE));
    state = state.after(Scenes.editing(draft -> TilesFeature.GRID.set(draft, 0, grid)));
    state = state.after(new PaintTiles(grid.rectangle(new Cell(0, 0), new Cell(2, 1)), CUBE));
    assertThat(state.after(new PaintTiles(List.of(new Cell(1, 1)), CUBE)).document())
        .isSameAs(state.document());
    ProjectFile.write(state.document(), folder.resolve("a.diorama"), Progress.NONE);
    state = Scenes.open(folder.resolve("a.diorama"));

    state =
        state.after(
            new PaintTiles(
                grid.line(new Vector3d(0, 3, 0), new Vector3d(4, 3, 0)),
                Kit.model(state, "sphere").root()));
    state = state.after(new PaintTiles(List.of(new Cell(2, 1))));
    assertThat(places(state, "cube.*").values())
        .containsExactlyInAnyOrder(new Vector3d(), new Vector3d(0, 3, 2), new Vector3d(2, 3, 2));
    assertThat(places(state, "sphere.*")).hasSize(3);
  }

  @Test
  void anAreaGetsItsDensityAndItsMixAndAGreaterDensityOnlyAdds() {
    Scattering mixed =
        overLawn(10, 0).with("models", List.of(new Choice(SPHERE, 3), new Choice(CUBE, 1)));
    State thin = add(lawn, mixed);
    assertThat(places(thin, "sphere.*")).hasSizeBetween(680, 820);
    assertThat(places(thin, "cube.*")).hasSizeBetween(200, 300);
    assertThat(places(thin, "sphere.*").values())
        .allMatch(at -> at.y == 1 && Math.abs(at.x) <= 5 && Math.abs(at.z) <= 5);
    State thick = set(thin, mixed.with("layout", overLawn(20, 0).layout()));
    assertThat(places(thick, "sphere.*"))
        .hasSizeBetween(1400, 1600)
        .containsAllEntriesOf(places(thin, "sphere.*"));
    assertThat(set(thick, mixed.with("layout", overLawn(20, 0).layout())).document())
        .isSameAs(thick.document());
  }

  @Test
  void spacingMarginAndSlopeAreKept() {
    State state = place(lawn, "cube", 2, 1, 2);
    Scattering scatter =
        overLawn(20, 0.5)
            .with("avoid", Ids.of(node(state.document(), "cube.*")))
            .with("margin", 1.0);
    List<Vector3d> all = List.copyOf(places(add(state, scatter), "sphere.*").values());
    assertThat(all)
        .hasSizeGreaterThan(150)
        .noneMatch(at -> Math.abs(at.x - 2) < 1.5 && Math.abs(at.z - 2) < 1.5);
    assertThat(all).allMatch(a -> all.stream().allMatch(b -> a.equals(b) || a.distance(b) >= 0.5));

    State steep =
        select(lawn, "ground.*")
            .after(TransformFeature.ROTATION.set(Targets.SELECTION, new Vector3d(40, 0, 0)));
    assertThat(places(add(steep, overLawn(5, 0)), "sphere.*")).isEmpty();
  }

  @Test
  void instancesChangedOrErasedByHandSurviveNewSettingsAlsoThroughAProject() {
    State state = add(lawn, overLawn(1, 0));
    List<String> first = names(state.document()).subList(2, 5);
    Vector3d erased = places(state, first.get(1)).get(first.get(1));
    state =
        select(state, first.get(0))
            .after(new Move(Targets.SELECTION, new Vector3d(0, 9, 0), false));
    state = select(state, first.get(1)).after(new Delete(Targets.SELECTION));
    state = select(state, first.get(2)).after(new Reparent(Targets.SELECTION, -1, -1));
    Map<String, Vector3d> kept = places(state, first.get(0) + "|" + first.get(2));
    ProjectFile.write(state.document(), folder.resolve("a.diorama"), Progress.NONE);
    State reopened = Scenes.open(folder.resolve("a.diorama"));
    Scattering saved =
        Scattering.COMPONENT.get(reopened.document(), node(reopened.document(), "scatter_.*"));
    assertThat(saved.layout()).isEqualTo(overLawn(1, 0).layout());

    State cubes =
        set(
            reopened,
            saved.with("models", List.of(new Choice(Kit.model(reopened, "cube").root(), 1))));
    assertThat(places(cubes, "sphere.*"))
        .containsExactly(Map.entry(first.get(2), kept.get(first.get(2))));
    assertThat(places(cubes, "cube.*").values())
        .hasSize(places(state, "sphere.*").size() - 1)
        .contains(kept.get(first.get(0)))
        .doesNotContain(erased);
    assertThat(nodes(cubes.document(), "cube.*"))
        .allMatch(node ->
            cubes.document().nodes().mesh(node)
                == cubes.document().nodes().mesh(Kit.model(cubes, "cube").root()));
  }

  @Test
  void aBrushCoversItsDabsAndFillsWhatWasErasedWhenItPaintsThereAgain() {
    Dab dab = new Dab(new Vector3d(20, 0, 0), 2, true);
    ScatterLayout.Area area = new ScatterLayout.Area(List.of(dab), 4, 0, 30);
    State painted = add(shapes, Scattering.of(area, CUBE));
    assertThat(places(painted, "cube.*").values()).hasSizeBetween(40, 60).allMatch(dab::holds);
    State erased = painted.after(new EraseScattered(List.of(dab), true));
    assertThat(places(set(erased, Scattering.of(area, SPHERE)), "cube.*|sphere.*")).isEmpty();
    State again =
        erased.after(
            new PaintScatter(
                node(erased.document(), "scatter_.*"), List.of(dab), Ids.EMPTY, Ids.EMPTY));
    assertThat(places(again, "cube.*").values())
        .containsExactlyInAnyOrderElementsOf(places(painted, "cube.*").values());
  }

  @Test
  void pathsGridsAndRingsPlaceAndTurnTheirInstances() {
    List<Vector3dc> corner = List.of(new Vector3d(), new Vector3d(2, 0, 0), new Vector3d(2, 0, 1));
    State fence = add(shapes, Scattering.of(new ScatterLayout.Path(corner, 1, false), QUAD));
    assertThat(World.of(fence.document()).bounds().size().distance(2, 1, 1)).isLessThan(1e-5);
    assertThat(places(fence, "quad.*")).hasSize(3);

    State grid = add(shapes, Scattering.of(new ScatterLayout.Grid(2, 3, 1, 5), CUBE));
    assertThat(places(set(grid, Scattering.of(new ScatterLayout.Grid(3, 3, 1, 5), CUBE)), "cube.*"))
        .hasSize(9)
        .containsAllEntriesOf(places(grid, "cube.*"));

    Document ring = add(shapes, Scattering.of(new ScatterLayout.Ring(4, 7), QUAD)).document();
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
            () -> add(lawn, Scattering.of(new ScatterLayout.Grid(100_000, 100_000, 1, 1), CUBE)))
        .hasMessageContaining("limit");
  }

  private Document gallery(Fit fit) {
    List<ImageFile> images =
        List.of(
            new ImageFile("photo10", Images.encodePng(new Pixels(1, 2, new byte[8])), null),
            new ImageFile("photo9", Images.encodePng(new Pixels(4, 1, new byte[16])), null));
    return shapes
        .after(
            new AddGallery("", QUAD, List.of(), -1, 0, fit, AddGallery.Arrangement.LINE, -1)
                .showing(images))
        .document();
  }

  @Test
  void aPictureThatChangesItsProportionsIsFittedAgainWhereverItWasMoved() {
    ImageFile tall = new ImageFile("photo9", Images.encodePng(new Pixels(1, 2, new byte[8])), null);
    for (Fit fit : Fit.values()) {
      State state = Scenes.select(new State(gallery(fit)), "photo9");
      state = state.after(new Move(Targets.SELECTION, new Vector3d(0, 5, 0), false));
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

  private State forest() {
    return Scenes.send(
        lawn,
        "{'do':'set','nodes':'ground_0001','field':'scale','value':[20,1,20]}",
        "{'do':'place','model':'cube','name':'house','position':[-80,1,-80],'scale':[6,3,6]}",
        "{'do':'scatter','name':'wood','models':['sphere'],'over':['ground_0001'],'avoid':['house'],'margin':2,'density':0.2}");
  }

  @Test
  void aScatterFollowsWhatItAvoidsAndLeavesTheRestOfItsRowsAlone() {
    State state = forest();
    State moved = Scenes.send(state, "{'do':'move','nodes':'house','offset':[20,0,0]}");
    Collection<Vector3d> after = places(moved, "sphere.*").values();
    assertThat(after)
        .hasSizeBetween(7000, 8200)
        .noneMatch(at -> Math.abs(at.x + 60) < 4 && Math.abs(at.z + 80) < 4)
        .anyMatch(at -> Math.abs(at.x + 80) < 3 && Math.abs(at.z + 80) < 3);
    assertThat(moved.document().changedSince(state.document(), EntityType.NODE).cardinality())
        .isLessThan(80);
    assertThat(
            places(
                Scenes.send(moved, "{'do':'move','nodes':'house','offset':[-20,0,0]}"), "sphere.*"))
        .isEqualTo(places(state, "sphere.*"));
  }

  @Test
  void anOverrideIsKeptByFieldCanBeRevertedAndOutlastsItsInstance() {
    State state = add(lawn, overLawn(1, 0));
    String name = names(state.document()).get(2);
    state =
        Scenes.send(
            state,
            "{'do':'set','nodes':'%s','field':'tint','value':'#ff0000'}".formatted(name),
            "{'do':'move','nodes':'ground_0001','offset':[0,2,0]}");
    int node = node(state.document(), name);
    assertThat(places(state, name).get(name).y).isEqualTo(3);
    assertThat(Revert.overrides(state.document(), node)).containsExactly(Look.COMPONENT);
    assertThat(state.after(new Revert(Targets.of(node), "")).document().look(node).isPlain())
        .isTrue();

    Change emptying =
        Scenes.change(
            state, "{'do':'set','nodes':'scatter_0002','field':'scatter.density','value':0}");
    assertThat(Scenes.notices(state, emptying)).singleElement().asString().contains(name);
    assertThat(places(state.after(emptying), "sphere.*")).containsOnlyKeys(name);
  }

  @Test
  void aScatterInsideTheGroupThatItAvoidsMakesRoomForALaterRecipeThere() {
    State state =
        Scenes.send(
            lawn,
            "{'do':'place','model':'cube','name':'village','position':[-4,0,-4]}",
            "{'do':'set-active-group','node':'village'}",
            "{'do':'scatter','name':'wood','models':['sphere'],'over':['ground_0001'],'avoid':['village'],'density':5}");
    State built =
        Scenes.send(
            state,
            "{'do':'scatter','models':['cube'],'layout':{'type':'grid','columns':2,'rows':2,'stepX':1,'stepZ':1},'position':[2,0,2]}");
    assertThat(places(built, "sphere.*"))
        .isNotEmpty()
        .hasSizeLessThan(places(state, "sphere.*").size());
  }

  @Test
  void recipesThatWouldDependOnEachOtherAreRefused() {
    State state =
        Scenes.send(
            lawn,
            "{'do':'scatter','name':'a','models':['cube'],'over':['ground_0001']}",
            "{'do':'scatter','name':'b','models':['sphere'],'over':['ground_0001'],'avoid':['a']}");
    assertThatThrownBy(() ->
            Scenes.send(state, "{'do':'set','nodes':'a','field':'scatter.avoid','value':['b']}"))
        .hasMessageContaining("depend on itself");
  }

  @Test
  void aGallerysFolderMayAlsoHoldASky() {
    TestModels.write(folder.resolve("photo.png"), TestModels.png(0x123456));
    Showroom.overcast(folder);
    State state =
        Scenes.send(
            shapes,
            "{'do':'add-gallery','model':'quad','pictures':'%s'}"
                .formatted(Scenes.escaped(folder)));
    assertThat(names(state.document())).containsExactly("gallery_0001", "photo");
  }

  @Test
  void widePicturesThatAreSizedToFitDoNotOverlap() {
    Document resized = gallery(Fit.RESIZE);
    World world = World.of(resized);
    assertThat(world.bounds(node(resized, "photo9")).maxX())
        .isLessThan(world.bounds(node(resized, "photo10")).minX());
    assertThat(world.bounds(node(resized, "photo9")).size().x).isLessThan(1.6);
  }
}
