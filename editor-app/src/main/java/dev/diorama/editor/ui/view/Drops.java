package dev.diorama.editor.ui.view;

import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.tool.Drop;
import dev.diorama.editor.tool.Navigator;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.Workbench;
import dev.diorama.editor.ui.common.Carry;
import java.util.Optional;
import java.util.function.Function;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import org.joml.Vector3dc;

/** Puts things in the scene that come from the library, a menu or the desktop. */
public final class Drops {
  private final Workbench bench;
  private final Viewfinder viewfinder;
  private final Navigator navigator;
  private final Gestures gestures;
  private final Node pane;

  Drops(Workbench bench, Viewfinder viewfinder, Gestures gestures, Node pane) {
    this.bench = bench;
    this.viewfinder = viewfinder;
    this.navigator = viewfinder.navigator();
    this.gestures = gestures;
    this.pane = pane;
    Carry.accept(pane, cargo -> drop(cargo).map(gestures::visit));
  }

  /** Places a library model on whatever is in the middle of the picture. */
  public void place(int model) {
    Drop.ofModel(bench, navigator, model).release(Pointer.atCentre(viewfinder.projection()));
  }

  /** Adds something on whatever is in the middle of the picture. */
  public void put(Function<Vector3dc, Edit> at) {
    Drop.of(bench, navigator, at).release(Pointer.atCentre(viewfinder.projection()));
  }

  /** Places a library model at a point of the window, if that is in the picture. */
  public void place(int model, Point2D inWindow) {
    Point2D at = pane.sceneToLocal(inWindow);
    if (pane.contains(at)) {
      Drop.ofModel(bench, navigator, model).release(gestures.pointer(at));
    }
  }

  private Optional<Drop> drop(Carry.Cargo cargo) {
    return switch (cargo) {
      case Carry.Cargo.Model model -> Optional.of(Drop.ofModel(bench, navigator, model.id()));
      case Carry.Cargo.Texture _ -> cargo.look().map(look -> Drop.ofLook(bench, "Texture", look));
      case Carry.Cargo.Material _ -> cargo.look().map(look -> Drop.ofLook(bench, "Material", look));
    };
  }
}
