package dev.diorama.editor.feature.library;

import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.material.LookFields;
import dev.diorama.editor.feature.recipe.SurfaceFields;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.tool.Axis;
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
        session, (index, pointer) -> stamp.at(surface(index, pointer, cameraController), 0, false));
  }

  private static SurfacePicker.SurfacePoint surface(
      SceneIndex index, Pointer pointer, CameraController cameraController) {
    return index
        .pick(pointer.ray())
        .map(hit -> new SurfacePicker.SurfacePoint(hit.node(), hit.point(), hit.normal()))
        .orElseGet(() ->
            new SurfacePicker.SurfacePoint(
                -1, cameraController.ground(pointer.ray()), Axis.Y.direction()));
  }

  /** Puts something where the pointer meets a surface or the ground. */
  public static LibraryDrop of(
      EditSession session, CameraController cameraController, Function<Vector3dc, Edit> put) {
    return new LibraryDrop(
        session, (index, pointer) -> put.apply(surface(index, pointer, cameraController).point()));
  }

  /**
   * Changes the look of the instance under the pointer; with Control of only the material slot
   * there, and with Shift of the selection instead.
   */
  public static LibraryDrop ofLook(
      EditSession session, Function<LookFields, Field<Integer>> field, int value) {
    Targets selected = Targets.of(session.selection());
    Edit nothing = field.apply(LookFields.ALL).set(Targets.of(), value);
    return new LibraryDrop(
        session,
        (index, pointer) ->
            pointer.shift()
                ? field.apply(LookFields.ALL).set(selected, value)
                : EditSession.pickUnlocked(index, pointer)
                    .<Edit>map(hit ->
                        SurfaceFields.set(
                                index.world(),
                                hit,
                                field.apply(LookFields.ALL),
                                value,
                                session.context())
                            .orElseGet(() ->
                                field
                                    .apply(
                                        pointer.control()
                                            ? new LookFields(hit.slot())
                                            : LookFields.ALL)
                                    .set(Targets.of(hit.node()), value)))
                    .orElse(nothing));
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
