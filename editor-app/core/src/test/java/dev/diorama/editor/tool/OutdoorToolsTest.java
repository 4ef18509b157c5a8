package dev.diorama.editor.tool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.feature.FeatureRegistry;
import dev.diorama.editor.feature.Toolbox.ToolId;
import dev.diorama.editor.feature.curve.Curve;
import dev.diorama.editor.feature.curve.CurvePoint;
import dev.diorama.editor.feature.library.LibraryDrop;
import dev.diorama.editor.feature.material.LookFields;
import dev.diorama.editor.feature.road.AddRoad;
import dev.diorama.editor.feature.road.CurveTool;
import dev.diorama.editor.feature.terrain.AddTerrain;
import dev.diorama.editor.feature.terrain.PaintTerrain;
import dev.diorama.editor.feature.terrain.Terrain;
import dev.diorama.editor.feature.terrain.TileMap;
import dev.diorama.editor.spatial.SceneIndex;
import java.util.List;
import org.joml.Vector2d;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OutdoorToolsTest {
  private final Tabletop table = new Tabletop();

  @BeforeEach
  void addTerrain() {
    table.session.history().apply(AddTerrain.withHills(64, 0, 1).change());
    table.lookFromAbove(32);
  }

  private List<CurvePoint> points() {
    return FeatureRegistry.<List<CurvePoint>>field("curve.points")
        .get(table.session.document(), table.session.selection().active());
  }

  @Test
  void aStrokeIsOneStepAndEndsAsItWasPreviewed() {
    int terrain = table.session.selection().active();
    Pointer[] way = {table.at(-20, 0, 0), table.at(0, 0, 5), table.at(20, 0, 0)};
    table.assertOneStep(ToolId.TERRAIN, way);
    TileMap heights = Terrain.HEIGHTS.get(table.session.document(), terrain);
    table.session.history().undo();
    table.hold(way);
    assertThat(Terrain.HEIGHTS.get(table.session.document(), terrain)).isEqualTo(heights);
    assertThat(table.session.world().extent(terrain).maxY()).isGreaterThan(2);
  }

  @Test
  void aRoadsPointsAreMovedAddedChangedAndDeleted() {
    table.toolbox.activate(ToolId.CURVE);
    table.click(table.at(-20, 0, 0));
    table.click(table.at(20, 0, 0));
    table.type("\n");
    int road = table.session.selection().active();
    table.drag(table.at(0, 0, 0), table.at(0, 0, 10));
    table.set("Width", 9);
    table.set("Corner", true);
    table.assertOneStep(ToolId.CURVE, table.at(20, 0, 0), table.at(25, 0, -5));
    table.click(Tabletop.shift(table.at(28, 0, -20)));
    table.click(Tabletop.control(table.at(-20, 0, 0)));
    assertThat(points())
        .containsExactly(
            new CurvePoint(new Vector2d(0, 10), 9, 0, true),
            CurvePoint.of(25, -5),
            CurvePoint.of(28, -20));
    table.toolbox.activate(ToolId.SELECT);
    table.session.history().select(Selection.EMPTY);
    table.click(table.at(25, 0, -5));
    assertThat(table.session.selection().active()).isEqualTo(road);
  }

  @Test
  void aPointThatIsTakenBackDoesNotTieTheCurveToItsTerrain() {
    table.lookFromAbove(64);
    table.toolbox.activate(ToolId.CURVE);
    table.click(table.at(0, 0, 0));
    table.type("\b");
    table.click(table.at(50, 0, 0));
    table.click(table.at(50, 0, 20));
    table.type("\n");
    assertThat(
            Curve.COMPONENT
                .get(table.session.document(), table.session.selection().active())
                .over())
        .isNegative();
  }

  @Test
  void aScattersPathKeepsItsCorners() {
    table.toolbox.activate(ToolId.PATH);
    table.click(table.at(0, 0, 0));
    table.click(table.at(10, 0, 0));
    table.type("\n");
    table.toolbox.activate(ToolId.CURVE);
    table.drag(table.at(10, 0, 0), table.at(20, 0, 0));
    assertThat(table.copies(Tabletop.CUBE)).hasSize(20);
  }

  @Test
  void aForestKeepsOffARoadThatIsDrawnLater() {
    table.toolbox.activate(ToolId.COVER);
    table.type("\n");
    table.toolbox.activate(ToolId.CURVE);
    table.click(table.at(-31, 0, 0));
    table.click(table.at(31, 0, 0));
    table.type("\n");
    assertThat(table.copies(Tabletop.CUBE))
        .hasSizeGreaterThan(500)
        .noneMatch(at -> Math.abs(at.x) < 31 && Math.abs(at.z) < 2.5);
  }

  @Test
  void aSelectedLakeStandsForItsTerrainUnlessItIsClicked() {
    table.toolbox.activate(ToolId.CURVE);
    table.set("Draw", CurveTool.CurveKind.LAKE);
    table.click(table.at(-10, 0, -6));
    table.click(table.at(10, 0, -6));
    table.click(table.at(0, 0, 10));
    table.type("\n");
    table.toolbox.activate(ToolId.COVER);
    assertThat(Tabletop.copies(table.controller.preview().orElseThrow().world(), Tabletop.CUBE))
        .hasSizeGreaterThan(500)
        .noneMatch(at -> at.length() < 5);

    table.click(table.at(0, 0, 0));
    table.type("\n");
    assertThat(table.copies(Tabletop.CUBE)).isNotEmpty().allMatch(at -> at.length() < 15);
  }

  @Test
  void aToolStartsInItsFirstModeInAnotherDocument() {
    table.toolbox.activate(ToolId.CURVE);
    table.set("Draw", CurveTool.CurveKind.LAKE);
    table.session.open(Scenes.withShapes().document(), SceneIndex.EMPTY);

    assertThat(((ToolOption.Choice<?>) table.option("Draw")).value().get())
        .isEqualTo(CurveTool.CurveKind.ROAD);
  }

  @Test
  void aFenceIsDrawnInOneStep() {
    table.toolbox.activate(ToolId.CURVE);
    table.set("Draw", CurveTool.CurveKind.FENCE);
    table.click(table.at(0, 0, 0));
    table.click(table.at(10, 0, 0));
    table.type("\n");
    assertThat(table.copies(Tabletop.CUBE)).hasSize(10);
    assertThat(table.session.history().labels()).containsExactly("Add terrain", "Add fence");
  }

  @Test
  void aTextureThatIsDroppedOnTheGroundBecomesThatOfItsLayer() {
    int terrain = table.session.selection().active();
    table.session.apply(new PaintTerrain(terrain, 2, List.of(new Vector2d()), 10, 1));
    int image = table.texture("sand");
    LibraryDrop.ofLook(table.session, LookFields::texture, image).release(table.at(1, 0, 1));
    assertThat(Terrain.require(table.session.document(), terrain).layers())
        .map(layer -> layer.texture() == image)
        .containsExactly(false, true, false);
  }

  @Test
  void aStrokeOfTheScatterBrushAcrossARoadLeavesItClear() {
    table.session.apply(
        new AddRoad(
            "",
            table.session.selection().active(),
            List.of(CurvePoint.of(-30, 0), CurvePoint.of(30, 0)),
            6,
            false,
            -1));
    table.toolbox.activate(ToolId.SCATTER_BRUSH);
    table.drag(table.at(0, 0, -15), table.at(0, 0, 15));
    assertThat(table.copies(Tabletop.CUBE))
        .hasSizeGreaterThan(20)
        .noneMatch(at -> Math.abs(at.z) < 3);
  }
}
