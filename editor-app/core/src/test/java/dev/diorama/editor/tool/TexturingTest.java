package dev.diorama.editor.tool;

import static dev.diorama.editor.tool.Tabletop.control;
import static dev.diorama.editor.tool.Tabletop.shift;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.builtin.SampleModel;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.SlotLook;
import dev.diorama.editor.edit.Import;
import dev.diorama.editor.edit.ModelFile;
import dev.diorama.editor.edit.SetLook;
import dev.diorama.editor.tool.Toolbox.Name;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TexturingTest {
  private final Tabletop table = new Tabletop();
  private final EditSession bench = table.bench;
  private final int moss = table.texture("moss");

  private int image(int node, int slot) {
    return bench.document().look(node).slot(slot).image();
  }

  private LibraryDrop drop() {
    return LibraryDrop.ofLook(bench, "Texture", look -> look.withImage(moss));
  }

  private int placeHouse() {
    bench
        .history()
        .apply(
            new Import(List.of(new ModelFile("house", "", SampleModel.HOUSE.model())), List.of()));
    table.lookFromAbove(8);
    return table.place(5, 0, 0, 0);
  }

  @Test
  void aDroppedTextureStaysOnlyOnTheInstanceThatItIsLetGoOn() {
    int passed = table.cube(-2, 0, 2);
    int chosen = table.cube(2, 0, -2);
    LibraryDrop drop = drop();

    drop.move(table.at(-2, 1, 2));
    assertThat(image(passed, 0)).isEqualTo(moss);
    drop.release(table.at(2, 1, -2));

    assertThat(bench.document().look(passed).isPlain()).isTrue();
    assertThat(image(chosen, 0)).isEqualTo(moss);
  }

  @Test
  void withControlItReachesOneSlotAndWithShiftTheSelection() {
    int house = placeHouse();
    int roof = bench.index().pick(table.at(0.5, 0, 0.5).ray()).orElseThrow().slot();
    drop().release(control(table.at(0.5, 0, 0.5)));
    assertThat(roof).isPositive();
    assertThat(bench.document().look(house))
        .isEqualTo(Look.PLAIN.with(roof, SlotLook.PLAIN.withImage(moss)));

    int cube = table.cube(20, 0, 0);
    drop().release(shift(table.at(0.5, 0, 0.5)));
    assertThat(image(cube, 0)).isEqualTo(moss);
    assertThat(image(house, 0)).isNegative();
  }

  @Test
  void aQuickStrokePaintsAllThatItCrossesAndShiftWipesOff() {
    int[] row = IntStream.range(0, 4).map(i -> table.cube(2 * i - 3, 0, 0)).toArray();
    table.images.set(List.of(moss));

    table.assertOneStep(Name.TEXTURE_BRUSH, table.at(-3, 1, 0), table.at(1, 1, 0));
    assertThat(IntStream.of(row).map(node -> image(node, 0))).containsExactly(moss, moss, moss, -1);
    table.click(shift(table.at(-1, 1, 0)));
    assertThat(IntStream.of(row).map(node -> image(node, 0))).containsExactly(moss, -1, moss, -1);
  }

  @Test
  void theEyedropperTakesWhatIsSeenAndHandsOverToTheBrush() {
    int house = placeHouse();
    table.toolbox.take(Name.EYEDROPPER);
    table.click(table.at(7, 0, 7));
    assertThat(table.images.get()).isEmpty();

    bench.history().apply(SetLook.withImage(Selection.of(house), SetLook.EVERY_SLOT, moss));
    table.click(table.at(0.5, 0, 0.5));
    assertThat(table.images.get()).containsExactly(moss);
    assertThat(table.toolbox.holds(Name.TEXTURE_BRUSH)).isTrue();
  }
}
