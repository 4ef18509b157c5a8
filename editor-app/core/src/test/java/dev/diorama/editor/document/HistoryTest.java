package dev.diorama.editor.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.Blob;
import dev.diorama.editor.RandomEdits;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.feature.hierarchy.Duplicate;
import dev.diorama.editor.feature.library.AddShapes;
import dev.diorama.editor.feature.library.ImageFile;
import dev.diorama.editor.feature.library.LibraryUpdate;
import dev.diorama.editor.feature.library.Place;
import dev.diorama.editor.feature.library.ReplaceImage;
import dev.diorama.editor.feature.transform.Move;
import dev.diorama.editor.spatial.World;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class HistoryTest {
  @TempDir Path folder;
  private World world = World.EMPTY;

  static IntStream seeds() {
    // This one empties a group above the slice.
    IntStream rare = IntStream.of(265);
    return IntStream.concat(IntStream.range(0, Integer.getInteger("diorama.seeds", 40)), rare)
        .distinct();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void undoAndRedoRetraceAnyEditsAndTheWorldKeepsUp(int seed) {
    RandomEdits edits = new RandomEdits(seed, folder);
    Document first = edits.start();
    History history = edits.history(first, state -> follow(state.document()));
    for (int i = 0; i < 40; i++) {
      edits.step(history);
    }
    Document last = history.state().document();
    while (history.undoLabel().isPresent()) {
      history.undo();
    }
    assertThat(history.state().document()).isSameAs(first);
    while (history.redoLabel().isPresent()) {
      history.redo();
    }
    assertThat(history.state().document()).isSameAs(last);
  }

  private void follow(Document document) {
    world = world.update(document);
    World fresh = World.of(document);
    var shown = document.subtrees(document.roots());
    for (int node = 0; node < document.nodes().size() + 5; node++) {
      assertThat(world.isPresent(node)).isEqualTo(shown.get(node));
      assertThat(world.isShown(node)).isEqualTo(fresh.isShown(node));
      if (shown.get(node)) {
        assertThat(world.matrix(node, new Matrix4x3d()))
            .isEqualTo(fresh.matrix(node, new Matrix4x3d()));
        assertThat(world.bounds(node)).isEqualTo(fresh.bounds(node));
      }
    }
  }

  private static History withCube() {
    History history =
        new History(
            Scenes.empty().after(new AddShapes()).document(),
            Long.MAX_VALUE,
            new EditContext(),
            _ -> {});
    history.apply(new Place(1, new Vector3d()));
    return history;
  }

  private static double x(History history) {
    Document document = history.state().document();
    return document.nodes().translation(Scenes.node(document, "cube_.*"), new Vector3d()).x;
  }

  @Test
  void anEditThatCannotBeShownIsNotTaken() {
    Document shapes = Scenes.empty().after(new AddShapes()).document();
    History history =
        new History(
            shapes,
            Long.MAX_VALUE,
            new EditContext(),
            state -> {
              if (state.document().roots().size() > 1) {
                throw new OutOfMemoryError();
              }
            });
    history.apply(new Place(1, new Vector3d()));
    history.apply(new Move(Targets.SELECTION, new Vector3d(5, 0, 0), false));
    history.undo();
    assertThatThrownBy(() -> history.apply(new Duplicate(Targets.SELECTION)))
        .isInstanceOf(OutOfMemoryError.class);
    assertThat(history.state().document().roots().size()).isOne();
    history.redo();
    assertThat(x(history)).isEqualTo(5);
  }

  @Test
  void aDragIsOneStepFromWhereItBegan() {
    History history = withCube();
    History.Drag drag = history.beginDrag();
    drag.update(new Move(Targets.SELECTION, new Vector3d(1, 0, 0), false));
    drag.update(new Move(Targets.SELECTION, new Vector3d(5, 0, 0), false));
    drag.commit();
    assertThat(x(history)).isEqualTo(5);
    history.undo();
    assertThat(x(history)).isZero();
  }

  @Test
  void anEditThatArrivesDuringADragWaitsAndSurvivesItsCancelling() {
    History history = withCube();
    History.Drag drag = history.beginDrag();
    drag.update(new Move(Targets.SELECTION, new Vector3d(1, 0, 0), false));
    history.apply(new LibraryUpdate(List.of(), List.of(new ImageFile("late", Blob.of("x"), null))));
    assertThat(history.state().document().images()).isEmpty();
    drag.cancel();
    assertThat(x(history)).isZero();
    assertThat(history.state().document().images()).hasSize(1);
    assertThat(history.undoLabel()).contains("Import");
  }

  @Test
  void anIncrementalStepIsOneStepAndKeepsOutOfTheUsersWay() {
    History history = withCube();
    History.IncrementalStep importing = history.incrementalStep();
    importing.part(new LibraryUpdate(List.of(), List.of(megabyte(0))));
    importing.part(new LibraryUpdate(List.of(), List.of()));
    importing.part(new LibraryUpdate(List.of(), List.of(megabyte(1))));
    history.apply(new Move(Targets.SELECTION, new Vector3d(5, 0, 0), false));
    importing.part(new LibraryUpdate(List.of(), List.of(megabyte(2))));
    assertThat(history.labels()).containsExactly("Place", "Import", "Move");

    history.undo();
    importing.part(new LibraryUpdate(List.of(), List.of(megabyte(3))));
    assertThat(history.redoLabel()).contains("Move");
    assertThat(history.state().document().images()).hasSize(2);
    assertThat(importing.isUndone()).isFalse();
    history.undo();
    assertThat(history.state().document().images()).isEmpty();
    assertThat(importing.isUndone()).isTrue();
  }

  @Test
  void anEditThatChangesNothingIsNoStep() {
    History history = withCube();
    history.apply(new Move(Targets.SELECTION, new Vector3d(), false));
    assertThat(history.undoLabel()).contains("Place");
  }

  @Test
  void theOldestStepsGoOnceTheyHoldTooMuch() {
    Document start =
        Scenes.empty().after(new LibraryUpdate(List.of(), List.of(megabyte(0)))).document();
    History history = new History(start, 3_500_000, new EditContext(), _ -> {});
    IntStream.rangeClosed(1, 10).forEach(i -> history.apply(new ReplaceImage(0, megabyte(i))));
    IntStream.range(0, 10).forEach(_ -> history.undo());
    assertThat(history.state().document().model().image(0).name()).isEqualTo("version 7");
  }

  private static ImageFile megabyte(int version) {
    return new ImageFile("version " + version, Blob.of(new byte[1_000_000]), null);
  }
}
