package dev.diorama.editor.tool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.edit.Import;
import dev.diorama.editor.edit.Place;
import dev.diorama.editor.edit.State;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.spatial.World;
import org.joml.Vector2fc;
import org.joml.Vector3f;

/** The basic shapes in an empty scene, seen through a picture of 800 by 600. */
final class Tabletop {
  static final int CUBE = 1;

  final Workbench bench = new Workbench(() -> {});
  final Navigator navigator = new Navigator(bench, () -> {});
  final MoveTool tool = new MoveTool(bench, navigator);

  Tabletop() {
    World world = World.of(new State(Document.empty()).after(Import.basicShapes()).document());
    bench.open(world, SceneIndex.EMPTY);
  }

  int cube(float x, float y, float z) {
    bench.history().apply(new Place(CUBE, new Vector3f(x, y, z)));
    return bench.selection().active();
  }

  Projection view() {
    return new Projection(navigator.camera(), 800, 600);
  }

  Pointer at(float x, float y, float z) {
    return at(view().project(new Vector3f(x, y, z)), false);
  }

  Pointer at(Vector2fc pixel, boolean extending) {
    return new Pointer(view(), pixel.x(), pixel.y(), extending);
  }

  void click(Pointer pointer) {
    tool.press(pointer).release(pointer);
  }

  void assertAt(int node, float x, float y, float z) {
    Vector3f origin = Workbench.origin(bench.world(), node);
    assertThat(origin.distance(x, y, z)).as("from %s", origin).isLessThan(1e-3f);
  }
}
