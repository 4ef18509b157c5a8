package dev.diorama.editor.tool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.feature.Toolbox;
import dev.diorama.editor.feature.library.LibraryDrop;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class LibraryDropTest {
  private final Tabletop table = new Tabletop();
  private final EditSession session = table.session;

  private LibraryDrop cube() {
    return LibraryDrop.ofModel(session, table.camera, Tabletop.CUBE);
  }

  @Test
  void aModelLandsOnTheSurfaceOrTheGroundAndNeverOnItsOwnPreview() {
    table.cube(2, 0, 0);
    LibraryDrop drop = cube();

    drop.move(table.at(-2, 0, 1));
    drop.move(table.at(-2, 0, 1));
    table.assertAt(session.selection().active(), -2, 0, 1);
    drop.release(table.at(2, 1, 0));

    table.assertAt(session.selection().active(), 2, 1, 0);
    assertThat(session.index().instances()).isEqualTo(2);
  }

  @Test
  void aModelDroppedOnTheSkyLandsOnTheGroundAhead() {
    table
        .camera
        .look(table.at(new Vector2d(), false))
        .release(table.at(new Vector2d(0, -300), false));

    cube().release(Pointer.atCentre(table.view()));

    Vector3d origin = table.origin(session.selection().active());
    assertThat(origin.y).isZero();
    assertThat(origin.length()).isLessThan(20);
  }

  @Test
  void aModelDroppedOnAScatterLandsOnTheGroundUnderIt() {
    table.lookFromAbove(4);
    table.toolbox.activate(Toolbox.ToolId.SCATTER_BRUSH);
    table.click(table.at(0, 0, 0));
    Vector3d tree = table.copies(Tabletop.CUBE).getFirst();
    cube().release(table.at(tree.x, 0, tree.z));
    table.assertAt(session.selection().active(), tree.x, 0, tree.z);
  }

  @Test
  void leavingTheViewportPlacesNothing() {
    Document before = session.document();
    LibraryDrop drop = cube();

    drop.move(table.at(0, 0, 0));
    drop.cancel();

    assertThat(session.document()).isSameAs(before);
  }
}
