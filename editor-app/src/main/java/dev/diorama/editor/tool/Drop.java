package dev.diorama.editor.tool;

import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.SlotLook;
import dev.diorama.editor.edit.Dress;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.edit.Place;
import dev.diorama.editor.spatial.Hit;
import dev.diorama.editor.spatial.SceneIndex;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.joml.Vector3dc;

/**
 * Something from the library on its way over the viewport. The scene shows what letting go would
 * do, and letting go is one undo step.
 */
public final class Drop extends Stroke {
  private final BiFunction<SceneIndex, Pointer, Edit> edit;

  private Drop(Workbench bench, BiFunction<SceneIndex, Pointer, Edit> edit) {
    super(bench);
    this.edit = edit;
  }

  /** Places a model, by its id, where the pointer meets a surface or the ground. */
  public static Drop ofModel(Workbench bench, Navigator navigator, int model) {
    return of(bench, navigator, point -> new Place(model, point));
  }

  /** Puts something where the pointer meets a surface or the ground. */
  public static Drop of(Workbench bench, Navigator navigator, Function<Vector3dc, Edit> put) {
    return new Drop(
        bench,
        (index, pointer) ->
            put.apply(
                index
                    .pick(pointer.ray())
                    .map(Hit::point)
                    .orElseGet(() -> navigator.ground(pointer.ray()))));
  }

  /**
   * Changes the look of the instance under the pointer; with Control of only the material slot
   * there, and with Shift of the selection instead.
   */
  public static Drop ofLook(Workbench bench, String label, UnaryOperator<SlotLook> change) {
    BiFunction<Selection, Integer, Edit> dressing =
        (nodes, slot) -> new Dress(label, nodes, slot, change);
    Selection selected = bench.dressed();
    return new Drop(
        bench,
        (index, pointer) ->
            pointer.shift()
                ? dressing.apply(selected, Dress.EVERY_SLOT)
                : Workbench.pickUnlocked(index, pointer)
                    .map(hit ->
                        dressing.apply(
                            Selection.of(hit.node()),
                            pointer.control() ? hit.slot() : Dress.EVERY_SLOT))
                    .orElseGet(() -> dressing.apply(Selection.EMPTY, Dress.EVERY_SLOT)));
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
