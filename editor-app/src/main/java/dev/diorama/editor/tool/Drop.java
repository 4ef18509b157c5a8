package dev.diorama.editor.tool;

import dev.diorama.editor.document.Selection;
import dev.diorama.editor.edit.Dress;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.edit.History;
import dev.diorama.editor.edit.Place;
import dev.diorama.editor.spatial.Hit;
import dev.diorama.editor.spatial.Ray;
import dev.diorama.editor.spatial.SceneIndex;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.joml.Vector3fc;

/**
 * Something from the library on its way over the viewport. The scene shows what letting go would
 * do, and letting go is one undo step.
 */
public final class Drop implements Gesture {
  private final SceneIndex before;
  private final History.Drag drag;
  private final BiFunction<Ray, Optional<Hit>, Edit> edit;

  private Drop(Workbench bench, BiFunction<Ray, Optional<Hit>, Edit> edit) {
    // The index stays as it is now, or a model would land on its own preview.
    this.before = bench.index();
    this.drag = bench.history().beginDrag();
    this.edit = edit;
  }

  /** Places a model, by its id, where the pointer meets a surface or the ground. */
  public static Drop ofModel(Workbench bench, Navigator navigator, int model) {
    return of(bench, navigator, point -> new Place(model, point));
  }

  /** Puts something where the pointer meets a surface or the ground. */
  public static Drop of(Workbench bench, Navigator navigator, Function<Vector3fc, Edit> put) {
    return new Drop(
        bench, (ray, hit) -> put.apply(hit.map(Hit::point).orElseGet(() -> navigator.ground(ray))));
  }

  /** Shows an image on the instance under the pointer, and on no other. */
  public static Drop ofTexture(Workbench bench, int image) {
    return new Drop(
        bench,
        (_, hit) ->
            Dress.withImage(
                hit.map(Hit::node).map(Selection::of).orElse(Selection.EMPTY),
                Dress.EVERY_SLOT,
                image));
  }

  @Override
  public void move(Pointer pointer) {
    drag.update(edit.apply(pointer.ray(), before.pick(pointer.ray())));
  }

  @Override
  public void release(Pointer pointer) {
    try {
      move(pointer);
    } finally {
      drag.commit();
    }
  }

  @Override
  public void cancel() {
    drag.cancel();
  }
}
