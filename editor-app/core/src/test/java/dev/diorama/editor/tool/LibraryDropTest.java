package dev.diorama.editor.tool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.editor.document.Document;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class LibraryDropTest {
  private final Tabletop table = new Tabletop();
  private final EditSession bench = table.bench;

  private LibraryDrop cube() {
    return LibraryDrop.ofModel(bench, table.navigator, Tabletop.CUBE);
  }

  @Test
  void aModelLandsOnTheSurfaceOrTheGroundAndNeverOnItsOwnPreview() {
    table.cube(2, 0, 0);
    LibraryDrop drop = cube();

    drop.move(table.at(-2, 0, 1));
    drop.move(table.at(-2, 0, 1));
    table.assertAt(bench.selection().active(), -2, 0, 1);
    drop.release(table.at(2, 1, 0));

    table.assertAt(bench.selection().active(), 2, 1, 0);
    assertThat(bench.index().instances()).isEqualTo(2);
  }

  @Test
  void aModelDroppedOnTheSkyLandsOnTheGroundAhead() {
    table
        .navigator
        .look(table.at(new Vector2d(), false))
        .release(table.at(new Vector2d(0, -300), false));

    cube().release(Pointer.atCentre(table.view()));

    Vector3d origin = table.origin(bench.selection().active());
    assertThat(origin.y).isZero();
    assertThat(origin.length()).isLessThan(20);
  }

  @Test
  void leavingTheViewportPlacesNothing() {
    Document before = bench.document();
    LibraryDrop drop = cube();

    drop.move(table.at(0, 0, 0));
    drop.cancel();

    assertThat(bench.document()).isSameAs(before);
  }
}
