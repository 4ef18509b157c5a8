package dev.diorama.editor.tool;

import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.SlotLook;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.edit.Place;
import dev.diorama.editor.edit.SetLook;
import dev.diorama.editor.spatial.PickResult;
import dev.diorama.editor.spatial.SceneIndex;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.joml.Vector3dc;

/**
 * Something from the library on its way over the viewport. The scene shows what letting go would
 * do, and letting go is one undo step.
 */
public final class LibraryDrop extends EditGesture {
  private final BiFunction<SceneIndex, Pointer, Edit> edit;

  private LibraryDrop(EditSession bench, BiFunction<SceneIndex, Pointer, Edit> edit) {
    super(bench);
    this.edit = edit;
  }

  /** Places a model, by its id, where the pointer meets a surface or the ground. */
  public static LibraryDrop ofModel(EditSession bench, CameraController navigator, int model) {
    return of(bench, navigator, point -> new Place(model, point));
  }

  /** Puts something where the pointer meets a surface or the ground. */
  public static LibraryDrop of(
      EditSession bench, CameraController navigator, Function<Vector3dc, Edit> put) {
    return new LibraryDrop(
        bench,
        (index, pointer) ->
            put.apply(
                index
                    .pick(pointer.ray())
                    .map(PickResult::point)
                    .orElseGet(() -> navigator.ground(pointer.ray()))));
  }

  /**
   * Changes the look of the instance under the pointer; with Control of only the material slot
   * there, and with Shift of the selection instead.
   */
  public static LibraryDrop ofLook(
      EditSession bench, String label, UnaryOperator<SlotLook> change) {
    BiFunction<Selection, Integer, Edit> dressing =
        (nodes, slot) -> new SetLook(label, nodes, slot, change);
    Selection selected = bench.dressed();
    return new LibraryDrop(
        bench,
        (index, pointer) ->
            pointer.shift()
                ? dressing.apply(selected, SetLook.EVERY_SLOT)
                : EditSession.pickUnlocked(index, pointer)
                    .map(hit ->
                        dressing.apply(
                            Selection.of(hit.node()),
                            pointer.control() ? hit.slot() : SetLook.EVERY_SLOT))
                    .orElseGet(() -> dressing.apply(Selection.EMPTY, SetLook.EVERY_SLOT)));
  }

  @Override
  public void move(Pointer pointer) {
    show(edit.apply(index(), pointer));
  }

  @Override
  public void release(Pointer pointer) {
    try {
      move(pointer);
    } finally {
      finish();
    }
  }
}
