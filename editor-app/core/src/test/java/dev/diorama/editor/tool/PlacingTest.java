package dev.diorama.editor.tool;

import static dev.diorama.editor.tool.Tabletop.CUBE;
import static dev.diorama.editor.tool.Tabletop.SPHERE;
import static dev.diorama.editor.tool.Tabletop.assertNear;
import static dev.diorama.editor.tool.Tabletop.control;
import static dev.diorama.editor.tool.Tabletop.shift;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.feature.Toolbox.ToolId;
import dev.diorama.editor.feature.tiles.TileGrid;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class PlacingTest {
  private final Tabletop table = new Tabletop();
  private final EditSession session = table.session;

  @Test
  void theStampsGhostIsNoPartOfTheDocumentAndAClickPlacesTheSame() {
    table.toolbox.activate(ToolId.STAMP);
    Document before = session.document();
    table.type("]r");
    table.controller.move(control(table.at(1.2, 0, -1.9)));

    assertThat(Tabletop.copies(table.controller.preview().orElseThrow().world(), SPHERE))
        .containsExactly(new Vector3d(1, 0, -2));
    assertThat(session.document()).isSameAs(before);

    table.assertOneStep(ToolId.STAMP, control(table.at(1.2, 0, -1.9)));
    assertThat(table.copies(SPHERE)).containsExactly(new Vector3d(1, 0, -2));
    assertNear(table.axis(session.selection().active(), Axis.X), 0, 0, -1);

    table.controller.leave();
    assertThat(table.controller.preview()).isEmpty();
  }

  @Test
  void withNoModelChosenEveryPlacingToolSaysSoAndDoesNothing() {
    table.models.set(List.of(99));
    Document before = session.document();
    for (ToolId name :
        List.of(
            ToolId.STAMP,
            ToolId.TILES,
            ToolId.SCATTER_BRUSH,
            ToolId.COVER,
            ToolId.PATH,
            ToolId.PATTERN)) {
      table.toolbox.activate(name);
      table.drag(table.at(0, 0, 0), table.at(3, 0, 0));
      table.type("\n");
      assertThat(table.controller.hint()).startsWith("Choose");
    }
    assertThat(session.document()).isSameAs(before);
  }

  @Test
  void tilesArePaintedWithoutGapsReplacedFilledAndErased() {
    table.assertOneStep(ToolId.TILES, table.at(-3, 0, 0), table.at(3, 0, 0));
    assertThat(table.copies(CUBE)).hasSize(7);

    table.models.set(List.of(SPHERE));
    table.assertOneStep(
        ToolId.TILES, shift(table.at(0, 0, -1)), table.at(3, 0, 3), table.at(1, 0, 1));
    assertThat(table.copies(SPHERE)).hasSize(6);
    assertThat(table.copies(CUBE)).hasSize(5);

    table.assertOneStep(ToolId.TILES, control(table.at(-3, 0, 0)), table.at(0, 0, 0));
    assertThat(table.copies(SPHERE)).hasSize(5);
    assertThat(table.copies(CUBE)).hasSize(2);
  }

  @Test
  void theTileBrushMixesTheChosenModels() {
    table.lookFromAbove(6);
    table.models.set(List.of(CUBE, SPHERE));
    table.toolbox.activate(ToolId.TILES);
    table.drag(shift(table.at(0, 0, 0)), table.at(3, 0, 3));

    assertThat(table.copies(CUBE)).hasSizeBetween(3, 13);
    assertThat(table.copies(SPHERE)).hasSize(16 - table.copies(CUBE).size());
  }

  @Test
  void theTileGridsShapeSizeAndHeightAreInTheDocumentAndShown() {
    table.toolbox.activate(ToolId.TILES);
    table.set("Cells", TileGrid.Shape.POINTY_HEXAGON);
    table.set("Cell size", 2);
    table.type("+r");
    table.click(table.at(1.1, 2, 1.5));

    assertThat(TileGrid.of(session.document()))
        .isEqualTo(new TileGrid(TileGrid.Shape.POINTY_HEXAGON, 2, 2));
    assertNear(table.copies(CUBE).getFirst(), 1, 2, Math.sqrt(3));
    assertThat(table.overlay()).hasSizeGreaterThan(20).allMatch(mark -> mark.points().size() == 6);
  }

  @Test
  void aFillPastTheLimitIsRefusedAndLeavesNothing() {
    table.lookFromAbove(900);
    table.toolbox.activate(ToolId.TILES);
    Document before = session.document();

    assertThatThrownBy(() -> table.drag(shift(table.at(-800, 0, -800)), table.at(800, 0, 800)))
        .isInstanceOf(Refusal.class);
    assertThat(session.document()).isSameAs(before);
    assertThat(table.controller.isBusy()).isFalse();
  }

  @Test
  void theScatterBrushCoversTheSurfaceItPassesOverAndKeepsClearOfWhatStandsThere() {
    table.place(Tabletop.GROUND, 0, 1, 0);
    table.cube(0, 1, 1.5);
    table.lookFromAbove(6);
    table.models.set(List.of(SPHERE));
    table.toolbox.activate(ToolId.SCATTER_BRUSH);
    table.set("Scale", 0.2);
    table.set("Radius", 2);

    table.assertOneStep(ToolId.SCATTER_BRUSH, table.at(-2, 1, 0), table.at(2, 1, 0));

    assertThat(table.copies(SPHERE))
        .hasSizeGreaterThan(100)
        .allMatch(at -> Math.abs(at.y - 1) < 1e-4 && Math.abs(at.z) <= 2.001)
        .noneMatch(at -> Math.abs(at.x) < 0.5 && at.z > 1);
  }

  @Test
  void furtherStrokesAddToTheSelectedScatterSmallOrLargeAndTheEraserThinsIt() {
    table.lookFromAbove(40);
    table.toolbox.activate(ToolId.SCATTER_BRUSH);
    table.set("Radius", 10);
    List<Vector3d> earlier = List.of();
    for (int z = -30; z <= 30; z += 30) {
      table.assertOneStep(ToolId.SCATTER_BRUSH, table.at(-30, 0, z), table.at(30, 0, z));
      assertThat(table.copies(CUBE)).hasSizeGreaterThan(earlier.size() + 600);
      assertThat(Set.copyOf(table.copies(CUBE)).containsAll(earlier)).isTrue();
      earlier = table.copies(CUBE);
    }
    assertThat(session.document().roots().size()).isEqualTo(1);

    int byHand = table.cube(0, 0, 0);
    table.assertOneStep(ToolId.ERASER, table.at(0, 0, 0));
    assertThat(table.copies(CUBE))
        .filteredOn(at -> at.length() < 9.9)
        .containsExactly(table.origin(byHand));
  }

  @Test
  void theEraserSparesAFenceUnlessAsked() {
    table.assertOneStep(ToolId.PATTERN, table.at(-1, 0, 0), table.at(1, 0, 0));
    table.toolbox.activate(ToolId.ERASER);
    table.click(table.at(0, 0, 0));
    assertThat(table.copies(CUBE)).hasSize(3);
    table.set("Paths and patterns too", true);
    table.click(table.at(0, 0, 0));
    assertThat(table.copies(CUBE)).isEmpty();
  }

  @Test
  void settingsGoByTheChosenModelsSize() {
    table.toolbox.activate(ToolId.PATH);
    table.set("Scale", 0.5);
    OptionValue<Double> step = ((ToolOption.Amount) table.option("Every")).value();
    table.models.set(List.of(Tabletop.GROUND));
    assertThat(step.get()).isEqualTo(10);
    table.models.set(List.of(CUBE));
    assertThat(step.get()).isEqualTo(0.5);
  }

  @Test
  void aCoverTakesEveryCopyOfASurfaceAndKeepsAMarginFromWhatIsChosen() {
    table.place(Tabletop.GROUND, -5, 0, 0);
    table.place(Tabletop.GROUND, 5, 0, 0);
    table.cube(5, 0, 0);
    table.lookFromAbove(12);
    table.models.set(List.of(SPHERE));
    table.toolbox.activate(ToolId.COVER);
    table.click(table.at(-5, 0, 0));
    table.click(control(table.at(5, 1, 0)));
    table.set("Margin", 2);
    List<Vector3d> previewed =
        Tabletop.copies(table.controller.preview().orElseThrow().world(), SPHERE);
    assertThat(table.copies(SPHERE)).isEmpty();

    table.type("\n");

    assertThat(table.copies(SPHERE))
        .isEqualTo(previewed)
        .anyMatch(at -> at.x > 8)
        .anyMatch(at -> at.x < -8)
        .noneMatch(at -> at.distance(5, 0, 0) < 2.5);
    assertThat(table.toolbox.isActive(ToolId.MOVE)).isTrue();
  }

  @Test
  void aCoverThatIsTooDenseSaysWhyInTheHint() {
    table.place(Tabletop.GROUND, 0, 0, 0);
    table.toolbox.activate(ToolId.COVER);
    table.set("Per m²", 1e6);
    assertThat(table.controller.preview()).isEmpty();
    assertThat(table.controller.hint()).contains("limit");
  }

  @Test
  void aPathIsClickedCornerByCornerAndClosedOnItsFirst() {
    table.lookFromAbove(6);
    table.toolbox.activate(ToolId.PATH);
    Document before = session.document();
    table.click(table.at(1, 0, 1));
    table.controller.move(table.at(4, 0, 1));
    assertThat(Tabletop.copies(table.controller.preview().orElseThrow().world(), CUBE)).hasSize(3);
    table.controller.escape();
    assertThat(table.controller.preview()).isEmpty();

    Stream.of(table.at(0, 0, 0), table.at(4, 0, 0), table.at(5, 0, 5)).forEach(table::click);
    table.type("\b");
    Stream.of(table.at(4, 0, 3), table.at(0, 0, 0)).forEach(table::click);

    assertThat(table.copies(CUBE)).hasSize(4 + 3 + 5);
    session.history().undo();
    assertThat(session.document()).isSameAs(before);
  }

  @Test
  void aPathThatIsBeingDrawnShowsWhatEnterWouldMake() {
    table.lookFromAbove(6);
    table.toolbox.activate(ToolId.PATH);
    table.controller.press(table.at(0, 0, 0));
    table.controller.move(table.at(2.1, 0, 0));
    table.controller.move(table.at(2.8, 0, 0));
    List<Vector3d> shown = Tabletop.copies(table.controller.preview().orElseThrow().world(), CUBE);
    table.controller.finish();
    table.type("\n");
    assertThat(table.copies(CUBE)).hasSize(2).isEqualTo(shown);
  }

  @Test
  void aDrawnPathFollowsThePointer() {
    table.lookFromAbove(6);
    table.toolbox.activate(ToolId.PATH);
    table.drag(
        IntStream.rangeClosed(0, 60)
            .mapToObj(i -> table.at(5 * Math.cos(i / 20.0), 0, 5 * Math.sin(i / 20.0)))
            .toArray(Pointer[]::new));
    table.type("\n");
    assertThat(table.copies(CUBE))
        .hasSizeBetween(14, 15)
        .allMatch(at -> Math.abs(at.length() - 5) < 0.1);
  }

  @Test
  void aDragLaysOutALineAGridOrARing() {
    table.lookFromAbove(6);
    Pointer[] way = {table.at(1, 0, 1), table.at(-2, 0, 5)};
    table.assertOneStep(ToolId.PATTERN, way);
    assertThat(table.copies(CUBE)).hasSize(6);
    assertNear(table.copies(CUBE).getFirst(), 1, 0, 1);
    assertNear(table.copies(CUBE).getLast(), -2, 0, 5);
    session.history().undo();

    table.type("r");
    table.drag(way);
    assertThat(table.copies(CUBE)).hasSize(4 * 5);
    assertNear(table.copies(CUBE).getLast(), -2, 0, 5);
    session.history().undo();

    table.type("r");
    table.drag(way);
    assertThat(table.copies(CUBE))
        .hasSize(31)
        .allMatch(at -> Math.abs(at.distance(1, 0, 1) - 5) < 0.01);
  }
}
