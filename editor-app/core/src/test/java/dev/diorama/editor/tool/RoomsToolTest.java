package dev.diorama.editor.tool;

import static dev.diorama.editor.tool.Tabletop.control;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.builtin.BlockoutPiece;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.FeatureRegistry;
import dev.diorama.editor.feature.Toolbox.ToolId;
import dev.diorama.editor.feature.rooms.FloorPlan;
import dev.diorama.editor.feature.rooms.KitPiece;
import dev.diorama.editor.feature.rooms.Mark;
import dev.diorama.editor.feature.rooms.RoomsRecipe;
import dev.diorama.editor.feature.rooms.Site;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RoomsToolTest {
  private final Tabletop table = new Tabletop();
  private int rooms;

  /** Cells [0, 0] to [2, 1]. */
  @BeforeEach
  void drawARoom() {
    table.lookFromAbove(8 * BlockoutPiece.CELL);
    table.assertOneStep(ToolId.ROOMS, at(0, 0), at(2, 1));
    rooms = table.session.document().roots().get(0);
  }

  /** In cells. */
  private Pointer at(double x, double z) {
    return table.at(x * BlockoutPiece.CELL, 0, z * BlockoutPiece.CELL);
  }

  private FloorPlan plan() {
    return RoomsRecipe.COMPONENT.get(table.session.document(), rooms).plan();
  }

  private long cells() {
    return plan().sites().filter(Site::isCell).count();
  }

  @Test
  void cellsAreAddedByMovingAWallOrByTheBrushWhichAlsoErases() {
    table.drag(at(2.5, 0), at(3.5, 0));
    assertThat(cells()).isEqualTo(8);
    table.type("b");
    table.drag(at(0, 2), at(0, 5));
    assertThat(cells()).isEqualTo(12);
    table.click(control(at(0, 5)));
    assertThat(cells()).isEqualTo(11);
  }

  @Test
  void aClickMakesADoorOfAnInnerWallAndAnotherAWallAgain() {
    Site edge = new Site(1, 0, 0);
    table.type("v");
    table.drag(at(0.5, -0.5), at(0.5, 1.5));
    assertThat(plan().sites().filter(site -> !site.isCell()))
        .containsExactly(edge, new Site(1, 2, 0));
    table.type("d");
    table.controller.move(at(0.45, 0));
    assertThat(table.controller.preview()).isPresent();
    table.click(at(0.45, 0));
    assertThat(plan().at(edge)).isEqualTo(Mark.DOOR);
    assertThat(table.controller.preview()).isEmpty();
    table.click(at(0.45, 0));
    assertThat(plan().at(edge)).isEqualTo(Mark.WALL);
  }

  @Test
  void doorsAndWindowsOfTheStoreyHaveSymbolsWhereverThePointerIs() {
    table.type("d");
    table.click(at(-0.45, 0));
    table.type("n");
    table.click(at(2.45, 1));
    table.controller.leave();

    assertThat(table.overlay())
        .satisfiesExactly(
            door -> assertThat(door.distance(at(-0.5, 0).position())).isLessThan(1),
            window -> assertThat(window.distance(at(2.5, 1).position())).isLessThan(1));
    table.type("+");
    assertThat(table.overlay()).isEmpty();
  }

  @Test
  void withNoRoomsItDrawsRoomsWhateverItsModeWas() {
    table.type("d");
    table.session.history().undo();
    table.drag(at(0, 0), at(1, 0));
    table.drag(at(0, 2), at(1, 2));

    assertThat(cells()).isEqualTo(4);
  }

  @Test
  void theBlockoutPiecesShareOneGridTexture() {
    Document document = table.session.document();

    assertThat(document.images().mapToObj(image -> document.model().image(image).name()))
        .containsExactly("blockout grid");
  }

  @Test
  void takingStairsAwayLeavesTheirFloorAndPaintsNoOther() {
    table.type("a");
    table.drag(at(1, 0), at(2, 0));
    assertThat(plan().at(Site.cell(1, 0, 0))).isEqualTo(Mark.STAIRS_EAST);
    table.click(control(at(1, 0)));
    table.click(control(at(5, 5)));
    assertThat(plan().at(Site.cell(1, 0, 0))).isEqualTo(Mark.FLOOR);
    assertThat(plan().at(Site.cell(5, 5, 0))).isEqualTo(Mark.NONE);
  }

  @Test
  void theKeysStopAtTheHighestStorey() {
    table.type("+".repeat(110));
    ToolOption.Amount storey = (ToolOption.Amount) table.option("Storey");
    assertThat(storey.value().get()).isEqualTo(storey.most());
  }

  @Test
  void aKitWithNoFloorIsRefusedOnlyAtAPress() {
    KitPiece floor = RoomsRecipe.COMPONENT.get(table.session.document(), rooms).floor().getFirst();
    table.session.apply(
        FeatureRegistry.<List<KitPiece>>field("rooms.floor")
            .set(Targets.of(rooms), List.of(new KitPiece(floor.model(), 0, 0, floor.offset()))));
    table.type("d");
    table.controller.move(at(0.45, 0));
    assertThat(table.controller.preview()).isEmpty();
    assertThat(table.overlay()).isEmpty();
    assertThatThrownBy(() -> table.click(at(0.45, 0))).hasMessageContaining("need a floor");
  }
}
