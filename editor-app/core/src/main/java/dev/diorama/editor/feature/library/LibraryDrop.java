package dev.diorama.editor.feature.library;

import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.material.LookFields;
import dev.diorama.editor.feature.recipe.SurfaceFields;
import dev.diorama.editor.spatial.PickResult;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.tool.CameraController;
import dev.diorama.editor.tool.EditGesture;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.Stamp;
import dev.diorama.editor.tool.SurfacePicker;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.joml.Vector3dc;

/**
 * A drag from the library over the viewport. The scene previews the drop, which is one undo step.
 */
public final class LibraryDrop extends EditGesture {
  private final BiFunction<SceneIndex, Pointer, Edit> edit;

  private LibraryDrop(EditSession session, BiFunction<SceneIndex, Pointer, Edit> edit) {
    super(session);
    this.edit = edit;
  }

  /** Places a model, by its id, where the pointer meets a surface or the ground. */
  public static LibraryDrop ofModel(
      EditSession session, CameraController cameraController, int model) {
    return of(session, cameraController, ModelStamp.of(session.world(), model));
  }

  public static LibraryDrop of(
      EditSession session, CameraController cameraController, Stamp stamp) {
    return new LibraryDrop(
        session,
        (index, pointer) ->
            stamp.at(SurfacePicker.under(index, pointer, cameraController), 0, false));
  }

  /** Puts something where the pointer meets a surface or the ground. */
  public static LibraryDrop of(
      EditSession session, CameraController cameraController, Function<Vector3dc, Edit> put) {
    return new LibraryDrop(
        session,
        (index, pointer) ->
            put.apply(SurfacePicker.under(index, pointer, cameraController).point()));
  }

  /**
   * Changes the look of the instance under the pointer; with Control of only the material slot
   * there, and with Shift of the selection instead.
   */
  public static LibraryDrop ofLook(
      EditSession session, Function<LookFields, Field<Integer>> field, int value) {
    Targets selected = Targets.of(session.selection());
    Field<Integer> allSlots = field.apply(LookFields.ALL);
    return new LibraryDrop(
        session,
        (index, pointer) -> {
          if (pointer.shift()) {
            return allSlots.set(selected, value);
          }
          PickResult hit = EditSession.pickUnlocked(index, pointer).orElse(null);
          if (hit == null) {
            return allSlots.set(Targets.of(), value);
          }
          Field<Integer> slots =
              pointer.control() ? field.apply(new LookFields(hit.slot())) : allSlots;
          return SurfaceFields.set(index.world(), hit, allSlots, value, session.context())
              .orElseGet(() -> slots.set(Targets.of(hit.node()), value));
        });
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
