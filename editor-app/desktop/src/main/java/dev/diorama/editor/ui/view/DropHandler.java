package dev.diorama.editor.ui.view;

import dev.diorama.editor.document.Edit;
import dev.diorama.editor.feature.SceneObject;
import dev.diorama.editor.feature.library.LibraryDrop;
import dev.diorama.editor.tool.CameraController;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.Stamp;
import dev.diorama.editor.ui.common.LibraryDrag;
import java.util.Optional;
import java.util.function.Function;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import org.joml.Vector3dc;

/** Puts things in the scene that come from the library, a menu or the desktop. */
public final class DropHandler {
  private final EditSession session;
  private final FrameRequester frameRequester;
  private final CameraController cameraController;
  private final ViewportInput input;
  private final Node pane;

  DropHandler(EditSession session, FrameRequester frameRequester, ViewportInput input, Node pane) {
    this.session = session;
    this.frameRequester = frameRequester;
    this.cameraController = frameRequester.cameraController();
    this.input = input;
    this.pane = pane;
    LibraryDrag.accept(pane, payload -> Optional.of(input.dropListener(drop(payload))));
  }

  /** Places a library model on whatever is in the middle of the picture. */
  public void place(int model) {
    LibraryDrop.ofModel(session, cameraController, model)
        .release(Pointer.atCentre(frameRequester.projection()));
  }

  public void place(Stamp stamp) {
    LibraryDrop.of(session, cameraController, stamp)
        .release(Pointer.atCentre(frameRequester.projection()));
  }

  /** Adds something on whatever is in the middle of the picture. */
  public void put(Function<Vector3dc, Edit> at) {
    LibraryDrop.of(session, cameraController, at)
        .release(Pointer.atCentre(frameRequester.projection()));
  }

  /** Places a library model at a point of the window, if that is in the picture. */
  public void place(int model, Point2D inWindow) {
    Point2D at = pane.sceneToLocal(inWindow);
    if (pane.contains(at)) {
      LibraryDrop.ofModel(session, cameraController, model).release(input.pointer(at));
    }
  }

  private LibraryDrop drop(LibraryDrag.Payload payload) {
    return payload
        .lookField()
        .map(field -> LibraryDrop.ofLook(session, field, payload.id()))
        .orElseGet(() ->
            payload.type().isModel()
                ? LibraryDrop.ofModel(session, cameraController, payload.id())
                : LibraryDrop.of(session, cameraController, SceneObject.ALL.get(payload.id())));
  }
}
