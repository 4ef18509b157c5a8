package dev.diorama.editor.tool;

import static dev.diorama.editor.tool.Tabletop.control;
import static dev.diorama.editor.tool.Tabletop.shift;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.builtin.SampleModel;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.SlotLook;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.Toolbox.ToolId;
import dev.diorama.editor.feature.library.LibraryDrop;
import dev.diorama.editor.feature.library.LibraryUpdate;
import dev.diorama.editor.feature.library.ModelFile;
import dev.diorama.editor.feature.material.LookFields;
import dev.diorama.editor.feature.material.MaterialChange;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TexturingTest {
  private final Tabletop table = new Tabletop();
  private final EditSession session = table.session;
  private final int moss = table.texture("moss");

  private int image(int node, int slot) {
    return session.document().look(node).slot(slot).image();
  }

  private LibraryDrop drop() {
    return LibraryDrop.ofLook(session, LookFields::texture, moss);
  }

  private int placeHouse() {
    session
        .history()
        .apply(
            new LibraryUpdate(
                List.of(new ModelFile("house", "", SampleModel.HOUSE.model())), List.of()));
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

    assertThat(session.document().look(passed).isPlain()).isTrue();
    assertThat(image(chosen, 0)).isEqualTo(moss);
  }

  @Test
  void withControlItReachesOneSlotAndWithShiftTheSelection() {
    int house = placeHouse();
    int roof = session.index().pick(table.at(0.5, 0, 0.5).ray()).orElseThrow().slot();
    drop().release(control(table.at(0.5, 0, 0.5)));
    assertThat(roof).isPositive();
    assertThat(session.document().look(house))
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

    table.assertOneStep(ToolId.TEXTURE_BRUSH, table.at(-3, 1, 0), table.at(1, 1, 0));
    assertThat(IntStream.of(row).map(node -> image(node, 0))).containsExactly(moss, moss, moss, -1);
    table.click(shift(table.at(-1, 1, 0)));
    assertThat(IntStream.of(row).map(node -> image(node, 0))).containsExactly(moss, -1, moss, -1);
  }

  @Test
  void theEyedropperFindsAnImageThatOnlyAnExtensionNames() {
    table.cube(0, 0, 0);
    Document document = session.document();
    int material =
        document.model().mesh(document.nodes().mesh(Tabletop.CUBE)).getFirst().material();
    JsonObject webp =
        JsonObject.EMPTY.with(
            "extensions",
            JsonObject.EMPTY.with("EXT_texture_webp", JsonObject.EMPTY.with("source", moss)));
    MaterialChange mapped =
        (json, model) ->
            Material.Channel.BASE_COLOR.update(
                json, info -> info.with("index", model.add(Kind.TEXTURE, webp)));
    session.history().apply(Scenes.editing(draft -> mapped.applyTo(material, draft.model())));
    table.toolbox.activate(ToolId.EYEDROPPER);
    table.click(table.at(0, 1, 0));
    assertThat(table.images.get()).containsExactly(moss);
  }

  @Test
  void theEyedropperTakesWhatIsSeenAndHandsOverToTheBrush() {
    int house = placeHouse();
    table.toolbox.activate(ToolId.EYEDROPPER);
    table.click(table.at(7, 0, 7));
    assertThat(table.images.get()).isEmpty();

    session.history().apply(LookFields.ALL.texture().set(Targets.of(Selection.of(house)), moss));
    table.click(table.at(0.5, 0, 0.5));
    assertThat(table.images.get()).containsExactly(moss);
    assertThat(table.toolbox.isActive(ToolId.TEXTURE_BRUSH)).isTrue();
  }
}
