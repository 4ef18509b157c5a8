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
import dev.diorama.editor.document.TileGrid;
import dev.diorama.editor.tool.Toolbox.Name;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class PlacingTest {
  private final Tabletop table = new Tabletop();
  private final EditSession bench = table.bench;

  @Test
  void theStampsGhostIsNoPartOfTheDocumentAndAClickPlacesTheSame() {
    table.toolbox.take(Name.STAMP);
    Document before = bench.document();
    table.type("]r");
    table.hand.move(control(table.at(1.2, 0, -1.9)));

    assertThat(Tabletop.copies(table.hand.ghost().orElseThrow().world(), SPHERE))
        .containsExactly(new Vector3d(1, 0, -2));
    assertThat(bench.document()).isSameAs(before);

    table.assertOneStep(Name.STAMP, control(table.at(1.2, 0, -1.9)));
    assertThat(table.copies(SPHERE)).containsExactly(new Vector3d(1, 0, -2));
    assertNear(table.axis(bench.selection().active(), Axis.X), 0, 0, -1);

    table.hand.leave();
    assertThat(table.hand.ghost()).isEmpty();
  }

  @Test
  void withNoModelChosenEveryPlacingToolSaysSoAndDoesNothing() {
    table.models.set(List.of(99));
    Document before = bench.document();
    for (Name name :
        List.of(Name.STAMP, Name.TILES, Name.SCATTER_BRUSH, Name.COVER, Name.PATH, Name.PATTERN)) {
      table.toolbox.take(name);
      table.drag(table.at(0, 0, 0), table.at(3, 0, 0));
      table.type("\n");
      assertThat(table.hand.hint()).startsWith("Choose");
    }
    assertThat(bench.document()).isSameAs(before);
  }

  @Test
  void tilesArePaintedWithoutGapsReplacedFilledAndErased() {
    table.assertOneStep(Name.TILES, table.at(-3, 0, 0), table.at(3, 0, 0));
    assertThat(table.copies(CUBE)).hasSize(7);

    table.models.set(List.of(SPHERE));
    table.assertOneStep(
        Name.TILES, shift(table.at(0, 0, -1)), table.at(3, 0, 3), table.at(1, 0, 1));
    assertThat(table.copies(SPHERE)).hasSize(6);
    assertThat(table.copies(CUBE)).hasSize(5);

    table.assertOneStep(Name.TILES, control(table.at(-3, 0, 0)), table.at(0, 0, 0));
    assertThat(table.copies(SPHERE)).hasSize(5);
    assertThat(table.copies(CUBE)).hasSize(2);
  }

  @Test
  void theTileGridsShapeSizeAndHeightAreInTheDocumentAndShown() {
    table.toolbox.take(Name.TILES);
    table.set("Cells", TileGrid.Shape.POINTY_HEXAGON);
    table.set("Cell size", 2);
    table.type("+r");
    table.click(table.at(1.1, 2, 1.5));

    assertThat(TileGrid.of(bench.document()))
        .isEqualTo(new TileGrid(TileGrid.Shape.POINTY_HEXAGON, 2, 2));
    assertNear(table.copies(CUBE).getFirst(), 1, 2, Math.sqrt(3));
    assertThat(table.marks()).hasSizeGreaterThan(20).allMatch(mark -> mark.points().size() == 6);
  }

  @Test
  void aFillPastTheLimitIsRefusedAndLeavesNothing() {
    table.lookFromAbove(900);
    table.toolbox.take(Name.TILES);
    Document before = bench.document();

    assertThatThrownBy(() -> table.drag(shift(table.at(-800, 0, -800)), table.at(800, 0, 800)))
        .isInstanceOf(Refusal.class);
    assertThat(bench.document()).isSameAs(before);
    assertThat(table.hand.isBusy()).isFalse();
  }

  @Test
  void theScatterBrushCoversTheSurfaceItPassesOverAndKeepsClearOfWhatStandsThere() {
    table.place(Tabletop.GROUND, 0, 1, 0);
    table.cube(0, 1, 1.5);
    table.lookFromAbove(6);
    table.models.set(List.of(SPHERE));
    table.toolbox.take(Name.SCATTER_BRUSH);
    table.set("Scale", 0.2);
    table.set("Radius", 2);

    table.assertOneStep(Name.SCATTER_BRUSH, table.at(-2, 1, 0), table.at(2, 1, 0));

    assertThat(table.copies(SPHERE))
        .hasSizeGreaterThan(100)
        .allMatch(at -> Math.abs(at.y - 1) < 1e-4 && Math.abs(at.z) <= 2.001)
        .noneMatch(at -> Math.abs(at.x) < 0.5 && at.z > 1);
  }

  @Test
  void furtherStrokesAddToTheSelectedScatterSmallOrLargeAndTheEraserThinsIt() {
    table.lookFromAbove(40);
    table.toolbox.take(Name.SCATTER_BRUSH);
    table.set("Radius", 10);
    List<Vector3d> earlier = List.of();
    for (int z = -30; z <= 30; z += 30) {
      table.assertOneStep(Name.SCATTER_BRUSH, table.at(-30, 0, z), table.at(30, 0, z));
      assertThat(table.copies(CUBE)).hasSizeGreaterThan(earlier.size() + 600);
      assertThat(Set.copyOf(table.copies(CUBE)).containsAll(earlier)).isTrue();
      earlier = table.copies(CUBE);
    }
    assertThat(bench.document().roots().size()).isEqualTo(1);

    int byHand = table.cube(0, 0, 0);
    table.assertOneStep(Name.ERASER, table.at(0, 0, 0));
    assertThat(table.copies(CUBE))
        .filteredOn(at -> at.length() < 9.9)
        .containsExactly(table.origin(byHand));
  }

  @Test
  void theEraserSparesAFenceUnlessAsked() {
    table.assertOneStep(Name.PATTERN, table.at(-1, 0, 0), table.at(1, 0, 0));
    table.toolbox.take(Name.ERASER);
    table.click(table.at(0, 0, 0));
    assertThat(table.copies(CUBE)).hasSize(3);
    table.set("Paths and patterns too", true);
    table.click(table.at(0, 0, 0));
    assertThat(table.copies(CUBE)).isEmpty();
  }

  @Test
  void settingsGoByTheChosenModelsSize() {
    table.toolbox.take(Name.PATH);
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
    table.toolbox.take(Name.COVER);
    table.click(table.at(-5, 0, 0));
    table.click(control(table.at(5, 1, 0)));
    table.set("Margin", 2);
    List<Vector3d> previewed = Tabletop.copies(table.hand.ghost().orElseThrow().world(), SPHERE);
    assertThat(table.copies(SPHERE)).isEmpty();

    table.type("\n");

    assertThat(table.copies(SPHERE))
        .isEqualTo(previewed)
        .anyMatch(at -> at.x > 8)
        .anyMatch(at -> at.x < -8)
        .noneMatch(at -> at.distance(5, 0, 0) < 2.5);
    assertThat(table.toolbox.holds(Name.MOVE)).isTrue();
  }

  @Test
  void aCoverThatIsTooDenseSaysWhyInTheHint() {
    table.place(Tabletop.GROUND, 0, 0, 0);
    table.toolbox.take(Name.COVER);
    table.set("Per m²", 1e6);
    assertThat(table.hand.ghost()).isEmpty();
    assertThat(table.hand.hint()).contains("limit");
  }

  @Test
  void aPathIsClickedCornerByCornerAndClosedOnItsFirst() {
    table.lookFromAbove(6);
    table.toolbox.take(Name.PATH);
    Document before = bench.document();
    table.click(table.at(1, 0, 1));
    table.hand.move(table.at(4, 0, 1));
    assertThat(Tabletop.copies(table.hand.ghost().orElseThrow().world(), CUBE)).hasSize(3);
    table.hand.escape();
    assertThat(table.hand.ghost()).isEmpty();

    Stream.of(table.at(0, 0, 0), table.at(4, 0, 0), table.at(5, 0, 5)).forEach(table::click);
    table.type("\b");
    Stream.of(table.at(4, 0, 3), table.at(0, 0, 0)).forEach(table::click);

    assertThat(table.copies(CUBE)).hasSize(4 + 3 + 5);
    bench.history().undo();
    assertThat(bench.document()).isSameAs(before);
  }

  @Test
  void aDrawnPathFollowsThePointer() {
    table.lookFromAbove(6);
    table.toolbox.take(Name.PATH);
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
    table.assertOneStep(Name.PATTERN, way);
    assertThat(table.copies(CUBE)).hasSize(6);
    assertNear(table.copies(CUBE).getFirst(), 1, 0, 1);
    assertNear(table.copies(CUBE).getLast(), -2, 0, 5);
    bench.history().undo();

    table.type("r");
    table.drag(way);
    assertThat(table.copies(CUBE)).hasSize(4 * 5);
    assertNear(table.copies(CUBE).getLast(), -2, 0, 5);
    bench.history().undo();

    table.type("r");
    table.drag(way);
    assertThat(table.copies(CUBE))
        .hasSize(31)
        .allMatch(at -> Math.abs(at.distance(1, 0, 1) - 5) < 0.01);
  }
}
