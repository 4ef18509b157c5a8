package dev.diorama.editor.ui.view;

import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.tool.CameraController;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.LibraryDrop;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.ui.common.LibraryDrag;
import java.util.Optional;
import java.util.function.Function;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import org.joml.Vector3dc;

/** Puts things in the scene that come from the library, a menu or the desktop. */
public final class DropHandler {
  private final EditSession bench;
  private final FrameRequester viewfinder;
  private final CameraController navigator;
  private final ViewportInput gestures;
  private final Node pane;

  DropHandler(EditSession bench, FrameRequester viewfinder, ViewportInput gestures, Node pane) {
    this.bench = bench;
    this.viewfinder = viewfinder;
    this.navigator = viewfinder.navigator();
    this.gestures = gestures;
    this.pane = pane;
    LibraryDrag.accept(pane, cargo -> drop(cargo).map(gestures::visit));
  }

  /** Places a library model on whatever is in the middle of the picture. */
  public void place(int model) {
    LibraryDrop.ofModel(bench, navigator, model).release(Pointer.atCentre(viewfinder.projection()));
  }

  /** Adds something on whatever is in the middle of the picture. */
  public void put(Function<Vector3dc, Edit> at) {
    LibraryDrop.of(bench, navigator, at).release(Pointer.atCentre(viewfinder.projection()));
  }

  /** Places a library model at a point of the window, if that is in the picture. */
  public void place(int model, Point2D inWindow) {
    Point2D at = pane.sceneToLocal(inWindow);
    if (pane.contains(at)) {
      LibraryDrop.ofModel(bench, navigator, model).release(gestures.pointer(at));
    }
  }

  private Optional<LibraryDrop> drop(LibraryDrag.Cargo cargo) {
    return switch (cargo) {
      case LibraryDrag.Cargo.Model model ->
          Optional.of(LibraryDrop.ofModel(bench, navigator, model.id()));
      case LibraryDrag.Cargo.Texture _ ->
          cargo.look().map(look -> LibraryDrop.ofLook(bench, "Texture", look));
      case LibraryDrag.Cargo.Material _ ->
          cargo.look().map(look -> LibraryDrop.ofLook(bench, "Material", look));
    };
  }
}
