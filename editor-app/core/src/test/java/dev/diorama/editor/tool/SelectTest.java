package dev.diorama.editor.tool;

import static dev.diorama.editor.tool.Tabletop.control;
import static dev.diorama.editor.tool.Tabletop.shift;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.builtin.BasicShape;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.Toolbox;
import dev.diorama.editor.feature.hierarchy.HierarchyFeature;
import dev.diorama.editor.feature.library.LibraryUpdate;
import dev.diorama.editor.feature.library.ModelFile;
import dev.diorama.editor.feature.prefab.MakePrefab;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class SelectTest {
  private final Tabletop table = new Tabletop();
  private final EditSession session = table.session;

  @Test
  void clicksSelectExtendAndClear() {
    int left = table.cube(-2, 0, 2);
    int right = table.cube(2, 0, -2);

    table.click(table.at(-2.3, 1, 2.3));
    assertThat(session.selection()).isEqualTo(Selection.of(left));
    table.click(shift(table.at(2.3, 1, -2.3)));
    assertThat(session.selection()).isEqualTo(Selection.of(left).with(right));
    table.click(control(table.at(-2.3, 1, 2.3)));
    assertThat(session.selection()).isEqualTo(Selection.of(right));
    table.click(table.at(new Vector2d(5, 5), false));
    assertThat(session.selection().isEmpty()).isTrue();
  }

  @Test
  void eachClickGoesFurtherInFromPrefabToModelToPart() {
    ModelEditor raised = BasicShape.CUBE.model().edit();
    raised.nodes().setTranslation(0, new Vector3d(2, 0, -2));
    session
        .history()
        .apply(new LibraryUpdate(List.of(new ModelFile("shed", "", raised.build())), List.of()));
    int shed = table.place(session.document().library().models().getLast().root(), 0, 0, 0);
    session.history().select(Selection.of(shed).with(table.cube(-2, 0, 2)));
    session.history().apply(new MakePrefab(Targets.SELECTION, "yard"));
    session.history().select(Selection.EMPTY);
    Nodes nodes = session.document().nodes();
    int part = session.index().pick(table.at(2, 1, -2).ray()).orElseThrow().node();

    for (int expected : List.of(nodes.parent(nodes.parent(part)), nodes.parent(part), part, part)) {
      table.click(table.at(2, 1, -2));
      assertThat(session.selection()).isEqualTo(Selection.of(expected));
    }
  }

  @Test
  void hiddenAndLockedNodesAreNeitherClickedNorBoxed() {
    int lowest = table.cube(0, 0, 0);
    table.cube(0, 1, 0);
    session.history().apply(HierarchyFeature.LOCKED.set(session.targets(), true));
    table.cube(0, 2, 0);
    session.history().apply(HierarchyFeature.HIDDEN.set(session.targets(), true));
    table.lookFromAbove(4);
    table.toolbox.activate(Toolbox.ToolId.SELECT);

    table.click(table.at(0, 0, 0));
    assertThat(session.selection()).isEqualTo(Selection.of(lowest));
    table.drag(table.at(-3, 0, -3), table.at(3, 0, 3));
    assertThat(session.selection()).isEqualTo(Selection.of(lowest));
  }

  @Test
  void aBoxReplacesAddsAndSubtractsAndEscapePutsTheSelectionBack() {
    int[] row = IntStream.range(0, 4).map(i -> table.cube(2 * i - 3, 0, 0)).toArray();
    table.lookFromAbove(5);

    table.drag(table.at(0, 0, 2), table.at(-4, 0, -2));
    assertThat(session.selection().stream()).containsExactly(row[0], row[1]);
    table.drag(shift(table.at(2, 0, -3)), table.at(4, 0, 2));
    assertThat(session.selection().stream()).containsExactly(row[0], row[1], row[3]);
    table.drag(control(table.at(-2, 0, -3)), table.at(2, 0, 2));
    assertThat(session.selection().stream()).containsExactly(row[0], row[3]);

    table.hold(table.at(-4, 0, -3), table.at(4, 0, 3));
    assertThat(session.selection().size()).isEqualTo(4);
    table.controller.escape();
    assertThat(session.selection().stream()).containsExactly(row[0], row[3]);
  }

  @Test
  void aBoxInPerspectiveTakesWhatIsSeenInItAndNothingBehindTheCamera() {
    Random random = new Random(1);
    int[] cubes =
        IntStream.range(0, 1500)
            .map(_ ->
                table.cube(
                    random.nextFloat(-30, 30),
                    random.nextFloat(-30, 30),
                    random.nextFloat(-30, 30)))
            .toArray();
    table.toolbox.activate(Toolbox.ToolId.SELECT);
    table.drag(table.at(new Vector2d(700, 100), false), table.at(new Vector2d(200, 450), false));

    int[] seen =
        IntStream.of(cubes)
            .filter(cube -> {
              Vector3d middle = session.world().bounds(cube).centre();
              Vector2d at = table.view().project(middle);
              return table.view().faces(middle)
                  && at.x > 200
                  && at.x < 700
                  && at.y > 100
                  && at.y < 450;
            })
            .toArray();
    assertThat(session.selection().stream().toArray()).isNotEmpty().isEqualTo(seen);
  }
}
